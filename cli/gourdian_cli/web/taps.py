"""The moves that the session offers, as the places to tap for each. It knows how a move is written, and
nothing about which are legal. Places have the keys of the library's drawing; `card:` is one on a keypad."""

from collections.abc import Sequence
from dataclasses import dataclass

from gourdian_cli.web.rendering import Fields

_LABELS = {
    "no-scarecrow": "No scarecrow",
    "keep": "Keep the hand",
    "refresh": "Complete Refresh",
    "stop": "Stop here",
    "buy": "Buy a Farmer card",
    "end": "End the turn",
    "take ? crop": "Took a crop card",
    "take ? farmer": "Took a Farmer card",
    "dust-bowl": "Play Dust Bowl",
    "rotation": "Play Crop Rotation",
}


@dataclass(frozen=True)
class Choice:
    text: str
    taps: tuple[str, ...] = ()
    label: str = ""  # of a button that makes the move, shown after the taps; with none, the last tap makes it


def choices(table: Fields, texts: Sequence[str]) -> list[Choice]:
    """Offers are left out, since they have a form of their own."""
    if table["game"] == "pumpkin":
        crows = {text.split()[1] for text in texts if text.startswith("crow ")}
        return [_pumpkin_choice(table, text, len(crows) > 1) for text in texts]
    return [_farm_choice(table, text) for text in texts if not text.startswith("offer ")]


def keypad(offered: Sequence[Choice]) -> list[str]:
    """The cards that must be tapped but are not on the board."""
    taps = (tap for choice in offered for tap in choice.taps)
    return list(dict.fromkeys(tap.removeprefix("card:") for tap in taps if tap.startswith("card:")))


def _pumpkin_choice(table: Fields, text: str, either_crow: bool) -> Choice:
    match text.split():
        case ["play", card, cell]:
            return Choice(text, (_card(table, card), f"cell:{cell}"))
        case ["compost", cell]:
            return Choice(text, ("compost", f"cell:{cell}"))
        case ["move" | "scarecrow", *cells]:
            return Choice(text, tuple(f"cell:{cell}" for cell in cells))
        case ["crow", letter, cell]:
            perch = [
                plot["cell"] for plot in table["plots"] if plot["crow"] == letter.lower() and either_crow
            ]
            return Choice(text, tuple(f"cell:{one}" for one in (*perch, cell)))
        case ["draw", card]:
            return Choice(text, (f"card:{card}",))
        case _:
            return _button(text)


def _farm_choice(table: Fields, text: str) -> Choice:
    match text.split():
        case ["harvest", space]:
            return Choice(text, (f"space:{space}",), f"Harvest space {space}")
        case ["compost", "loose", space]:
            return Choice(text, ("loose", f"space:{space}"))
        case ["plant" | "compost", card, space]:
            return Choice(text, (_card(table, card), f"space:{space}"))
        case ["draw" | "take", card]:
            return Choice(text, (f"card:{card}",))
        case ["discard", card]:
            return Choice(text, (_card(table, card),), "Discard it")
        case ["futures", seat]:
            return Choice(text, (_card(table, "futures"), f"seat:{seat}"))
        case ["dust-bowl" | "rotation" as card]:
            return Choice(text, (_card(table, card),), _LABELS[card])
        case [card, space]:
            return Choice(text, (_card(table, card), f"space:{space}"))
        case _:
            return _button(text)


def _card(table: Fields, card: str) -> str:
    hand = table["hands"][table["seat"] - 1]
    return f"card:{card}" if None in hand else f"hand:{card}"


def _button(text: str) -> Choice:
    return Choice(text, label=_LABELS.get(text, text.capitalize()))
