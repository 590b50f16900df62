# The abstract encoder of the learning environments. It takes nothing from its siblings.
#
# Tensors and masks are returned as bytes, which NumPy wraps with no copy. So nothing here needs NumPy.

from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdlib cimport abort

from gourdian_ext.core cimport DECISION, MAX_MOVES, Memory, Move, State, Timeline, copy_state


cdef class Encoder:
    """Its timelines must be of a game with the same rules."""

    def __init__(self) -> None:
        raise TypeError("Encoder is abstract")

    cdef void number(self, const State* state, const Move* moves, int count, int* actions) noexcept:
        abort()

    cdef void observe(self, const State* view, const Memory* memory, int seat, void* tensor) noexcept:
        abort()

    cdef int _list(self, Timeline timeline, Move* moves, int* actions) except -1:
        cdef const State* state = &timeline.now().state
        if self.game.step(state) != DECISION or not self.game.can_step(state, timeline.now().memories):
            return 0
        cdef int i, count = self.game.legal_moves(state, moves)
        self.number(state, moves, count, actions)
        for i in range(count):
            if not 0 <= actions[i] < self.actions:
                raise AssertionError("a legal move has no action number")
        return count

    def tensor(self, Timeline timeline not None, int seat) -> bytearray:
        """What `seat` sees and remembers, as 32-bit floats."""
        cdef State view
        cdef bytearray tensor = bytearray(self.size * sizeof(float))
        if not 0 <= seat < self.game.seats:
            raise IndexError(seat)
        copy_state(self.game, &view, &timeline.now().state)
        self.game.conceal(&view, seat)
        self.observe(&view, &timeline.now().memories[seat], seat, PyByteArray_AS_STRING(tensor))
        return tensor

    def mask(self, Timeline timeline not None, int seat) -> bytearray:
        """A byte for each action, which is 1 if `seat` may take it now."""
        cdef Move moves[MAX_MOVES]
        cdef int actions[MAX_MOVES]
        cdef int i
        cdef bytearray mask = bytearray(self.actions)
        if seat == self.game.mover(&timeline.now().state):
            for i in range(self._list(timeline, moves, actions)):
                PyByteArray_AS_STRING(mask)[actions[i]] = 1
        return mask

    def moves(self, Timeline timeline not None) -> dict[int, int]:
        """The mover's legal moves, by action."""
        cdef Move moves[MAX_MOVES]
        cdef int actions[MAX_MOVES]
        return {actions[i]: moves[i] for i in range(self._list(timeline, moves, actions))}

    def move(self, Timeline timeline not None, int action) -> int | None:
        """The same as `moves(timeline).get(action)`, and sooner."""
        cdef Move moves[MAX_MOVES]
        cdef int actions[MAX_MOVES]
        cdef int i
        for i in range(self._list(timeline, moves, actions)):
            if actions[i] == action:
                return moves[i]
        return None

    def action(self, Timeline timeline not None, Move move) -> int:
        """For one of `moves`, or what a seat sees it as."""
        cdef int action
        self.number(&timeline.now().state, &move, 1, &action)
        return action
