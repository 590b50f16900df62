# How seats move in rollouts: by the value function, each from its own view, with choices remembered.
#
# From evaluator.pxi: ValueFunction. From planner.pxi: Turn, Turns, Planner.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_MOVES, Game, Move, State


cdef enum:
    CACHED_CHOICES = 1 << 13

cdef struct CachedChoice:
    uint64_t check  # the game's `choice_key`, xor the move
    Move move


@cython.final
cdef class ChoiceCache:
    """A cache that threads may share with no lock: an entry torn by two writers matches no key."""

    cdef CachedChoice entries[CACHED_CHOICES]

    cdef inline bint find(self, uint64_t key, Move* move) noexcept nogil:
        cdef volatile CachedChoice* entry = &self.entries[key % CACHED_CHOICES]
        move[0] = entry.move
        return (entry.check ^ move[0]) == key

    cdef inline void keep(self, uint64_t key, Move move) noexcept nogil:
        cdef volatile CachedChoice* entry = &self.entries[key % CACHED_CHOICES]
        entry.check, entry.move = key ^ move, move


@cython.final
@cython.internal
cdef class RolloutPolicy:
    cdef Game game
    cdef ValueFunction values
    cdef Planner planner
    cdef ChoiceCache cache

    def __cinit__(self, ValueFunction values not None, ChoiceCache cache not None):
        self.game, self.values, self.planner, self.cache = values.game, values, Planner(values), cache

    cdef Move choose(self, const State* sampled, double margin) noexcept nogil:
        """With a `margin` it plans the rest of the turn, and otherwise it looks one move ahead."""
        cdef uint64_t key = self.game.choice_key(sampled)
        cdef Move move
        if not self.cache.find(key, &move):
            move = self.plan(sampled, margin) if margin else self.greedy_move(sampled)
            self.cache.keep(key, move)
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
            self.cache.keep(self.game.choice_key(&state), turn.moves[i])
        return turn.moves[0]
