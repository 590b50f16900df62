# Up to three cards, sorted, with unused places 0, so that equal hands are equal bytes.
# Adding and removing have no branches, since a hand's cards would often be mispredicted.
# They work on the hand as one number, whose lowest byte is the size.

from libc.stdint cimport uint32_t, uint8_t

from gourdian_ext.core cimport four_bytes, set_four_bytes


cdef struct Hand:
    uint8_t size
    uint8_t cards[HAND_SIZE]


cdef inline int copies_in(const Hand* hand, int card) noexcept nogil:
    cdef int i, copies = 0
    for i in range(hand.size):
        copies += hand.cards[i] == card
    return copies


cdef inline uint32_t bytes_before(int place) noexcept nogil:
    """A mask for the size and the cards before `cards[place]`."""
    return (<uint32_t>256 << 8 * place) - 1


cdef inline void add_card(Hand* hand, int card) noexcept nogil:
    cdef uint32_t word = four_bytes(hand)
    cdef int place = hand.size - (hand.cards[0] > card) - (hand.cards[1] > card)
    cdef uint32_t before = bytes_before(place)
    set_four_bytes(hand, (word & ~before) << 8 | card * (before + 1) | (word & before) + 1)


cdef inline void remove_place(Hand* hand, int place) noexcept nogil:
    """Remove `cards[place]`. The place `HAND_SIZE` leaves the hand as it is."""
    cdef uint32_t word = four_bytes(hand), before = bytes_before(place)
    set_four_bytes(hand, word >> 8 & ~before | (word & before) - (place < HAND_SIZE))


cdef inline void remove_card(Hand* hand, int card) noexcept nogil:
    """`card` must be in the hand."""
    remove_place(hand, (hand.cards[0] != card) * (1 + (hand.cards[1] != card)))


cdef inline int choice_of(const Hand* hand, int first, int second, int third) noexcept nogil:
    """The choice that takes these cards, which are in order and then 0s."""
    cdef int i, taken, choice = 0, wanted = first | second << 8 | third << 16
    for i in range(HAND_SIZE):
        taken = (wanted != 0) & (hand.cards[i] == wanted & 255)
        choice |= taken << i
        wanted >>= 8 * taken
    return choice


cdef inline int distinct_choices(const Hand* hand, int most) noexcept nogil:
    """The different ways to choose up to `most` cards, as bit c for the choice c, whose bit i is card i."""
    cdef int choices = (1 << (1 << hand.size)) - 1
    choices &= 0x17 | 0x68 & -<int>(most >= 2) | (most >= 3) << 7
    # Of two equal cards, the second is chosen only with the first.
    choices &= ~(0x44 & -<int>(hand.cards[0] == hand.cards[1]))
    return choices & ~(0x30 & -<int>(hand.cards[1] == hand.cards[2]))


cdef inline bint repeats_previous(const Hand* hand, int index) noexcept nogil:
    return index > 0 and hand.cards[index] == hand.cards[index - 1]
