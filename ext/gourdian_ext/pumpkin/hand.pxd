# Up to three cards, sorted, with unused places 0, so that equal hands are equal bytes.
# Adding and removing have no branches: what a hand holds is too irregular for the processor to guess.

from libc.stdint cimport uint8_t


cdef struct Hand:
    uint8_t size
    uint8_t cards[HAND_SIZE]


cdef inline int copies_in(const Hand* hand, int card) noexcept nogil:
    cdef int i, copies = 0
    for i in range(hand.size):
        copies += hand.cards[i] == card
    return copies


cdef inline void add_card(Hand* hand, int card) noexcept nogil:
    cdef int size = hand.size
    cdef int first = hand.cards[0] | 255 * (size < 1), second = hand.cards[1] | 255 * (size < 2)
    hand.cards[0] = min(first, card)
    hand.cards[1] = min(max(first, card), second) * (size >= 1)
    hand.cards[2] = max(second, card) * (size == 2)
    hand.size = size + 1


cdef inline void remove_card(Hand* hand, int card) noexcept nogil:
    """`card` must be in the hand."""
    cdef int first = hand.cards[0], second = hand.cards[1], third = hand.cards[2]
    hand.cards[0] = first + (second - first) * (first == card)
    hand.cards[1] = second + (third - second) * ((first == card) | (second == card))
    hand.cards[2] = 0
    hand.size -= 1


cdef inline int distinct_choices(const Hand* hand, int most) noexcept nogil:
    """The different ways to choose up to `most` cards, as bit c for the choice c, whose bit i is card i."""
    cdef int choices = (1 << (1 << hand.size)) - 1
    choices &= 0x17 | 0x68 * (most >= 2) | 0x80 * (most >= 3)
    # Of two equal cards, the second is chosen only with the first.
    return choices & ~(0x44 * (hand.cards[0] == hand.cards[1])) & ~(0x30 * (hand.cards[1] == hand.cards[2]))


cdef inline bint repeats_previous(const Hand* hand, int index) noexcept nogil:
    return index > 0 and hand.cards[index] == hand.cards[index - 1]
