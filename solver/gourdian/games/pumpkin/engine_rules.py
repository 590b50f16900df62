"""The rules as the engine's structs `Rules` and `Card` hold them."""

import sys

from gourdian.games.pumpkin.faces import ABILITIES, MEASURES, REGIONS, Ability
from gourdian.games.pumpkin.pieces import CARDS, FULL_COMPOST, NUMBERS, UNKNOWN, CrowPair
from gourdian.games.pumpkin.rules import Card, PumpkinRules
from gourdian_ext.enums.pumpkin import Detail

_FORBIDDEN = -1
_UNLIMITED = 2**31 - 1


def engine_rules(rules: PumpkinRules, crows: CrowPair, players: int) -> dict[str, object]:
    cards = [Card("?", 0, Ability()), *(rules.cards[card] for card in CARDS)]
    copied = max(_detail(card.ability) for card in cards if card.copies)
    return {
        "cards": [_engine_card(card, copied) for card in cards],
        "compost": [UNKNOWN, *reversed(FULL_COMPOST)],
        "players": players,
        "crows": list(crows),
        "has_direction": rules.has_direction,
        "hungry_highest": rules.hungry_highest,
        "scarecrow": rules.scarecrow,
        "refresh_price": _FORBIDDEN if rules.refresh is None else rules.refresh,
        "discard_price": _FORBIDDEN if rules.extra_discard is None else rules.extra_discard,
        "gourds_leave": rules.gourds_leave,
        "turn_limit": rules.turn_limit if rules.has_turn_limit else 0,
    }


def _engine_card(card: Card, copied: Detail) -> dict[str, int]:
    """`copied` is the most that any card in the game can depend on."""
    face = card.ability
    crows = face.chooses_plots and face.which == "crow"
    in_proportion = face.each >= 0 and face.per == 1 and face.most is None
    counts_by_number = (
        face.kind in ("count", "sequence", "move") and face.measure == "plots" and not (crows or face.empty)
    )
    return {
        "copies": card.copies,
        "ability": ABILITIES.index(face.kind),
        "base": face.base,
        "each": face.each,
        "per": face.per,
        "most": _UNLIMITED if face.most is None else face.most,
        "measure": MEASURES.index(face.measure),
        "where": REGIONS.index(face.where),
        "numbers": sum(1 << number for number in face.numbers),
        "number_bytes": int.from_bytes([255 * (number in face.numbers) for number in NUMBERS], sys.byteorder),
        "crows": crows,
        "empty": face.empty,
        "include_self": face.include_self,
        "recycles": sum(1 << number for number in card.recycles),
        "plain": in_proportion and counts_by_number,
        "detail": copied if face.kind == "copy" else _detail(face),
    }


def _detail(face: Ability) -> Detail:
    """What the face's own choice and measure can depend on. The exact solver's keys rest on this."""
    if not face.each:
        return Detail.NO_SHAPE
    if face.where not in ("adjacent", "apart", "group", "patch"):
        return Detail.CELLS
    if face.where == "patch" and face.measure not in ("groups", "largest_group"):
        return Detail.NO_SHAPE
    return Detail.LINKS
