"""Changing one key of the rules."""

from collections.abc import Callable, Sequence
from typing import Any

from gourdian.games.pumpkin.faces import SCORING_KEYS
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.variant import with_key

_USES_POWER: dict[tuple[str, ...], Callable[[Action], bool]] = {
    ("powers", "refresh"): lambda action: action.kind == Kind.REFRESH,
    ("powers", "scarecrow"): lambda action: action.kind == Kind.SCARECROW,
    ("powers", "extra_discard"): lambda action: action.kind == Kind.DISCARD and len(action.discards) > 1,
}


def power_at(key: Sequence[str], seats: int) -> Callable[[int], bool] | None:
    """Only solitaire has the powers."""
    uses = _USES_POWER.get(tuple(key))
    return None if uses is None else lambda code: seats == 1 and uses(Action.of(code))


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
