from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core.game cimport Game, Move, State
from gourdian_ext.search.evaluator cimport ValueFunction


cdef enum:
    MAX_TURN_LENGTH = 40  # a longer turn is planned this far
    MAX_TURNS = 16
    VISITS = 1024

cdef struct Turn:
    double value
    int length
    Move moves[MAX_TURN_LENGTH]

cdef struct Turns:  # best first
    int count
    int room
    Turn turns[MAX_TURNS]

cdef struct Visit:
    uint64_t key
    double margin


cdef class Planner:
    cdef readonly Game game
    cdef ValueFunction judge
    cdef readonly int64_t evaluations
    cdef int64_t hurry_after  # the `evaluations` at which the current plan stops branching
    cdef uint64_t plans  # added to each key, so that no plan sees the visits of an earlier one
    cdef Visit visits[VISITS]

    # Up to `room` good ways to finish `seat`'s turn. A choice is followed up only while the choices on the
    # way to it have given away less than `margin` in all, in the value function's units.
    cdef void plan(self, const State* state, int seat, double margin, int room, Turns* found) noexcept nogil
    cdef void _extend(
        self, const State* state, int seat, double value, double margin, Turn* line, Turns* found
    ) noexcept nogil
    cdef bint _met_before(self, const State* state, double margin) noexcept nogil
    cdef double _best_value(self, const State* state, int seat) noexcept nogil


cdef inline void make_turn(Game game, State* state, const Turn* turn) noexcept nogil:
    cdef int i
    for i in range(turn.length):
        game.make(state, turn.moves[i])


cdef inline list moves_of(const Turn* turn):
    return [turn.moves[i] for i in range(turn.length)]
