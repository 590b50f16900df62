# Searching a determinization to the end of the game, with every hand open and every draw still a chance.
#
# Each seat makes the most of its own payoff. Where that is the same either way, it may still decide which of
# its rivals wins, and then chooses as the engine does with no search. The depth grows by steps, so that a
# quick win is found however long the other lines are. Positions are known by hash and moves come from a
# shortlist, so the result is no proof. A search that pauses keeps its place at each depth, and later goes on
# as if it had not.
#
# From evaluator.pxi: ValueFunction. From tie_break.pxi: TieBreak.

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, OVER, Game, Move, Outcomes, State, hash_words, make_child, steady_seconds,
)


cdef enum:
    FIRST_DEPTH = 3    # in moves, draws included
    LAST_DEPTH = 160
    SOLVED = 1 << 30   # in place of a depth
    LEAST_ENTRIES = 256
    NODES_BETWEEN_PAUSES = 2048  # at the least

cdef struct Payoffs:
    float of[MAX_SEATS]

cdef struct EndgameEntry:
    uint64_t key
    Payoffs payoffs
    int32_t depth  # that was too little to solve it, or SOLVED

# How far the search of one position has got.
cdef struct Progress:
    int next  # the outcome or the move to go on with
    bint all_solved
    bint is_kingmaker  # two moves are the same to the mover, but not to its rivals
    Payoffs best
    Move best_move
    double totals[MAX_SEATS]


@cython.final
@cython.internal
cdef class Endgame:
    cdef Game game
    cdef ValueFunction values
    cdef EndgameEntry* entries  # a cache, of which the first `size` are in use
    cdef size_t size, most
    cdef int64_t nodes_left, next_clock_reading
    cdef Progress progress[LAST_DEPTH + 1]  # by the depth that is left
    cdef int depth         # of the step of `solve` that is under way
    cdef int paused_depth  # what was left of that where the search paused, or 0

    def __cinit__(self, ValueFunction values not None, size_t memory):
        self.game, self.values, self.most = values.game, TieBreak(values), memory // sizeof(EndgameEntry)

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cdef bint allow(self, int64_t nodes) noexcept nogil:
        """Set the work that the next calls of `solve` may do together. False if there is no memory for it."""
        cdef size_t size = max(min(<size_t>nodes // 2, self.most), <size_t>LEAST_ENTRIES)
        self.nodes_left, self.next_clock_reading = nodes, nodes - NODES_BETWEEN_PAUSES
        if size > self.size:
            PyMem_RawFree(self.entries)
            self.entries = <EndgameEntry*>PyMem_RawCalloc(size, sizeof(EndgameEntry))
            self.size = size if self.entries else 0
        return self.size > 0

    cdef bint solve(self, const State* state, Payoffs* payoffs, double pause_time) noexcept nogil:
        """If it leaves `paused_depth` set, the next call must be for the same state."""
        self.depth = self.depth if self.paused_depth else FIRST_DEPTH
        while self.depth <= LAST_DEPTH and self.nodes_left > 0:
            if self.search(state, self.depth, payoffs, pause_time):
                return True
            if self.paused_depth:
                break
            self.depth += (self.depth + 1) // 2
        return False

    cdef bint search(self, const State* state, int depth, Payoffs* payoffs, double pause_time) noexcept nogil:
        cdef int seat
        if not self.paused_depth:
            self.nodes_left -= 1
        if self.game.step(state) == OVER:
            for seat in range(self.game.seats):
                payoffs.of[seat] = self.game.payoff(state, seat)
            return True
        if depth == 0 or self.nodes_left <= 0:
            return False
        cdef uint64_t key = hash_words(state, self.game.state_size // 8)
        cdef EndgameEntry* entry = &self.entries[key % self.size]
        if self.paused_depth == depth:
            self.paused_depth = 0
        elif not self.paused_depth:
            if entry.key == key and entry.depth >= depth:
                payoffs[0] = entry.payoffs
                return entry.depth == SOLVED
            memset(&self.progress[depth], 0, sizeof(Progress))
            if self.is_time_to_pause(pause_time):
                self.paused_depth = depth
                return False
        cdef bint is_solved = (
            self.average(state, depth, payoffs, pause_time) if self.game.step(state) == CHANCE
            else self.maximise(state, depth, payoffs, pause_time)
        )
        if not self.paused_depth and (is_solved or self.nodes_left > 0):
            entry.key, entry.depth = key, SOLVED if is_solved else depth
            entry.payoffs = payoffs[0]
        return is_solved

    cdef inline bint is_time_to_pause(self, double pause_time) noexcept nogil:
        if self.nodes_left > self.next_clock_reading:
            return False
        self.next_clock_reading = self.nodes_left - NODES_BETWEEN_PAUSES
        return steady_seconds() >= pause_time

    cdef bint average(
        self, const State* state, int depth, Payoffs* payoffs, double pause_time
    ) noexcept nogil:
        cdef Progress* progress = &self.progress[depth]
        cdef Outcomes outcomes
        cdef State child
        cdef Payoffs after
        cdef int seat
        self.game.outcomes(state, &outcomes)
        while progress.next < outcomes.count:
            make_child(self.game, &child, state, outcomes.moves[progress.next])
            if not self.search(&child, depth - 1, &after, pause_time):
                return False
            for seat in range(self.game.seats):
                progress.totals[seat] += outcomes.ways[progress.next] * <double>after.of[seat]
            progress.next += 1
        for seat in range(self.game.seats):
            payoffs.of[seat] = progress.totals[seat] / outcomes.total
        return True

    cdef bint maximise(
        self, const State* state, int depth, Payoffs* payoffs, double pause_time
    ) noexcept nogil:
        cdef Progress* progress = &self.progress[depth]
        cdef Move moves[MAX_MOVES]
        cdef State child
        cdef Payoffs after
        cdef int mover = self.game.mover(state), count = self.values.shortlist(state, moves)
        if progress.next == 0:
            progress.best.of[mover], progress.all_solved = -1, True
        while progress.next < count and not self.is_win(progress.best.of[mover]):
            make_child(self.game, &child, state, moves[progress.next])
            if self.search(&child, depth - 1, &after, pause_time):
                self.consider(state, moves[progress.next], &after, progress)
            elif self.paused_depth:
                return False
            else:
                progress.all_solved = False
            progress.next += 1
        payoffs[0] = progress.best
        return progress.all_solved or self.is_win(progress.best.of[mover])

    cdef inline void consider(
        self, const State* state, Move move, const Payoffs* after, Progress* progress
    ) noexcept nogil:
        """Breaking ties by value is slow, so it begins, from the first move, only once a tie matters."""
        cdef int seat, mover = self.game.mover(state)
        cdef bint is_better = after.of[mover] > progress.best.of[mover]
        cdef bint is_tie = after.of[mover] == progress.best.of[mover]
        cdef double best_value
        if is_tie and progress.is_kingmaker:
            best_value = self.values.value_after(state, progress.best_move, mover)
            is_better = self.values.value_after(state, move, mover) > best_value
        elif is_tie and self.game.seats > 2:
            for seat in range(self.game.seats):
                if after.of[seat] != progress.best.of[seat]:
                    progress.is_kingmaker, progress.next = True, -1
            if progress.is_kingmaker:
                progress.best.of[mover] = -1
        if is_better:
            progress.best, progress.best_move = after[0], move

    cdef inline bint is_win(self, float payoff) noexcept nogil:
        return self.game.seats > 1 and payoff == 1
