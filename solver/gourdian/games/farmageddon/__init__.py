"""Farmageddon. Front ends get what it takes to ask for a table or a deck, and to describe one."""

from gourdian.games.farmageddon.drafts import with_cards_in_force
from gourdian.games.farmageddon.narration import heading, parts_in_words, what_is_due
from gourdian.games.farmageddon.pieces import CROPS, FARMERS, MAX_PLAYERS, SPACES, Card, read_cards
from gourdian.games.farmageddon.reading import MAX_MONEY
from gourdian.games.farmageddon.rules import MAX_DECK, FarmRules
from gourdian.games.farmageddon.rules_draft import FarmDraft
from gourdian.games.farmageddon.table import Space
from gourdian.games.farmageddon.variant import FarmVariant

__all__ = [
    "CROPS",
    "FARMERS",
    "MAX_DECK",
    "MAX_MONEY",
    "MAX_PLAYERS",
    "SPACES",
    "Card",
    "FarmDraft",
    "FarmRules",
    "FarmVariant",
    "Space",
    "heading",
    "parts_in_words",
    "read_cards",
    "what_is_due",
    "with_cards_in_force",
]
