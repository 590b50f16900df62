"""The abstract game. game.pxd gives each method's contract."""

from libc.stdlib cimport abort

from gourdian_ext.core.rng cimport below


cdef class Game:
    """Rules and seats, with no state of its own, so any number of threads may share one."""

    def __init__(self) -> None:
        raise TypeError("Game is abstract")

    cdef int search_moves(self, const State* state, Move* moves) noexcept nogil:
        return self.legal_moves(state, moves)

    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil:
        cdef Outcomes outcomes
        self.outcomes(state, &outcomes)
        cdef int i = 0, index = below(rng, outcomes.total)
        while index >= outcomes.ways[i]:
            index -= outcomes.ways[i]
            i += 1
        return outcomes.moves[i]

    # Every game overrides the rest.

    cdef int mover(self, const State* state) noexcept nogil:
        abort()

    cdef Step step(self, const State* state) noexcept nogil:
        abort()

    cdef int legal_moves(self, const State* state, Move* moves) noexcept nogil:
        abort()

    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil:
        abort()

    cdef void make(self, State* state, Move move) noexcept nogil:
        abort()

    cdef int score(self, const State* state, int seat) noexcept nogil:
        abort()

    cdef double payoff(self, const State* state, int seat) noexcept nogil:
        abort()

    cdef Move observe(self, const State* state, Move move, int seat) noexcept nogil:
        abort()

    cdef void remember(self, const State* state, Move move, int seat, Memory* memory) noexcept nogil:
        abort()

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        abort()

    cdef void fill_in(self, State* state, const Memory* memory, Rng* rng) noexcept nogil:
        abort()

    cdef bint has_unknown_cards(self, const State* state) noexcept nogil:
        abort()

    cdef bint can_step(self, const State* state, const Memory* memories) noexcept nogil:
        abort()
