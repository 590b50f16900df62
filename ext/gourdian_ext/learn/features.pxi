# The abstract features of a game. features.pxd gives each method's contract.
# It takes nothing from its siblings.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abort

from gourdian_ext.core cimport Move, State


cdef class Features:
    def __init__(self) -> None:
        raise TypeError("Features is abstract")

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.game.search_moves(state, moves)

    cdef uint64_t shared_key(self, const State* state) noexcept nogil:
        return 1

    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil:
        pass

    # Every game overrides the rest.

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        abort()

    cdef int head(self, const State* state, int seat) noexcept nogil:
        abort()

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        abort()
