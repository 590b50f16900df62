from libc.stdint cimport uint8_t, uint64_t

from gourdian_ext.core.rng cimport Rng, below, seeded, skip
from gourdian_ext.pumpkin.game cimport PumpkinGame
from gourdian_ext.pumpkin.rules cimport UNKNOWN


cdef enum:
    LONGEST_ORDER = 80

# Draws that are known beforehand: all of them by a deal, or the first ones by the order of the deck.
cdef struct Foresight:
    bint has_deal
    uint64_t deal
    int order_length
    uint8_t order[LONGEST_ORDER]


cdef class ForeseenGame(PumpkinGame):
    cdef Foresight foresight


cdef inline int foreseen_card(
    const Foresight* foresight, int draws, const uint8_t* deck, int size
) noexcept nogil:
    """The card drawn after `draws` others from `size` cards counted in `deck`; UNKNOWN if that is chance."""
    if not foresight.has_deal:
        return foresight.order[draws] if draws < foresight.order_length else UNKNOWN
    cdef Rng rng = seeded(foresight.deal)
    skip(&rng, draws)
    cdef int card = 1, index = below(&rng, size)
    while index >= deck[card]:
        index -= deck[card]
        card += 1
    return card
