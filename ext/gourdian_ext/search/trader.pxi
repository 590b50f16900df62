# Offers of a trade, valued by whether the other seat would take them.
#
# The other seat is taken to answer as the planner would, from its own hand in each of some determinizations.
# A game with trades lists two answers to an offer that can be taken: accepting, and then declining.
#
# From evaluator.pxi: ValueFunction. From planner.pxi: Turns, Planner.

from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_MOVES, Game, Move, Rng, State, Timeline, copy_state, make_child, seeded


cdef enum:
    HANDS = 32
    SCREENING_HANDS = 6  # an offer that none of these takes is dropped
    OFFERS_PLANNED = 3


cdef class Trader:
    cdef Game game
    cdef ValueFunction evaluator
    cdef Planner planner
    cdef double margin
    cdef State samples[HANDS]

    def __init__(self, ValueFunction evaluator not None, double margin) -> None:
        """`margin` is the planner's."""
        self.game, self.evaluator = evaluator.game, evaluator
        self.planner, self.margin = Planner(evaluator), margin

    def promising(self, Timeline position not None, uint64_t seed) -> list[int]:
        """The mover's few best offers, by its value just after each is taken."""
        cdef Move moves[MAX_MOVES]
        cdef State traded
        cdef int i, seat = position.mover
        self._determinize(position.view(seat), seed)
        values = []
        for i in range(self.game.search_moves(&self.samples[0], moves)):
            if self.game.is_long_shot(moves[i]) and self._times_taken(moves[i], SCREENING_HANDS, 1, &traded):
                values.append((self.evaluator.value(&traded, seat), moves[i]))
        return [move for _, move in sorted(values, reverse=True)[:OFFERS_PLANNED]]

    def appraise(
        self, Timeline position not None, uint64_t seed, Move offer
    ) -> tuple[int, int, float, float]:
        """How many hands take the offer, and of how many; the value of the mover's best turn without it;
        and the same once it is taken, if any hand takes it."""
        cdef State traded
        cdef int seat = position.mover
        self._determinize(position.view(seat), seed)
        cdef int taken = self._times_taken(offer, HANDS, HANDS, &traded)
        cdef double without = self._planned_value(&self.samples[0], seat)
        return taken, HANDS, without, self._planned_value(&traded, seat) if taken else without

    cdef void _determinize(self, Timeline view, uint64_t seed):
        cdef Rng rng = seeded(seed)
        cdef int i
        for i in range(HANDS):
            copy_state(self.game, &self.samples[i], &view.now().state)
            self.game.fill_in(&self.samples[i], &view.now().memories[view.mover], &rng)

    cdef int _times_taken(self, Move offer, int samples, int enough, State* traded) noexcept nogil:
        """If it is taken in any of the first `samples`, `traded` becomes one of them after the trade."""
        cdef Move answers[MAX_MOVES]
        cdef State asked
        cdef double declined
        cdef int i, other, taken = 0
        for i in range(samples):
            make_child(self.game, &asked, &self.samples[i], offer)
            if self.evaluator.shortlist(&asked, answers) == 1:
                continue
            other = self.game.mover(&asked)
            declined = self.evaluator.value_after(&asked, answers[1], other)
            if self.evaluator.value_after(&asked, answers[0], other) > declined:
                make_child(self.game, traded, &asked, answers[0])
                taken += 1
                if taken == enough:
                    break
        return taken

    cdef double _planned_value(self, const State* state, int seat) noexcept nogil:
        cdef Turns found
        self.planner.plan(state, seat, self.margin, 1, &found)
        return found.turns[0].value
