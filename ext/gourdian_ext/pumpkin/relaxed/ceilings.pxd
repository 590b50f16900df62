from libc.stdint cimport int32_t, int64_t, uint64_t

from gourdian_ext.pumpkin.game cimport PumpkinGame
from gourdian_ext.pumpkin.relaxed.ladder cimport Ladder
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.search.budget cimport Budget, Meter


# From the start of a turn with `score`, no game ends above the larger of score + gain and `from_nothing`.
cdef struct Ceiling:
    int32_t gain          # the most that can be gained if every fine is paid in full
    int32_t from_nothing  # the largest such gain after any later fine, which may leave the score at 0

# A ceiling both before and after Refresh is used, which are worked out together.
cdef struct Entry:
    int32_t gains[2]
    int32_t from_nothing

cdef struct Block:
    Entry entries[8][8]  # by the numbers under the crows

# One set of numbers showing and one compost pile. Gains have 1 added, so that 0 means not worked out.
cdef struct Slot:
    uint64_t key
    Block* block  # NULL once the memory for blocks has run out
    int32_t crowless_gain


cdef class Ceilings:
    cdef PumpkinGame game
    cdef const Rules* rules
    cdef Budget budget
    cdef Meter meter
    cdef Block* blocks
    cdef Slot* slots
    cdef size_t slot_count, slots_used, most_blocks

    # Work until the time is up, or for so many `nodes`, which the meter counts from 0.
    cdef void allow(self, Budget budget, int64_t nodes) noexcept
    cdef Ceiling of(self, const Ladder* ladder) noexcept nogil
    cdef Slot* _slot_for(self, const Ladder* ladder) noexcept nogil
    cdef Entry _entry(self, const Ladder* ladder, Slot* slot) noexcept nogil
    cdef void _try_play(self, Ladder ladder, int card, Entry* best) noexcept nogil
    cdef int _crowless_gain(self, Ladder ladder, Slot* slot) noexcept nogil
