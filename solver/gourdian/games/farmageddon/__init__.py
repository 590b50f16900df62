"""Farmageddon. Its rules files, position files, move texts and plain words."""

from gourdian.games.farmageddon.narration import goods_in_words
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import (
    CROPS,
    FARMERS,
    MAX_PLAYERS,
    SPACES,
    Back,
    Card,
    Cards,
    listing,
    read_card,
    read_cards,
)
from gourdian.games.farmageddon.reading import MAX_MONEY
from gourdian.games.farmageddon.rules import MAX_DECK, FarmRules
from gourdian.games.farmageddon.table import Phase, Pile, Space, Table
from gourdian.games.farmageddon.variant import FarmVariant

__all__ = [
    "CROPS",
    "FARMERS",
    "MAX_DECK",
    "MAX_MONEY",
    "MAX_PLAYERS",
    "SPACES",
    "Back",
    "Card",
    "Cards",
    "FarmRules",
    "FarmVariant",
    "Phase",
    "Pile",
    "Space",
    "Table",
    "goods_in_words",
    "listing",
    "read_card",
    "read_cards",
    "unpack",
]
