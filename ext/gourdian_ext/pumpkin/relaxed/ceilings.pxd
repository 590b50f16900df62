from libc.stdint cimport int32_t, uint64_t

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

# For one set of numbers showing and one compost pile. Gains have 1 added, so that 0 means not worked out.
cdef struct Block:
    Entry entries[8][8]  # by the numbers under the crows
    int32_t crowless_gain


cdef class Ceilings:
    cdef PumpkinGame game
    cdef const Rules* rules
    cdef Budget budget
    cdef Meter meter
    cdef Block* blocks
    cdef uint64_t* keys
    cdef int32_t* block_indices
    cdef size_t slots, blocks_used, most_blocks

    # Work until the time is up, and if `counts_nodes` within the budget's nodes too.
    cdef void allow(self, Budget budget, bint counts_nodes) noexcept
    cdef Ceiling of(self, const Ladder* ladder) noexcept nogil
    cdef Block* _block_for(self, const Ladder* ladder) noexcept nogil
    cdef Entry _entry(self, const Ladder* ladder, Block* block) noexcept nogil
    cdef void _try_play(self, Ladder ladder, int card, Entry* best) noexcept nogil
    cdef int _crowless_gain(self, Ladder ladder, Block* block) noexcept nogil
