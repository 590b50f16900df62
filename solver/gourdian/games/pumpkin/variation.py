"""Changing one key of the rules."""

from collections.abc import Sequence
from typing import Any

from gourdian.games.pumpkin.faces import SCORING_KEYS
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.variant import with_key


def overlay_with(rules: PumpkinRules, key: Sequence[str], value: object) -> dict[str, object]:
    """In a rules file one scoring key replaces a card's whole ability, so the rest of it is written out."""
    overlay: dict[str, Any] = rules.overlay()
    if len(key) != 3 or key[0] != "cards":
        return with_key(overlay, key, value)
    card, fact = rules.read_card(key[1]), key[2]
    face = overlay.get("cards", {}).get(CARD_KEYS[card], {})
    if fact in SCORING_KEYS:
        face |= rules.cards[card].ability.as_keys()
    if fact == "where" and face.get("include_self") == (face.get("where") in ("group", "patch")):
        del face["include_self"]  # it was the old region's default, and follows the new one's
    return with_key(overlay, ("cards", CARD_KEYS[card]), face | {fact: value})
