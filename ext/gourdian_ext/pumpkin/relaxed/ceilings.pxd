from libc.stdint cimport int32_t, uint64_t

from gourdian_ext.pumpkin.game cimport PumpkinGame
from gourdian_ext.pumpkin.relaxed.ladder cimport Ladder
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.search.budget cimport Budget, Meter


# From the start of a turn with `score`, no game ends above the larger of score + gain and `from_nothing`.
cdef struct Ceiling:
    int32_t gain          # the most that can be gained if every fine is paid in full
    int32_t from_nothing  # the largest such gain after any later fine, which may leave the score at 0

# The ceilings for one set of numbers showing, by whether Refresh is used and the numbers under the crows.
cdef struct Block:
    Ceiling ceilings[2][8][8]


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
    cdef Ceiling _in_block(self, const Ladder* ladder, Block* block) noexcept nogil
    cdef void _try_play(self, Ladder ladder, int card, Ceiling* best) noexcept nogil
