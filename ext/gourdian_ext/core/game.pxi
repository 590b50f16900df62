# The abstract game. game.pxd gives each method's contract.
#
# Takes nothing from its siblings.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abort


cdef class Game:
    """Rules and seats, with no state of its own, so any number of threads may share one."""

    def __init__(self) -> None:
        raise TypeError("Game is abstract")

    def shows_cards(self, Move move) -> bool:
        """`reveals`, for Python."""
        return self.reveals(move)

    cdef bint is_legal(self, const State* state, Move move) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i
        for i in range(self.legal_moves(state, moves)):
            if moves[i] == move:
                return True
        return False

    cdef Move random_move(self, const State* state, Rng* rng) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int count = self.legal_moves(state, moves)
        return moves[below(rng, count)]

    cdef int play_at_random(self, State* state, Rng* rng) noexcept nogil:
        cdef int moves = 0
        cdef Step step = self.step(state)
        while step != OVER:
            self.make(state, self.draw(state, rng) if step == CHANCE else self.random_move(state, rng))
            step = self.step(state)
            moves += 1
        return moves

    cdef double payoff(self, const State* state, int seat) noexcept nogil:
        """The highest score wins, and tied leaders share the win."""
        cdef int other, leaders = 0, own = self.score(state, seat)
        if self.seats == 1:
            return own
        for other in range(self.seats):
            if self.score(state, other) > own:
                return 0
            leaders += self.score(state, other) == own
        return 1.0 / leaders

    cdef bint is_long_shot(self, Move move) noexcept nogil:
        return False

    cdef bint reveals(self, Move move) noexcept nogil:
        return False

    cdef void recall(self, State* state, const Memory* memories) noexcept nogil:
        pass

    cdef int search_moves(self, const State* state, Move* moves) noexcept nogil:
        return self.legal_moves(state, moves)

    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil:
        cdef Outcomes outcomes
        self.outcomes(state, &outcomes)
        cdef int i, passed = 0, index = below(rng, outcomes.total)
        for i in range(outcomes.count):  # an early exit would often be mispredicted
            index -= outcomes.ways[i]
            passed += index >= 0
        return outcomes.moves[passed]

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

    cdef Move observe(self, const State* state, Move move, int seat) noexcept nogil:
        abort()

    cdef uint64_t public_key(self, const State* state) noexcept nogil:
        abort()

    cdef uint64_t choice_key(self, const State* state) noexcept nogil:
        cdef State view = state[0]
        self.conceal(&view, self.mover(state))
        return hash_words(&view, self.state_size // 8)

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
