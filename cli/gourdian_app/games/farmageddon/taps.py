"""Farmageddon's moves as taps, what to tap next, and why other taps make no move."""

from collections.abc import Sequence

from gourdian.games.farmageddon import CROPS, what_is_due
from gourdian_app.games.interface import Choice, Situation, refusal_of

CROP_WORDS = tuple(crop.word for crop in CROPS)

_LABELS = {
    "buy": "Buy a Farmer card",
    "end": "End the turn",
    "take ? crop": "Took a crop card",
    "take ? farmer": "Took a Farmer card",
    "dust-bowl": "Play Dust Bowl",
    "rotation": "Play Crop Rotation",
}
_PROMPTS = {
    "play": "Tap a card, or a ripe crop.",
    "take": "Which card is taken?",
    "close": "Buy, discard or end the turn.",
}


def choices(situation: Situation) -> list[Choice]:
    """Offers are left out, since they have a form of their own."""
    return [_choice(situation, text) for text in situation.moves if not text.startswith("offer ")]


def _choice(situation: Situation, text: str) -> Choice:
    place_of = situation.place_of
    match text.split():
        case ["harvest", space]:
            return Choice(text, (f"space:{space}",), _priced(f"Harvest space {space}", situation, text))
        case ["compost", "loose", space]:
            return Choice(text, ("loose", f"space:{space}"))
        case ["plant" | "compost", card, space]:
            return Choice(text, (place_of(card), f"space:{space}"))
        case ["draw" | "take", card]:
            return Choice(text, (f"card:{card}",))
        case ["discard", card]:
            return Choice(text, (place_of(card),), "Discard it")
        case ["futures", seat]:
            return Choice(text, (place_of("futures"), f"seat:{seat}"))
        case ["dust-bowl" | "rotation" as card]:
            return Choice(text, (place_of(card),), _LABELS[card])
        case ["subsidizer" as card, space]:
            return Choice(text, (place_of(card), f"space:{space}"), _priced("Buy the crop", situation, text))
        case [card, space]:
            return Choice(text, (place_of(card), f"space:{space}"))
        case ["buy"]:
            return Choice(text, label=_priced(_LABELS[text], situation, text))
        case _:
            return Choice(text, label=_LABELS.get(text, text.capitalize()))


def _priced(label: str, situation: Situation, move: str) -> str:
    money = sum(effect["money"][situation.view.viewer] for effect in situation.effects(move)[:1])
    return f"{label} for ${abs(money)}" if money else label


def prompt(situation: Situation, offered: Sequence[Choice]) -> str:
    table = situation.table
    if table["offer"]:
        return what_is_due(table)
    if table["phase"] != "play":
        return _PROMPTS.get(table["phase"], "")
    if not situation.is_own:
        return "Tap what they played, then where."
    if not any(choice.taps for choice in offered):
        return "Buy, or end the turn."
    if not any(choice.text.startswith(("end", "discard")) for choice in offered):
        return "Tap a card. You must still compost."
    return _PROMPTS["play"]


def why_not(situation: Situation, taps: Sequence[str]) -> str:
    """A dimmed button's tap is its move's first word."""
    words = [word for tap in taps for word in tap.replace("card:", "hand:").split(":")]
    if words[:1] == ["held"] and situation.table["phase"] == "take":
        return "To take it, tap its picture under the board"
    reason = refusal_of(situation, _meant(situation, words))
    is_a_card = len(taps) == 1 and words[0] == "hand"
    return f"That card cannot be played: {reason[:1].lower()}{reason[1:]}" if reason and is_a_card else reason


def _meant(situation: Situation, words: Sequence[str]) -> list[str]:
    table = situation.table
    crops = {space["space"]: space["crop"] for space in table["spaces"]}
    next_seat = table["seat"] % len(table["players"]) + 1

    def use(card: str, space: str) -> str:
        verb = "" if card not in CROP_WORDS else "compost" if crops.get(space) else "plant"
        return f"{verb} {card} {space}"

    match words:
        case ["end" | "accept" as move] | ["hand", "dust-bowl" | "rotation" as move, *_]:
            return [move]
        case ["offer"]:
            return [f"offer {next_seat} nothing for $1"]
        case ["hand", "futures", "seat", seat]:
            return [f"futures {seat}"]
        case ["hand", "futures", *_]:
            return [f"futures {next_seat}"]
        case ["hand", card, "space", space]:
            return [use(card, space)]
        case ["hand", card]:
            return [use(card, space) for space in crops]
        case ["loose", "space", space]:
            return [f"compost loose {space}"]
        case ["space", space] if crops.get(space):
            return [f"harvest {space}"]
        case _:
            return []
