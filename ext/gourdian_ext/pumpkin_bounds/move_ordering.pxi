# What the solver knows of a position before it searches it: first bounds, and the order to try its moves in.
#
# From its siblings: most_forced_loss, most_gain (counting); Relaxation (relaxation).

from libc.math cimport INFINITY

from gourdian_ext.core cimport MAX_MOVES, Move, State, make_child
from gourdian_ext.enums.pumpkin cimport Phase, Pruning
from gourdian_ext.enums.search cimport Aim
from gourdian_ext.pumpkin cimport PumpkinGame, Table
from gourdian_ext.search cimport Budget, Interval, NodeCounter, ValueFunction, count_nodes


# Bounds this close are equal but for rounding.
cdef double TOLERANCE = 1e-10

cdef struct Option:
    Move move
    Interval bounds
    double rank


cdef void sort_by_rank(Option* options, int count) noexcept nogil:
    """By insertion, which keeps ties in order. Most lists are short, or nearly all ties."""
    cdef Option option
    cdef int i, place
    for i in range(1, count):
        option, place = options[i], i
        while place > 0 and options[place - 1].rank < option.rank:
            options[place] = options[place - 1]
            place -= 1
        options[place] = option


cdef class MoveOrdering:
    cdef PumpkinGame game
    cdef Relaxation relaxation    # or None
    cdef ValueFunction evaluator  # or None
    cdef int pruning
    cdef Aim aim
    cdef Budget budget
    cdef NodeCounter meter

    cdef inline bint cannot_beat(self, Interval bounds, double threshold) noexcept nogil:
        return self.pruning & Pruning.BOUNDS and bounds.high <= threshold + TOLERANCE

    cdef Interval first_bounds(self, const State* state, double threshold) noexcept nogil:
        """Bounds that take no search of the real game. An upper bound at `threshold` is low enough."""
        cdef const Table* table = <const Table*>state
        cdef int score = table.scores[0]
        cdef double gain = INFINITY
        if table.phase == Phase.OVER:
            return Interval(score, score)
        if self.relaxation is not None and self.aim != Aim.LOWER_BOUND:
            gain = self.relaxation.gain(table, threshold - score)
            self.meter.spent |= self.relaxation.ceilings.meter.spent
        if gain == INFINITY or self.relaxation.ceilings.meter.spent:
            gain = min(gain, <double>most_gain(&self.game.rules, table))
        return Interval(score - most_forced_loss(&self.game.rules, table), score + gain)

    cdef Move favourite(self, const State* state) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef double value, best = -INFINITY
        cdef int i, chosen = 0, count = self.evaluator.shortlist(state, moves)
        for i in range(count if count > 1 else 0):
            value = self.evaluator.value_after(state, moves[i], 0)
            if value > best:
                best, chosen = value, i
        count_nodes(&self.meter, self.budget, count)
        return moves[chosen]

    cdef int list_options(
        self, const State* state, double high, double threshold, bint is_first_turn, Option* options
    ) noexcept nogil:
        """Most promising first: a good early result lets the bounds dismiss the rest. Past the first turn
        nearly every move has to be refuted, so the value function would cost more than it saves."""
        cdef Move moves[MAX_MOVES]
        cdef State child
        cdef const Table* table = <const Table*>&child
        cdef Option* option
        cdef int i, count = (
            self.game.search_moves(state, moves) if self.pruning & Pruning.SCARECROWS
            else self.game.legal_moves(state, moves)
        )
        cdef bint relocates = (<const Table*>state).phase == Phase.MOVE
        cdef bint evaluates = is_first_turn and self.evaluator is not None and self.aim == Aim.VALUE
        for i in range(count):
            option = &options[i]
            make_child(self.game, &child, state, moves[i])
            option.move, option.bounds = moves[i], self.first_bounds(&child, threshold)
            option.rank = option.bounds.high = min(option.bounds.high, high)
            if self.cannot_beat(option.bounds, threshold):
                option.rank = -INFINITY
            elif evaluates:
                option.rank = self.evaluator.value(&child, 0)
            elif table.phase == Phase.MOVE and relocates and self.aim != Aim.UPPER_BOUND:
                option.rank = -1  # a Gooligan that passes the move on keeps a credit that it has not earned
            else:
                option.rank += 1e-3 * table.scores[0]
        sort_by_rank(options, count)
        count_nodes(&self.meter, self.budget, count)
        return count
