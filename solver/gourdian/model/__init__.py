"""What every game has: states, moves, records, and the evaluators that value them."""

from gourdian.model.blanks import Blank
from gourdian.model.evaluators import cache_folder, can_learn, is_fitted
from gourdian.model.front_ends import moves_are_known, price_of, seen_by, sentences, variant_of
from gourdian.model.presenter import Data
from gourdian.model.record import HUMAN, LEVELS, Record, split_moves
from gourdian.model.rules_draft import RulesDraft
from gourdian.model.standard_fit import FITTING_SECONDS, company_called
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.strategy import Strategy
from gourdian.model.svg import drawing_environment
from gourdian.model.variant import Rules, Variant

__all__ = [
    "FIRST_TRAINING_DEAL",
    "FITTING_SECONDS",
    "HUMAN",
    "LEVELS",
    "Blank",
    "Data",
    "Record",
    "Rules",
    "RulesDraft",
    "Strategy",
    "Variant",
    "cache_folder",
    "can_learn",
    "company_called",
    "drawing_environment",
    "is_fitted",
    "moves_are_known",
    "price_of",
    "seen_by",
    "sentences",
    "split_moves",
    "variant_of",
]
