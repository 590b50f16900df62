# Short rollouts, by which the policy of the low end compares its turns. They prove nothing.
#
# It takes nothing from its siblings.

from libc.math cimport NAN, isnan, ldexp
from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, DECISION, MAX_MOVES, OVER, Game, Move, Outcomes, State, Timeline, make_child, mix,
)
from gourdian_ext.search cimport ValueFunction


cdef class StratifiedRollouts:
    """Each decision takes the move that the evaluator likes best. A draw shares its paths among its outcomes
    by their odds. Outcomes that are due less than one path are sampled, with their static values as a control
    variate."""

    cdef Game game
    cdef ValueFunction evaluator
    cdef readonly int64_t evaluations
    cdef Move moves[MAX_MOVES]
    cdef double values[MAX_MOVES]

    def __init__(self, ValueFunction evaluator not None) -> None:
        self.game, self.evaluator = evaluator.game, evaluator

    def value(self, Timeline position not None, double paths, int turns, uint64_t seed) -> float:
        """The mean value after so many `turns`. One `seed` gives common random numbers to all positions."""
        return self._mean(&position.now().state, paths, turns, mix(seed + 1))

    cdef double _mean(self, const State* state, double paths, int turns, uint64_t seed) noexcept nogil:
        if self.game.step(state) != CHANCE:
            return self._play_turn(state[0], paths, turns, seed)
        cdef Outcomes outcomes
        cdef State child
        cdef double odds, static, total = 0, due = ldexp(seed >> 11, -53)
        cdef int i
        self.game.outcomes(state, &outcomes)
        for i in range(outcomes.count):
            odds = outcomes.ways[i] / <double>outcomes.total
            make_child(self.game, &child, state, outcomes.moves[i])
            if odds * paths >= 1:
                total += odds * self._mean(&child, odds * paths, turns, mix(seed + outcomes.moves[i]))
                continue
            static = self.evaluator.value(&child, 0)
            self.evaluations += 1
            total += odds * static
            due += odds * paths
            if due >= 1:
                due -= 1
                total += (self._mean(&child, 1, turns, mix(seed + outcomes.moves[i])) - static) / paths
        return total

    cdef double _play_turn(self, State state, double paths, int turns, uint64_t seed) noexcept nogil:
        cdef double value = NAN
        while self.game.step(&state) == DECISION:
            value = self._make_favourite(&state)
        if turns > 1 and self.game.step(&state) != OVER:
            return self._mean(&state, paths, turns - 1, seed)
        self.evaluations += isnan(value)
        return self.evaluator.value(&state, 0) if isnan(value) else value

    cdef double _make_favourite(self, State* state) noexcept nogil:
        """Returns the value after it, or NAN if there was no choice."""
        cdef int i, best = 0, count = self.evaluator.shortlist(state, self.moves)
        self.values[0] = NAN
        if count > 1:
            for i in range(count):
                self.values[i] = self.evaluator.value_after(state, self.moves[i], 0)
                best = i if self.values[i] > self.values[best] else best
            self.evaluator.note_values(state, self.moves, self.values, count)
            self.evaluations += count
        self.game.make(state, self.moves[best])
        return self.values[best]
