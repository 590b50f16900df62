# Leaf evaluators: by playing the game out, or by a value function.
#
# From policy.pxi: Policy.

from libc.math cimport pow
from libc.stdlib cimport abort

from gourdian_ext.core cimport Move, Outcomes, Rng, State, Timeline, make_child


cdef class Evaluator:
    def __init__(self) -> None:
        raise TypeError("Evaluator is abstract")

    cdef void evaluate(self, State* state, double* payoffs, Rng* rng) noexcept nogil:
        abort()


cdef class Rollout(Evaluator):
    cdef Policy policy

    def __init__(self, Policy policy not None) -> None:
        self.game, self.policy = policy.game, policy

    cdef void evaluate(self, State* state, double* payoffs, Rng* rng) noexcept nogil:
        cdef int seat
        self.moves += self.policy.play_out(state, rng)
        for seat in range(self.game.seats):
            payoffs[seat] = self.game.payoff(state, seat)


cdef class ValueFunction(Evaluator):
    def __cinit__(self):
        self.sharpness = 1

    def value_of(self, Timeline position not None, seat: int | None = None) -> float:
        """The expected payoff of a seat, by default the mover."""
        return self.value(&position.now().state, position.mover if seat is None else seat)

    cdef void evaluate(self, State* state, double* payoffs, Rng* rng) noexcept nogil:
        cdef int seat
        cdef double total = 0
        if self.game.seats == 1:
            payoffs[0] = self.value(state, 0)
            return
        # Each seat's value rests on its own hand. Scaling the chances to sum to 1 uses all the hands.
        for seat in range(self.game.seats):
            payoffs[seat] = pow(self.value(state, seat), self.sharpness)
            total += payoffs[seat]
        for seat in range(self.game.seats if total > 0 else 0):
            payoffs[seat] /= total

    cdef double value(self, const State* state, int seat) noexcept nogil:
        abort()

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.game.search_moves(state, moves)

    cdef void note_values(
        self, const State* state, const Move* moves, const double* values, int count
    ) noexcept nogil:
        pass

    cdef double value_after(self, const State* state, Move move, int seat) noexcept nogil:
        cdef State child
        make_child(self.game, &child, state, move)
        return self.value(&child, seat)

    cdef double expected_value(self, const State* state, int seat) noexcept nogil:
        cdef Outcomes outcomes
        cdef double total = 0
        cdef int i
        self.game.outcomes(state, &outcomes)
        for i in range(outcomes.count):
            total += outcomes.ways[i] * self.value_after(state, outcomes.moves[i], seat)
        return total / outcomes.total
