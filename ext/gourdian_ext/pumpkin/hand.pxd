# Up to three cards, sorted, with unused places 0, so that equal hands are equal bytes.

from libc.stdint cimport uint8_t

from gourdian_ext.pumpkin.rules cimport HAND_SIZE


cdef struct Hand:
    uint8_t size
    uint8_t cards[HAND_SIZE]


cdef inline int copies_in(const Hand* hand, int card) noexcept nogil:
    cdef int i, copies = 0
    for i in range(hand.size):
        copies += hand.cards[i] == card
    return copies


cdef inline void add_card(Hand* hand, int card) noexcept nogil:
    cdef int i = hand.size
    while i > 0 and hand.cards[i - 1] > card:
        hand.cards[i] = hand.cards[i - 1]
        i -= 1
    hand.cards[i] = card
    hand.size += 1


cdef inline void remove_card(Hand* hand, int card) noexcept nogil:
    """`card` must be in the hand."""
    if hand.cards[0] == card:
        hand.cards[0] = hand.cards[1]
        hand.cards[1] = hand.cards[2]
    elif hand.cards[1] == card:
        hand.cards[1] = hand.cards[2]
    hand.cards[2] = 0
    hand.size -= 1


cdef inline bint repeats_previous(const Hand* hand, int index) noexcept nogil:
    return index > 0 and hand.cards[index] == hand.cards[index - 1]
