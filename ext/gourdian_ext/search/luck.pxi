# The luck of a draw: a control variate, whose mean is 0 whatever the value function's errors.
#
# From evaluator.pxi: ValueFunction. From tallies.pxi: Tally, TallyTable, edge_key.

from libc.math cimport isnan
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport Move, Outcomes, State


cdef double luck_of_draw(
    ValueFunction values, TallyTable known, const State* state, uint64_t node, Move drawn
) noexcept nogil:
    """How much more `drawn` is worth to its drawer than the average draw. Each card is valued once for the
    `node`. If the table is full, it returns 0."""
    cdef Outcomes outcomes
    cdef Tally* card
    cdef double luck = 0
    cdef int i, drawer = values.game.mover(state)
    values.game.outcomes(state, &outcomes)
    for i in range(outcomes.count):
        card = known.tally(edge_key(node, outcomes.moves[i]))
        if card == NULL:
            return 0
        if isnan(card.prior):
            card.prior = values.value_after(state, outcomes.moves[i], drawer)
        luck += card.prior * ((outcomes.moves[i] == drawn) - outcomes.ways[i] / <double>outcomes.total)
    return luck
