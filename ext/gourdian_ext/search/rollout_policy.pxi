# How seats move in rollouts: by the value function, each from its own view, with choices remembered.
#
# From evaluator.pxi: ValueFunction. From planner.pxi: Turn, Turns, Planner.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_MOVES, Game, Move, State


cdef enum:
    KNOWN_CHOICES = 1 << 13

cdef struct KnownChoice:
    uint64_t check  # the game's `choice_key`, xor the move
    Move move


@cython.final
cdef class KnownChoices:
    """A cache that threads may share with no lock: an entry that two of them write at once fits no key."""

    cdef KnownChoice entries[KNOWN_CHOICES]

    cdef inline bint find(self, uint64_t key, Move* move) noexcept nogil:
        cdef volatile KnownChoice* entry = &self.entries[key % KNOWN_CHOICES]
        move[0] = entry.move
        return (entry.check ^ move[0]) == key

    cdef inline void keep(self, uint64_t key, Move move) noexcept nogil:
        cdef volatile KnownChoice* entry = &self.entries[key % KNOWN_CHOICES]
        entry.check, entry.move = key ^ move, move


@cython.final
@cython.internal
cdef class RolloutPolicy:
    cdef Game game
    cdef ValueFunction values
    cdef Planner planner
    cdef KnownChoices known

    def __cinit__(self, ValueFunction values not None, KnownChoices known not None):
        self.game, self.values, self.planner, self.known = values.game, values, Planner(values), known

    cdef Move choose(self, const State* sampled, double margin) noexcept nogil:
        """With a `margin` it plans the rest of the turn, and otherwise it looks one move ahead."""
        cdef uint64_t key = self.game.choice_key(sampled)
        cdef Move move
        if not self.known.find(key, &move):
            move = self.plan(sampled, margin) if margin else self.greedy_move(sampled)
            self.known.keep(key, move)
        return move

    cdef Move greedy_move(self, const State* sampled) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef double value, highest = -INFINITY
        cdef int i, best = 0, seat = self.game.mover(sampled), count = self.values.shortlist(sampled, moves)
        for i in range(count if count > 1 else 0):
            value = self.values.value_after(sampled, moves[i], seat)
            if value > highest:
                highest, best = value, i
        return moves[best]

    cdef Move plan(self, const State* sampled, double margin) noexcept nogil:
        """Returns the plan's first move, and remembers the others."""
        cdef Turns found
        cdef State state = sampled[0]
        cdef int i
        self.planner.plan(sampled, self.game.mover(sampled), margin, 1, &found)
        cdef const Turn* turn = &found.turns[0]
        for i in range(1, turn.length):
            self.game.make(&state, turn.moves[i - 1])
            self.known.keep(self.game.choice_key(&state), turn.moves[i])
        return turn.moves[0]
