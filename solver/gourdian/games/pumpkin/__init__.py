"""Pumpkin Patch. Front ends get what it takes to ask for a table or a deck, and to describe one."""

from gourdian.games.pumpkin.data import cards_not_seen
from gourdian.games.pumpkin.face_sentences import describe_card, describe_recycling
from gourdian.games.pumpkin.narration import crow_called, heading, what_is_due
from gourdian.games.pumpkin.picture import patch_svg
from gourdian.games.pumpkin.pieces import CARD_KEYS, FULL_COMPOST, GOURDS, HAND_SIZE, NUMBERS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.rules_draft import COUNTS_ARE_PRINTED, ONLY_SCORING, PumpkinDraft
from gourdian.games.pumpkin.rules_file import MAX_CARDS, MAX_SCORE
from gourdian.games.pumpkin.samples import sample_plays
from gourdian.games.pumpkin.table import rows_of_cells
from gourdian.games.pumpkin.typed_patch import TypedPatch
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.games.pumpkin.wordings import RECYCLES, WORDINGS, Wording

__all__ = [
    "CARD_KEYS",
    "COUNTS_ARE_PRINTED",
    "FULL_COMPOST",
    "GOURDS",
    "HAND_SIZE",
    "MAX_CARDS",
    "MAX_SCORE",
    "NUMBERS",
    "ONLY_SCORING",
    "RECYCLES",
    "WORDINGS",
    "PumpkinDraft",
    "PumpkinRules",
    "PumpkinVariant",
    "TypedPatch",
    "Wording",
    "cards_not_seen",
    "crow_called",
    "describe_card",
    "describe_recycling",
    "heading",
    "patch_svg",
    "rows_of_cells",
    "sample_plays",
    "what_is_due",
]
