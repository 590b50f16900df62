from gourdian_ext.core.game cimport Game, Move, State
from gourdian_ext.core.rng cimport Rng


cdef class Policy:
    cdef readonly Game game

    # A legal move at a decision. It must depend only on what the mover can see.
    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil
    # Play to the end of the game, and return the number of moves made, draws included.
    cdef int play_out(self, State* state, Rng* rng) noexcept nogil
