from libc.stdint cimport int64_t

from gourdian_ext.core cimport Game, Move, Rng, State


# Values the leaves of a search. An evaluator may keep a cache, so each thread needs its own.
cdef class Evaluator:
    cdef readonly Game game
    cdef int64_t moves  # made in rollouts so far

    # Estimate every seat's payoff in a state with no unknown cards. May change `state`.
    cdef void evaluate(self, State* state, double* payoffs, Rng* rng) noexcept nogil


# An evaluator that is quick and steady enough to compare moves.
cdef class ValueFunction(Evaluator):
    cdef readonly double unit  # a difference in payoff that a good player would just notice
    # The power to which `evaluate` raises each seat's chance, before it scales them to sum to 1. It is fitted
    # to games that were played on. A blend of partial views is too cautious, and trades make a lead unsafe.
    cdef double sharpness

    # `seat`'s expected payoff, from only what it can see. Exact once the game is over.
    cdef double value(self, const State* state, int seat) noexcept nogil
    # The search moves that are worth evaluating. A guess: nothing proven may rest on it.
    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil
    # Whoever has valued the last shortlist passes the results here, so that later ones can be shorter.
    cdef void note_values(
        self, const State* state, const Move* moves, const double* values, int count
    ) noexcept nogil
    cdef double value_after(self, const State* state, Move move, int seat) noexcept nogil
    # The mean of `value` over the outcomes of a chance event.
    cdef double expected_value(self, const State* state, int seat) noexcept nogil
