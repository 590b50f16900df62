# Looking for a game that reaches a target score: a beam search through the positions that the sketches leave
# open, led by the evaluator.
#
# From its siblings: RealTurns (real_turns), Layer (layers), is_seen and mark_seen (seen), and key_words
# (keys).

from libc.math cimport INFINITY

from gourdian_ext.core cimport State
from gourdian_ext.enums.pumpkin cimport Phase
from gourdian_ext.pumpkin cimport NO_PLOT, Table
from gourdian_ext.search cimport Budget, ProofTable, ValueFunction


cdef enum:
    KEY_BYTES_PER_POSITION = 600
    LINE_BYTES_PER_POSITION = 1000  # lines share their beginnings

# A position's rank is the evaluator's value, which sees the geometry, plus this times its slack.
cdef double SLACK_WEIGHT = 1
cdef double MOST_FROM_CROWS = 2  # a guess at what their flight can add to a rank

BYTES_PER_WIDTH = 2 * (sizeof(Reached) + sizeof(Ranked)) + KEY_BYTES_PER_POSITION + LINE_BYTES_PER_POSITION


cdef class BeamSearch(RealTurns):
    cdef ValueFunction evaluator
    cdef ProofTable seen
    cdef Layer layer, following
    cdef int turns

    def find(
        self, int target, int width, ValueFunction evaluator not None, Budget budget not None
    ) -> list[int] | None:
        """The moves of the best whole game that it finds with `target` seeds or more."""
        self.prepare(target, width)
        self.layer, self.following = Layer(width), Layer(width)
        self.evaluator, self.guesses, self.turns = evaluator, True, 0
        self.sketches.target, self.best_score = target, target - 1
        self.sketches.ceilings.allow(budget, budget.work)
        self.following.make_room(0).state = self.root
        lines, best = [()], None  # each is (the line before its last turn, the moves of that turn)
        while self.following.count and not self.sketches.ceilings.meter.spent:
            self.layer, self.following = self.following, self.layer
            self.following.count, self.best_turn.length = 0, 0
            self.turns += 1
            with nogil:
                self._advance()
            if self.best_turn.length:
                best = extended(lines, &self.best_turn)
            lines = [extended(lines, &self.following.positions[i].turn) for i in range(self.following.count)]
        self.seen = self.layer = self.following = None
        moves = []
        while best:
            best, moves[:0] = best
        return moves or None

    cdef int prepare(self, int target, int width) except -1:
        cdef size_t words = key_words(&self.game.rules, <const Table*>&self.root)
        self.seen = ProofTable(words, <size_t>width * KEY_BYTES_PER_POSITION)
        return 0

    cdef void _advance(self) noexcept nogil:
        """Roughly the best first, so that the next layer soon has a rank that is hard to beat."""
        cdef int i, index
        for i in range(self.layer.count - 1, -1, -1):
            index = self.layer.heap[i].index
            self.expand(&self.layer.positions[index].state, index)

    cdef double most_to_spend(self, const State* state, int slack) noexcept nogil:
        if self.following.count < self.following.width:
            return INFINITY
        return self._value(state) + SLACK_WEIGHT * slack + MOST_FROM_CROWS - self.following.rank_to_beat()

    cdef double _value(self, const State* state) noexcept nogil:
        """In free order, as if a whole new hand were about to be drawn."""
        cdef State shown = state[0]
        cdef Table* table = <Table*>&shown
        if table.hands[0].size == 0:
            table.phase, table.crows.played = Phase.DRAW, NO_PLOT
        return self.evaluator.value(&shown, 0)

    cdef void offer(self, const State* state, const TurnTaken* taken) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Key key
        self.write_key(table, &key)
        if self.sketches.is_spent() or is_seen(self.seen, &key, table.scores[0]):
            return
        cdef double value = self._value(state), shortfall = self.following.rank_to_beat() - value
        cdef int least = <int>(shortfall / SLACK_WEIGHT) + 1 if shortfall >= 0 else 0
        cdef int slack = self.sketches.slack(table, least, self.by_links)
        if slack >= least:
            mark_seen(self.seen, &key, table.scores[0], self.turns)
            self.following.make_room(value + SLACK_WEIGHT * slack)[0] = Reached(state[0], taken[0])


cdef tuple extended(list lines, const TurnTaken* turn):
    return lines[turn.parent], moves_taken(turn)
