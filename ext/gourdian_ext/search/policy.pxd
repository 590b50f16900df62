from gourdian_ext.core cimport Game, Move, Rng, State, below


cdef class Policy:
    cdef readonly Game game
    cdef bint uniform

    # A legal move at a decision. It must depend only on what the mover can see.
    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil
    # Play to the end of the game, and return the number of moves made, draws included.
    cdef int play_out(self, State* state, Rng* rng) noexcept nogil


cdef inline int keep_best(Move* moves, const double* appeals, int count) noexcept nogil:
    """Move the most appealing moves to the front, over the others, and return how many they are."""
    cdef double best = appeals[0]
    cdef int i, ties = 0
    for i in range(1, count):
        best = max(best, appeals[i])
    for i in range(count):
        moves[ties] = moves[i]
        ties += appeals[i] == best
    return ties


cdef inline Move best_of(Move* moves, const double* appeals, int count, Rng* rng) noexcept nogil:
    """The most appealing move; ties fall at random. Overwrites `moves`."""
    return moves[below(rng, keep_best(moves, appeals, count))]
