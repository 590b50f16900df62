# A game as other people's learners take it: a number for each move, and a tensor for each view.

from gourdian_ext.core cimport Game, Memory, Move, State, Timeline


cdef class Encoder:
    cdef Game game
    cdef readonly int actions  # how many action numbers there are
    cdef readonly int size     # the floats in a tensor

    # Give each of the legal `moves` its own action number, which may depend only on what everyone can see.
    cdef void number(self, const State* state, const Move* moves, int count, int* actions) noexcept
    # Fill in a tensor of zeros from a state that is already concealed.
    cdef void observe(self, const State* view, const Memory* memory, int seat, void* tensor) noexcept

    cdef int _list(self, Timeline timeline, Move* moves, int* actions) except -1
