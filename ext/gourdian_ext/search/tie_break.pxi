# A value function for choosing moves in a game that may be all but won or lost.
#
# From evaluator.pxi: ValueFunction.

from libc.limits cimport INT_MIN
from libc.math cimport log

from gourdian_ext.core cimport OVER, Game, Move, State


# Each is added to the chance of winning. They are too small to matter unless the game is all but decided.
cdef double PER_POINT_OF_LEAD = 2e-4
cdef double PER_LOG_ODDS = 1e-4  # tells apart chances that round to 0 or 1
cdef double FOR_A_FINISHED_WIN = 0.05
cdef double LEAST_CHANCE = 1e-12


cdef class TieBreak(ValueFunction):
    """Among equal chances it prefers a win that is already there, and then a greater lead."""

    cdef ValueFunction chances

    def __init__(self, ValueFunction chances not None) -> None:
        """For a game of several seats."""
        self.game, self.unit, self.chances = chances.game, chances.unit, chances

    cdef double value(self, const State* state, int seat) noexcept nogil:
        cdef double chance = self.chances.value(state, seat)
        cdef double odds = (chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE)
        return (
            chance + PER_LOG_ODDS * log(odds) + PER_POINT_OF_LEAD * lead_of(self.game, state, seat)
            + FOR_A_FINISHED_WIN * (chance == 1 and self.game.step(state) == OVER)
        )

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.chances.shortlist(state, moves)


cdef int lead_of(Game game, const State* state, int seat) noexcept nogil:
    """Over the best rival, in a game of several seats."""
    cdef int other, rival = INT_MIN
    for other in range(game.seats):
        if other != seat:
            rival = max(rival, game.score(state, other))
    return game.score(state, seat) - rival
