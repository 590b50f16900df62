# Expectimax over intervals, with Star1 pruning at draws.
#
# Every call returns proven bounds on a position's value, however it ends: where the search stops, or does
# not go, it uses bounds from counting cards and from the count relaxation. So it can stop at any moment.
#
# From its siblings: Chain (chains); Relaxation (relaxation); Key, key_words, make_key (keys); Option,
# MoveOrdering, TOLERANCE (move_ordering).

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, int64_t, uint32_t

from gourdian_ext.core cimport CHANCE, MAX_MOVES, MAX_OUTCOMES, Move, Outcomes, State, Timeline, make_child
from gourdian_ext.enums.pumpkin cimport Phase, Pruning
from gourdian_ext.enums.search cimport Aim
from gourdian_ext.pumpkin cimport (
    COMPOST_SIZE, MAX_PLOTS, PumpkinGame, Rules, Table, movable_plots, only, plot_at, source_of,
)
from gourdian_ext.search cimport (
    Budget, Interval, Proof, ProofTable, ValueFunction, count_nodes, start_counting,
)


cdef enum:
    LONGEST_TURN = MAX_PLOTS + 5  # a play, a chain through every plot, the scarecrow, two crows, a discard
    # Up to the next draw. A turn that plays from the compost pile and keeps its hand needs none.
    LONGEST_LINE = (COMPOST_SIZE + 1) * LONGEST_TURN
    OPTION_ROOM = 500000          # for the moves of all the decisions on the way to the current position
    DEEPEST = 80                  # turns: no game without gourds is longer

cdef struct Line:  # last move first
    int length
    uint32_t moves[LONGEST_LINE]


def proof_table(Timeline position not None, size_t memory) -> ProofTable:
    """One that all the solvers of `position` can share."""
    cdef PumpkinGame game = position.game
    return ProofTable(key_words(&game.rules, <const Table*>&position.now().state), memory)


