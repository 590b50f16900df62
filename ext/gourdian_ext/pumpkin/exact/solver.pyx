"""Expectimax over intervals, with Star1 pruning at draws.

Every call returns proven limits on a position's value, however it ends: where the search stops, or does
not go, it uses the limits from counting cards. So the solver can be stopped at any moment.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport qsort

from gourdian_ext.core.game cimport CHANCE, MAX_MOVES, MAX_OUTCOMES, Move, Outcomes, State, make_child
from gourdian_ext.core.timeline cimport Timeline
from gourdian_ext.pumpkin.exact.keys cimport Key, key_words, make_key
from gourdian_ext.pumpkin.exact.limits cimport most_forced_loss, most_gain
from gourdian_ext.pumpkin.exact.proofs cimport Interval, Proof, ProofTable
from gourdian_ext.pumpkin.game cimport PumpkinGame
from gourdian_ext.pumpkin.patch cimport MAX_PLOTS
from gourdian_ext.pumpkin.table cimport DISCARDING, FINISHED, RELOCATING, SCARING, Table
from gourdian_ext.search.budget cimport Budget, time_is_up


cdef enum:
    LONGEST_TURN = MAX_PLOTS + 5  # a play, a chain through every plot, the scarecrow, two crows, a discard
    OPTION_ROOM = 250000          # for the moves of all the decisions on the current line
    DEEPEST = 80                  # turns: no game without gourds is longer
    NODES_PER_CLOCK_READING = 256

# Limits this close are equal but for rounding.
cdef double TOLERANCE = 1e-10

cdef struct Line:  # last move first
    int length
    Move moves[LONGEST_TURN]

cdef struct Option:
    Move move
    Interval limits
    int rank


cdef int by_rank(const void* first, const void* second) noexcept nogil:
    cdef const Option* a = <const Option*>first
    cdef const Option* b = <const Option*>second
    if a.rank != b.rank:
        return b.rank - a.rank
    return (a.move > b.move) - (a.move < b.move)


cdef class Solver:
    cdef PumpkinGame game
    cdef State root
    cdef ProofTable proofs
    cdef Budget budget
    cdef Option* options
    cdef int options_used
    cdef int sweeps
    cdef bint narrow
    cdef int64_t node_limit
    cdef readonly int64_t nodes
    cdef readonly bint cut_short  # whether the last sweep ran out of nodes or time

    def __init__(self, Timeline position not None, size_t memory) -> None:
        """`position` is solitaire, with no unknown cards."""
        self.game, self.root = position.game, position.now().state
        self.proofs = ProofTable(key_words(&self.game.rules, <Table*>&self.root), memory)
        self.options = <Option*>PyMem_RawMalloc(OPTION_ROOM * sizeof(Option))
        if self.options == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.options)

    def sweep(
        self, path: list[int], Budget budget not None, int64_t nodes=0, int turns=DEEPEST, bint narrow=False,
        double bar=-INFINITY,
    ) -> tuple[float, float, list[int]]:
        """Limits on the final score after the moves `path`, and the rest of a turn that earns the lower one.

        It looks `turns` turns ahead, within `nodes` more nodes if that is not 0. If `narrow`, it tries only
        one move at each decision, which raises the lower limit cheaply. It does not separate values that
        are at most `bar`.
        """
        cdef State state = self.root
        cdef Interval limits
        cdef Line line
        for move in path:
            self.game.make(&state, move)
        self.sweeps += 1
        self.budget, self.narrow, self.cut_short = budget, narrow, False
        self.node_limit = min(self.budget.work, self.nodes + nodes) if nodes else self.budget.work
        line.length = 0
        with nogil:
            limits = self.search(&state, min(turns, <int>DEEPEST), bar, &line)
        return limits.low, limits.high, [line.moves[i] for i in range(line.length - 1, -1, -1)]

    cdef Interval search(self, const State* state, int turns, double bar, Line* line) noexcept nogil:
        """Unless it is cut short or narrow, or runs out of turns, the limits meet or are at most `bar`.

        If `line` is not NULL, it gets a way to finish the turn that earns the lower limit.
        """
        cdef const Table* table = <const Table*>state
        cdef Interval limits = self.counted_limits(table)
        cdef bint chance = self.game.step(state) == CHANCE
        if chance:
            line = NULL
        if table.phase == FINISHED or limits.high <= bar + TOLERANCE:
            return limits
        if not is_keyed(table):
            return intersection(limits, self.decide(state, turns, bar, line), line)

        cdef Key key
        cdef int score = table.scores[0]
        make_key(&self.game.rules, table, &key)
        cdef const Proof* known = self.proofs.find(&key)
        if known != NULL:
            limits = Interval(score + known.gain.low, score + known.gain.high)
            if limits.high <= bar + TOLERANCE:
                return limits
            if line == NULL and known.sweep == self.sweeps and score + known.bar <= bar:
                return limits
        if line == NULL and (limits.high - limits.low <= TOLERANCE or turns == 0 or self.cut_short):
            return limits

        cdef int64_t start = self.nodes
        cdef Interval found = (
            self.average(state, turns, bar) if chance else self.decide(state, turns, bar, line)
        )
        limits = intersection(limits, found, NULL)
        cdef Proof proof = Proof(
            Interval(limits.low - score, limits.high - score), bar - score, self.sweeps,
            min(self.nodes - start + 1, INT32_MAX),
        )
        self.proofs.store(&key, &proof)
        return intersection(limits, found, line)

    cdef Interval decide(self, const State* state, int turns, double bar, Line* line) noexcept nogil:
        cdef Option* options = self.options + self.options_used
        cdef int i, count = self.list_options(state, options)
        cdef Interval limits, best = Interval(-INFINITY, -INFINITY)
        cdef State child
        cdef Line rest
        self.options_used += count
        for i in range(count):
            limits = options[i].limits
            if i == 0 or not (self.narrow or self.cut_short or limits.high <= max(bar, best.low) + TOLERANCE):
                make_child(self.game, &child, state, options[i].move)
                rest.length = 0
                limits = self.search(
                    &child, turns - (self.game.step(&child) == CHANCE), max(bar, best.low),
                    &rest if line != NULL else NULL,
                )
                if line != NULL and limits.low > best.low + TOLERANCE:
                    line[0] = rest
                    line.moves[line.length] = options[i].move
                    line.length += 1
            elif line != NULL:
                limits.low = -INFINITY  # there is no line to show for it
            best = Interval(max(best.low, limits.low), max(best.high, limits.high))
        self.options_used -= count
        return best

    cdef int list_options(self, const State* state, Option* options) noexcept nogil:
        """Most promising first: a good early result lets the limits dismiss the rest."""
        cdef Move moves[MAX_MOVES]
        cdef State child
        cdef const Table* table = <const Table*>&child
        cdef int i, count = self.game.search_moves(state, moves)
        for i in range(count):
            make_child(self.game, &child, state, moves[i])
            options[i].move, options[i].limits = moves[i], self.counted_limits(table)
            # A Gooligan that passes the move on keeps its whole credit without having earned it.
            options[i].rank = <int>options[i].limits.high
            if table.phase == RELOCATING and (<const Table*>state).phase == RELOCATING:
                options[i].rank = -1
        qsort(options, count, sizeof(Option), by_rank)
        self.count_nodes(count)
        return count

    cdef Interval average(self, const State* state, int turns, double bar) noexcept nogil:
        cdef Outcomes outcomes
        cdef State child
        cdef Interval limits[MAX_OUTCOMES]
        cdef Interval total = self.counted_limits(<const Table*>state)
        cdef double odds, own_bar
        cdef int i
        self.game.outcomes(state, &outcomes)
        self.count_nodes(outcomes.count)
        for i in range(outcomes.count):
            limits[i] = total
        for i in range(outcomes.count):
            # Star1: what this outcome must beat, if all the others reach their upper limits.
            odds = outcomes.ways[i] / <double>outcomes.total
            own_bar = (bar - total.high) / odds + limits[i].high
            make_child(self.game, &child, state, outcomes.moves[i])
            limits[i] = self.search(&child, turns, own_bar, NULL)
            total = weighted_mean(limits, &outcomes)
            if total.high <= bar + TOLERANCE:
                break
        return total

    cdef inline Interval counted_limits(self, const Table* table) noexcept nogil:
        cdef int score = table.scores[0]
        if table.phase == FINISHED:
            return Interval(score, score)
        return Interval(
            score - most_forced_loss(&self.game.rules, table), score + most_gain(&self.game.rules, table)
        )

    cdef inline void count_nodes(self, int count) noexcept nogil:
        cdef int64_t readings = self.nodes // NODES_PER_CLOCK_READING
        self.nodes += count
        if self.nodes >= self.node_limit or self.options_used > OPTION_ROOM - 2 * MAX_MOVES * LONGEST_TURN:
            self.cut_short = True
        elif self.nodes // NODES_PER_CLOCK_READING != readings and time_is_up(self.budget):
            self.cut_short = True


cdef inline bint is_keyed(const Table* table) noexcept nogil:
    """The short steps between the play and the draw seldom meet again, so they stay out of the table."""
    return not SCARING <= table.phase <= DISCARDING


cdef inline Interval intersection(Interval known, Interval found, const Line* line) noexcept nogil:
    """With a `line`, the lower limit is the one that the line earns."""
    return Interval(found.low if line != NULL else max(known.low, found.low), min(known.high, found.high))


cdef Interval weighted_mean(const Interval* limits, const Outcomes* outcomes) noexcept nogil:
    cdef Interval total = Interval(0, 0)
    cdef int i
    for i in range(outcomes.count):
        total.low += outcomes.ways[i] * limits[i].low
        total.high += outcomes.ways[i] * limits[i].high
    return Interval(total.low / outcomes.total, total.high / outcomes.total)
