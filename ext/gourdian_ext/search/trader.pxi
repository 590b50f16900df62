# Offers of a trade, valued by whether the other seat would take them.
#
# The other seat is taken to answer as the planner would, from its own hand in each of some determinizations.
# A game with trades lists two answers to an offer that can be taken: accepting, and then declining.

from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_MOVES, Game, Move, Rng, State, Timeline, copy_state, make_child, seeded


cdef enum:
    HANDS = 32
    FIRST_LOOKS = 6  # an offer that is taken in none of these is dropped
    LEAST_TAKEN = 8   # and so is one that is taken in fewer of them all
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

    def offers(self, Timeline position not None, uint64_t seed) -> list[tuple[int, float, float, float]]:
        """The mover's few most promising, as (move, the share of hands by which it is taken, the value of
        the mover's best turn without it, and the same once it is taken)."""
        cdef Move moves[MAX_MOVES]
        cdef State traded
        cdef int i, seat = position.mover
        self._determinize(position.view(seat), seed)
        values = []
        for i in range(self.game.search_moves(&self.samples[0], moves)):
            if self.game.is_long_shot(moves[i]) and self._times_taken(moves[i], FIRST_LOOKS, 1, &traded):
                values.append((self.evaluator.value(&traded, seat), moves[i]))
        found, without = [], None
        for _, move in sorted(values, reverse=True)[:OFFERS_PLANNED]:
            taken = self._times_taken(move, HANDS, HANDS, &traded)
            if taken >= LEAST_TAKEN:
                without = self._planned_value(&self.samples[0], seat) if without is None else without
                found.append((move, taken / <double>HANDS, without, self._planned_value(&traded, seat)))
        return found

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
