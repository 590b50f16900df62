# Ways to pick a move with no search, for rollouts and baseline agents.
#
# Takes nothing from its siblings.

from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, OVER, Game, Move, Rng, State, Step, Timeline, copy_state, seeded, turn_goes_on,
)


cdef class Policy:
    """Picks uniformly among the legal moves. Subclasses know better."""

    def __init__(self, Game game not None) -> None:
        self.game, self.uniform = game, type(self) is Policy

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        return self.game.random_move(state, rng)

    cdef int play_out(self, State* state, Rng* rng) noexcept nogil:
        if self.uniform:
            return self.game.play_at_random(state, rng)
        cdef int moves = 0
        cdef Step step = self.game.step(state)
        while step != OVER:
            self.game.make(state, self.game.draw(state, rng) if step == CHANCE else self.choose(state, rng))
            step = self.game.step(state)
            moves += 1
        return moves

    def finish_turn(self, Timeline view not None, int seat, uint64_t seed) -> list[int]:
        """The moves that it would make in what is left of `seat`'s turn, as far as that can be planned."""
        cdef State state = view.now().state
        cdef Rng rng = seeded(seed)
        cdef Move move
        moves = []
        while turn_goes_on(self.game, &state, seat):
            move = self.choose(&state, &rng)
            self.game.make(&state, move)
            moves.append(move)
            if self.game.reveals(move):
                break
        return moves

    def play_games(self, Timeline start not None, int64_t games, uint64_t seed) -> tuple[int, float]:
        """Play from a position with no unknown cards; return the moves made and the first seat's payoffs."""
        cdef State opening = start.now().state, state
        cdef Rng rng = seeded(seed)
        cdef int64_t _, moves = 0
        cdef double payoffs = 0
        with nogil:
            for _ in range(games):
                copy_state(self.game, &state, &opening)
                moves += self.play_out(&state, &rng)
                payoffs += self.game.payoff(&state, 0)
        return moves, payoffs
