"""What every game has: states, moves, records, and the evaluators that value them."""

from gourdian.model.record import HUMAN, LEVELS, Record
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Rules, Variant

__all__ = ["FIRST_TRAINING_DEAL", "HUMAN", "LEVELS", "Record", "Rules", "Variant"]
