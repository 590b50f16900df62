"""Fitting evaluators by self-play, and sharing cards with their fits."""

from gourdian.training.deck_file import is_shared_deck
from gourdian.training.fitting import fit_in_slices
from gourdian.training.learning import Gain, learn_in_slices
from gourdian.training.sharing import share_deck, use_deck_in_slices

__all__ = [
    "Gain",
    "fit_in_slices",
    "is_shared_deck",
    "learn_in_slices",
    "share_deck",
    "use_deck_in_slices",
]
