"""One card played on a sample patch, so that an owner can hold its score against the real card."""

from gourdian.errors import PositionError, RulesError
from gourdian.formats.document import Section
from gourdian.games.pumpkin.pieces import CARD_KEYS, GOURDS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.rules_file import read_rules
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.state import Move, State

# Each region, and each kind of plot in it, has its own count here as far as a small patch allows.
_PATCH = """
2   3   1   .
4   {}   3   5
1A  2   4H  .
"""
_COPIES = (20, 12, 12, 8, 6, 6, 4, 1, 1, 1)  # enough for that patch, whatever the owner's deck


def example_play(rules: PumpkinRules, card: int) -> tuple[State, Move]:
    """`card` is no Seedling."""
    cards: dict[str, dict[str, object]] = {
        key: {"name": rules.cards[number].name, "copies": copies, **rules.cards[number].ability.as_keys()}
        for (number, key), copies in zip(CARD_KEYS.items(), _COPIES, strict=True)
    }
    for gourd in GOURDS:
        cards[CARD_KEYS[gourd]]["recycles"] = "any"
    keys = {
        "crows": "aggressive hungry",
        "patch": _PATCH.format(min(*rules.cards[card].recycles, 7) if card in GOURDS else card - 1),
        "bottoms": {"e4": 3},
        "hand": [CARD_KEYS[card], 1, 1],
        "score": 0,
        "compost": [],
        "discard": [],
    }
    position = Section(keys, "the example", PositionError)
    state = State(
        *PumpkinVariant.read_position(
            position, read_rules(Section({"cards": cards}, "the example", RulesError))
        )
    )
    return state, state.parse_move(f"play {CARD_KEYS[card]} e5")
