# What the searches for hidden cards have in common: each iteration plays on in a determinization,
# which is the view with its unknown cards dealt at random.
#
# From budget.pxi: Budget, time_is_up.

from libc.stdint cimport INT32_MAX, int64_t, uint64_t
from libc.stdlib cimport abort

from gourdian_ext.core cimport Game, Memory, Move, Rng, State, Timeline, copy_state, seeded


cdef enum:
    REWARD_GROUPS = 32


cdef int first_moves(Game game, const State* view, Move* moves) noexcept nogil:
    """A hint gives every first move a value, so these are not only the value function's shortlist."""
    cdef int i, kept = 0
    for i in range(game.search_moves(view, moves)):
        moves[kept] = moves[i]
        kept += not game.is_long_shot(moves[i])
    return kept


cdef class SamplingSearch:
    """One thread's search. To use more threads, run several with different seeds and pool their branches."""

    cdef Game game
    cdef State view
    cdef Memory memory
    cdef int seat
    cdef Rng rng
    cdef readonly int64_t iterations
    cdef readonly bint is_finished  # there is nothing left to learn
    cdef readonly double total, squares  # of the searcher's rewards
    cdef double group_totals[REWARD_GROUPS]

    def __init__(self, Timeline position not None, uint64_t seed) -> None:
        """Search the mover's view of `position`."""
        cdef Timeline view = position.view(position.mover)
        self.game, self.seat, self.rng = view.game, view.mover, seeded(seed)
        self.view, self.memory = view.now().state, view.now().memories[self.seat]

    def reward_groups(self) -> list[tuple[int, float]]:
        """The count and the total of the rewards, dealt round some groups in the order of the iterations. Two
        searches with one seed have the same determinizations in a group, so their groups can be paired."""
        cdef int64_t rounds = self.iterations // REWARD_GROUPS, rest = self.iterations % REWARD_GROUPS
        return [(rounds + (group < rest), self.group_totals[group]) for group in range(REWARD_GROUPS)]

    def run(self, Budget budget not None) -> None:
        """Iterate until the budget is spent. The first run makes at least one iteration, if there is
        anything to learn, and every run makes some progress."""
        cdef int64_t limit = min(budget.work, INT32_MAX)
        cdef double reward
        with nogil:
            while True:
                self.prepare()
                if self.is_finished or not self.get_ready(budget):
                    break
                self.iterations += 1
                reward = self.iterate()
                self.group_totals[(self.iterations - 1) % REWARD_GROUPS] += reward
                self.total += reward
                self.squares += reward * reward
                if self.iterations >= limit or time_is_up(budget):
                    break

    cdef void prepare(self) noexcept nogil:
        """Comes before each iteration, and may set `is_finished`."""

    cdef bint get_ready(self, Budget budget) noexcept nogil:
        """Any long part of the next iteration. If the time runs out it returns False, to go on next time."""
        return True

    cdef double iterate(self) noexcept nogil:
        """Returns the searcher's reward. `iterations` already counts this one."""
        abort()

    cdef inline void determinize(self, State* sampled, Rng* rng) noexcept nogil:
        copy_state(self.game, sampled, &self.view)
        self.game.fill_in(sampled, &self.memory, rng)
