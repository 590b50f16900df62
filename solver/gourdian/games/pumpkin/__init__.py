"""Pumpkin Patch: Bad Seeds. Its rules files, position files, move texts and plain words."""

from gourdian.games.pumpkin.example import example_play
from gourdian.games.pumpkin.face_sentences import PLACES, describe_card, describe_recycling
from gourdian.games.pumpkin.faces import KINDS_OF_PLOT, MAX_SEEDS, REGIONS, SCORING_KEYS, Ability
from gourdian.games.pumpkin.narration import crow_called, heading, what_is_due
from gourdian.games.pumpkin.pieces import (
    CARD_KEYS,
    CINDERELLA,
    FULL_COMPOST,
    GOURDS,
    HAND_SIZE,
    NUMBERS,
    SEEDLING,
    card_value,
)
from gourdian.games.pumpkin.reading import MAX_SCORE
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.rules_file import MAX_CARDS
from gourdian.games.pumpkin.table import rows_of_cells
from gourdian.games.pumpkin.typed_patch import TypedPatch
from gourdian.games.pumpkin.variant import PumpkinVariant

__all__ = [
    "CARD_KEYS",
    "CINDERELLA",
    "FULL_COMPOST",
    "GOURDS",
    "HAND_SIZE",
    "KINDS_OF_PLOT",
    "MAX_CARDS",
    "MAX_SCORE",
    "MAX_SEEDS",
    "NUMBERS",
    "PLACES",
    "REGIONS",
    "SCORING_KEYS",
    "SEEDLING",
    "Ability",
    "PumpkinRules",
    "PumpkinVariant",
    "TypedPatch",
    "card_value",
    "crow_called",
    "describe_card",
    "describe_recycling",
    "example_play",
    "heading",
    "rows_of_cells",
    "what_is_due",
]