cdef class Solver(MoveOrdering):
    """One thread's search. Odd threads take moves and draws in the opposite order, so that each finds much
    of its work already in the table."""

    cdef State root
    cdef ProofTable proofs
    cdef int thread
    cdef Option* options
    cdef int options_used
    cdef int sweep_number
    cdef Interval crossing  # of all the bounds that it has met, those that cross by most; (0, 0) if none do

    def __init__(
        self, Timeline position not None, ProofTable proofs not None, Relaxation relaxation,
        ValueFunction evaluator, int pruning, int thread,
    ) -> None:
        """`position` is solitaire, with no unknown cards. `evaluator` only orders the work."""
        self.game, self.root, self.proofs = position.game, position.now().state, proofs
        self.relaxation, self.evaluator, self.pruning, self.thread = relaxation, evaluator, pruning, thread
        self.sweep_number = thread << 20
        self.options = <Option*>PyMem_RawMalloc(OPTION_ROOM * sizeof(Option))
        if self.options == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.options)

    @property
    def nodes(self) -> int:
        return self.meter.nodes

    @property
    def cut_short(self) -> bool:
        """Whether the last sweep ran out of nodes or time."""
        return self.meter.spent

    @property
    def worst_crossing(self) -> tuple[float, float]:
        """A lower and an upper bound on some position that was searched. They are in order unless a proof is
        wrong, and then no result can be trusted."""
        return self.crossing.low, self.crossing.high

    def sweep(
        self, path: list[int], Budget budget not None, int64_t nodes=0, int turns=DEEPEST, int aim=Aim.VALUE,
        double threshold=-INFINITY, bint resumes=False,
    ) -> tuple[float, float, list[int]]:
        """Bounds on the final score after the moves `path`, and the rest of a turn that earns the lower one
        if that is above `threshold`. It does not separate values that are at most `threshold`.

        It looks `turns` turns ahead, within `nodes` more nodes if that is not 0. A sweep that `resumes`
        the last one, which was cut short, skips the positions that that one finished.
        """
        cdef State state = self.root
        cdef Interval bounds
        cdef Line line
        for move in path:
            self.game.make(&state, move)
        self.budget, self.aim, line.length = budget, <Aim>aim, 0
        self.sweep_number += not resumes
        start_counting(&self.meter, budget, nodes)
        if self.relaxation is not None:
            self.relaxation.ceilings.allow(budget, self.meter.limit - self.meter.nodes)
        with nogil:
            bounds = self.first_bounds(&state, -INFINITY)
            bounds = self.search(&state, bounds, min(turns, <int>DEEPEST), threshold, &line)
        if self.relaxation is not None:
            self.meter.nodes += self.relaxation.ceilings.meter.nodes
        if bounds.high <= threshold + TOLERANCE:
            return -INFINITY, bounds.high, []
        return bounds.low, bounds.high, [line.moves[i] for i in range(line.length - 1, -1, -1)]

    cdef Interval search(
        self, const State* state, Interval bounds, int turns, double threshold, Line* line
    ) noexcept nogil:
        """Narrow `bounds`. In a sweep for the value that has enough turns and nodes, they end up meeting or
        at most `threshold`. If `line` is not NULL, it gets a way to finish the turn that earns the lower
        bound."""
        cdef const Table* table = <const Table*>state
        cdef bint chance = self.game.step(state) == CHANCE
        if chance:
            line = NULL
        if table.phase == Phase.OVER or self.cannot_beat(bounds, threshold):
            return bounds
        if table.phase == Phase.CROW or table.phase == Phase.DISCARD:  # too short to be worth a table entry
            return self.intersect(bounds, self.decide(state, bounds, turns, threshold, line), line)

        cdef Key key
        cdef Proof proof
        cdef int score = table.scores[0]
        make_key(&self.game.rules, table, self.pruning, &key)
        if self.pruning & Pruning.TABLE and self.proofs.find(&key, &proof):
            bounds = self.intersect(bounds, Interval(score + proof.gain.low, score + proof.gain.high), NULL)
            if self.cannot_beat(bounds, threshold):
                return bounds
            if line == NULL and proof.sweep == self.sweep_number:
                if proof.turns >= turns and score + proof.threshold <= threshold:
                    return bounds
        if line == NULL and (bounds.high - bounds.low <= TOLERANCE or turns == 0 or self.meter.spent):
            return bounds

        cdef int64_t start = self.meter.nodes
        cdef Interval found
        if chance:
            found = self.average(state, turns, threshold)
        elif table.phase == Phase.MOVE and self.relaxation is not None and self.aim != Aim.LOWER_BOUND:
            found = self.relocate(state, bounds, turns, threshold, line)
        else:
            found = self.decide(state, bounds, turns, threshold, line)
        bounds = self.intersect(bounds, found, NULL)
        proof.gain, proof.threshold = Interval(bounds.low - score, bounds.high - score), threshold - score
        proof.sweep, proof.turns = 0 if self.meter.spent else self.sweep_number, turns
        proof.effort = min(self.meter.nodes - start + 1, INT16_MAX)
        self.proofs.store(&key, proof)
        return self.intersect(bounds, found, line)

    cdef inline Interval intersect(self, Interval known, Interval found, const Line* line) noexcept nogil:
        """With a `line`, the lower bound is the one that the line earns."""
        cdef Interval both = Interval(max(known.low, found.low), min(known.high, found.high))
        if both.low - both.high > self.crossing.low - self.crossing.high:
            self.crossing = both
        return Interval(found.low if line != NULL else both.low, both.high)

    cdef Interval decide(
        self, const State* state, Interval known, int turns, double threshold, Line* line
    ) noexcept nogil:
        if self.aim == Aim.LOWER_BOUND and self.evaluator is not None:
            return self.follow_evaluator(state, known, turns, line)
        cdef Option* options = self.options + self.options_used
        cdef int i, count = self.list_options(state, known.high, threshold, line != NULL, options)
        cdef Interval bounds, best = Interval(-INFINITY, -INFINITY)
        cdef const Option* option
        cdef double to_beat
        cdef bint skipped
        cdef State child
        cdef Line rest
        self.meter.spent |= self.options_used > OPTION_ROOM - MAX_MOVES * (LONGEST_LINE + 1)
        self.options_used += count
        for i in range(count):
            option = &options[count - i if i > 0 and self.thread % 2 and self.aim == Aim.VALUE else i]
            bounds = option.bounds
            to_beat = max(threshold, best.high if self.aim == Aim.UPPER_BOUND else best.low)
            skipped = self.aim == Aim.LOWER_BOUND or self.meter.spent or self.cannot_beat(bounds, to_beat)
            if i == 0 or not skipped:
                make_child(self.game, &child, state, option.move)
                rest.length = 0
                bounds = self.search(
                    &child, bounds, turns - (self.game.step(&child) == CHANCE), to_beat,
                    &rest if line != NULL else NULL,
                )
                if line != NULL and bounds.high <= to_beat + TOLERANCE:
                    bounds.low = -INFINITY  # its line may be unfinished
                elif line != NULL and bounds.low > best.low + TOLERANCE:
                    line[0] = rest
                    line.moves[line.length] = option.move
                    line.length += 1
            elif line != NULL:
                bounds.low = -INFINITY  # there is no line to show for it
            best = Interval(max(best.low, bounds.low), max(best.high, bounds.high))
        self.options_used -= count
        return best

    cdef Interval relocate(
        self, const State* state, Interval known, int turns, double threshold, Line* line
    ) noexcept nogil:
        """The chain with the highest bound often earns it, and then no other need be listed."""
        cdef State end = state[0]
        cdef const Table* table = <const Table*>&end
        cdef Chain chain
        cdef Interval found
        cdef int i, start = table.scores[0]
        count_nodes(&self.meter, self.budget, 1)
        known.high = min(known.high, start + self.relaxation.gain_by_chains(table, threshold - start, &chain))
        if self.cannot_beat(known, threshold):
            return known
        if line == NULL and chain.length:
            for i in range(chain.length):
                if not is_movable(&self.game.rules, table, source_of(chain.moves[i])):
                    break
                self.game.make(&end, chain.moves[i])
            else:
                found = self.search(&end, self.first_bounds(&end, threshold), turns, threshold, NULL)
                known.low = max(known.low, found.low)
            if known.high - known.low <= TOLERANCE:
                return known
        return self.decide(state, known, turns, threshold, line)

    cdef Interval follow_evaluator(
        self, const State* state, Interval known, int turns, Line* line
    ) noexcept nogil:
        """Whatever one move is sure to earn is a lower bound, however it was picked."""
        cdef Move move = self.favourite(state)
        cdef State child
        make_child(self.game, &child, state, move)
        turns -= self.game.step(&child) == CHANCE
        known.low = self.search(&child, self.first_bounds(&child, -INFINITY), turns, -INFINITY, line).low
        if line != NULL:
            line.moves[line.length] = move
            line.length += 1
        return known

    cdef Interval average(self, const State* state, int turns, double threshold) noexcept nogil:
        """Star1 asks each outcome alone to bring the mean down to `threshold`. The first seldom can, and is
        then solved in full. It is far cheaper to ask each for an equal part, so that is tried first."""
        cdef Outcomes outcomes
        cdef State child
        cdef Interval bounds[MAX_OUTCOMES]
        cdef double part
        cdef int i, step, sharing
        self.game.outcomes(state, &outcomes)
        count_nodes(&self.meter, self.budget, outcomes.count)
        for i in range(outcomes.count):
            make_child(self.game, &child, state, outcomes.moves[i])
            bounds[i] = self.first_bounds(&child, -INFINITY)
        cdef Interval total = weighted_mean(bounds, &outcomes)
        # The total odds of the outcomes that have not yet been asked for their part.
        sharing = outcomes.total if threshold > total.low and outcomes.count > 1 else 0
        for step in range(outcomes.count * (2 if sharing else 1)):
            if self.cannot_beat(total, threshold):
                break
            i = (step + self.thread // 2) % outcomes.count
            i = outcomes.count - 1 - i if self.thread % 2 else i
            part = (total.high - threshold) * outcomes.total / max(sharing, outcomes.ways[i])
            sharing -= outcomes.ways[i]
            make_child(self.game, &child, state, outcomes.moves[i])
            bounds[i] = self.search(&child, bounds[i], turns, bounds[i].high - part, NULL)
            total = weighted_mean(bounds, &outcomes)
        return total


cdef inline bint is_movable(const Rules* rules, const Table* table, int cell) noexcept nogil:
    return table.phase == Phase.MOVE and movable_plots(rules, table) & only(plot_at(&table.patch, cell)) != 0


cdef Interval weighted_mean(const Interval* bounds, const Outcomes* outcomes) noexcept nogil:
    cdef Interval total = Interval(0, 0)
    cdef int i
    for i in range(outcomes.count):
        total.low += outcomes.ways[i] * bounds[i].low
        total.high += outcomes.ways[i] * bounds[i].high
    return Interval(total.low / outcomes.total, total.high / outcomes.total)
