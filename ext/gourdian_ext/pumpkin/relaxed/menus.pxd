from libc.stdint cimport int32_t, uint8_t

from gourdian_ext.pumpkin.relaxed.ceilings cimport Ceilings
from gourdian_ext.pumpkin.relaxed.climb cimport Climb
from gourdian_ext.pumpkin.relaxed.ladder cimport LEVELS, Ladder


cdef enum:
    COMPOST_CARD = 0  # the same as an empty place in a hand, which the compost pile's card fills

# What can be gained from the start of a turn, by the card played and the ceiling after it.
cdef struct Menu:
    Ladder ladder
    int32_t gains[LEVELS]   # by card
    int32_t ceiling         # with any card
    int32_t stuck           # with none that can be played
    int32_t anyway          # by stopping, or a Refresh that needs no such hand
    uint8_t cards[LEVELS]   # from 1 to 8, the most gainful first


cdef class Menus:
    cdef Ceilings ceilings
    cdef Menu* cache
    cdef size_t capacity

    cdef Menu of(self, const Climb* climb) noexcept nogil
    cdef int _gain(self, Ladder ladder, int card) noexcept nogil


# The most that can be gained once the hand is full, on average over the draws that fill it.
cdef double expected_gain(const Menu* menu, const Climb* climb) noexcept nogil
