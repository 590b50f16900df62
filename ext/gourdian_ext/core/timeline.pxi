# A game in progress as Python sees it: a stack of frames, so that undo is a step back.
#
# From game.pxi: Game, State, Outcomes, turn_goes_on, MAX_MOVES.

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset


cdef class Timeline:
    """Every method holds the GIL from start to end, so threads that share a timeline cannot corrupt it."""

    def __cinit__(self, Game game not None):
        self.game = game
        self._reserve(1)
        memset(self.frames, 0, sizeof(Frame))

    def __dealloc__(self):
        PyMem_Free(self.frames)

    cdef Frame* now(self) noexcept:
        return &self.frames[self.length]

    cdef int _reserve(self, Py_ssize_t frames) except -1:
        if frames <= self.capacity:
            return 0
        frames = max(frames, 2 * self.capacity)
        cdef Frame* grown = <Frame*>PyMem_Realloc(self.frames, frames * sizeof(Frame))
        if grown == NULL:
            raise MemoryError
        self.frames, self.capacity = grown, frames
        return 0

    cdef Timeline _starting_at(self, Py_ssize_t index):
        cdef Timeline timeline = Timeline(self.game)
        timeline.frames[0] = self.frames[index]
        return timeline

    @property
    def mover(self) -> int:
        return self.game.mover(&self.now().state)

    @property
    def is_chance(self) -> bool:
        return self.game.step(&self.now().state) == CHANCE

    @property
    def is_over(self) -> bool:
        return self.game.step(&self.now().state) == OVER

    @property
    def has_unknown_cards(self) -> bool:
        return self.game.has_unknown_cards(&self.now().state)

    @property
    def can_step(self) -> bool:
        return self.game.can_step(&self.now().state, self.now().memories)

    def scores(self) -> list[int]:
        return [self.game.score(&self.now().state, seat) for seat in range(self.game.seats)]

    def payoffs(self) -> list[float]:
        return [self.game.payoff(&self.now().state, seat) for seat in range(self.game.seats)]

    def legal_moves(self) -> list[int]:
        """Sorted, so that the order does not depend on how the position was reached."""
        cdef Move moves[MAX_MOVES]
        if self.is_over or not self.can_step:
            return []
        if self.is_chance:
            return [move for move, _ in self.outcomes()]
        cdef int count = self.game.legal_moves(&self.now().state, moves)
        return sorted([moves[i] for i in range(count)])

    def outcomes(self) -> list[tuple[int, float]]:
        cdef Outcomes outcomes
        if not self.is_chance:
            return []
        self.game.outcomes(&self.now().state, &outcomes)
        return [(outcomes.moves[i], outcomes.ways[i] / <double>outcomes.total) for i in range(outcomes.count)]

    def dealt_move(self, uint64_t deal) -> int | None:
        """The draw that `deal` makes here, or None if no draw is due."""
        if not self.is_chance:
            return None
        cdef Rng rng = seeded(deal)
        skip(&rng, self.now().draws)
        return self.game.draw(&self.now().state, &rng)

    cpdef bint is_legal(self, Move move) noexcept:
        cdef const State* state = &self.now().state
        cdef Outcomes outcomes
        cdef int i
        if self.game.step(state) == OVER or not self.game.can_step(state, self.now().memories):
            return False
        if self.game.step(state) == DECISION:
            return self.game.is_legal(state, move)
        self.game.outcomes(state, &outcomes)
        for i in range(outcomes.count):
            if outcomes.moves[i] == move:
                return True
        return False

    def ends_plan(self, int seat) -> bool:
        """Whether the last move was as far as `seat` could plan its turn."""
        return self.game.reveals(self.now().move) or not turn_goes_on(self.game, &self.now().state, seat)

    def push(self, Move move) -> bool:
        """Make `move` if it is legal, and say whether it was."""
        if not self.is_legal(move):
            return False
        self._reserve(self.length + 2)
        self.frames[self.length + 1] = self.frames[self.length]
        self.length += 1
        cdef Frame* frame = self.now()
        cdef int seat
        for seat in range(self.game.seats):
            self.game.remember(&frame.state, move, seat, &frame.memories[seat])
        frame.move = move
        frame.draws += self.game.step(&frame.state) == CHANCE
        self.game.make(&frame.state, move)
        self.game.recall(&frame.state, frame.memories)
        return True

    def pop(self) -> int | None:
        """Take back the last move and return it, or None if there is none."""
        if self.length == 0:
            return None
        self.length -= 1
        return self.frames[self.length + 1].move

    def history(self) -> list[int]:
        return [self.frames[i + 1].move for i in range(self.length)]

    def last_steps(self, int count) -> list[tuple[Timeline, int]]:
        """Up to `count` of the last moves, oldest first, each after the position in which it was made."""
        first = max(self.length - count, 0)
        return [(self._starting_at(i), self.frames[i + 1].move) for i in range(first, self.length)]

    def observed(self, Move move, int seat) -> int:
        """`move`, about to be made, as `seat` sees it. Seat -1 sees only what everyone does."""
        return self.game.observe(&self.now().state, move, seat)

    def copy(self) -> Timeline:
        cdef Timeline twin = Timeline(self.game)
        twin._reserve(self.length + 1)
        memcpy(twin.frames, self.frames, (self.length + 1) * sizeof(Frame))
        twin.length = self.length
        return twin

    def to_bytes(self) -> bytes:
        """The position with no past, for another process of this same build."""
        return (<char*>self.now())[:sizeof(Frame)]

    @staticmethod
    def from_bytes(Game game not None, bytes frame not None) -> Timeline:
        """The reverse of `to_bytes`, for an equal game."""
        if <size_t>len(frame) != sizeof(Frame):
            raise ValueError("not a frame")
        cdef Timeline timeline = Timeline(game)
        memcpy(timeline.frames, <const char*>frame, sizeof(Frame))
        return timeline

    def origin(self) -> Timeline:
        """The position before the first move."""
        return self._starting_at(0)

    def snapshot(self) -> Timeline:
        """The position with no past."""
        return self._starting_at(self.length)

    def view(self, int seat) -> Timeline:
        """The position with no past, and with nothing that `seat` has not seen."""
        if not 0 <= seat < self.game.seats:
            raise IndexError(seat)
        cdef Timeline view = self._starting_at(self.length)
        cdef Frame* frame = view.now()
        self.game.conceal(&frame.state, seat)
        memset(frame.memories, 0, sizeof(frame.memories))
        frame.memories[seat] = self.now().memories[seat]
        frame.move = 0
        return view

    def sample(self, int seat, uint64_t seed) -> Timeline:
        """A position with no unknown cards that looks to `seat` as this one does."""
        cdef Timeline sampled = self.view(seat)
        cdef Rng rng = seeded(seed)
        self.game.fill_in(&sampled.now().state, &sampled.now().memories[seat], &rng)
        return sampled
