"""Farmageddon's moves as taps, what to tap next, and why other taps make no move."""

from collections.abc import Sequence

from gourdian.games.farmageddon import CROPS, what_is_due
from gourdian_app.games.interface import Choice, Situation, refusal_of, signed, words_of

CROP_WORDS = tuple(crop.word for crop in CROPS)

_LABELS = {
    "buy": "Buy a Farmer card",
    "end": "End the turn",
    "take ? crop": "Took a crop card",
    "take ? farmer": "Took a Farmer card",
    "dust-bowl": "Play Dust Bowl",
    "rotation": "Play Crop Rotation",
}
_DEEDS = {"thresher": "Destroy", "manure": "Block", "worms": "Halve", "bumper": "Boost"}


def choices(situation: Situation) -> list[Choice]:
    """Offers are left out, since they have a form of their own."""
    return [_choice(situation, text) for text in situation.moves if not text.startswith("offer ")]


def _choice(situation: Situation, text: str) -> Choice:
    place_of = situation.place_of
    match text.split():
        case ["harvest", space]:
            return _priced(situation, text, (f"space:{space}",), f"Harvest space {space}")
        case ["compost", "loose", space]:
            return Choice(text, ("loose", f"space:{space}"))
        case [("plant" | "compost") as use, card, space]:
            return Choice(text, (place_of(card), f"space:{space}"), figure=use.title())
        case ["take", card] if situation.is_own:
            return Choice(text, (f"held:{situation.effects(text)[0]['from']}:{card}",))
        case ["draw" | "take", card]:
            return Choice(text, (f"card:{card}",))
        case ["discard", card]:
            return Choice(text, (place_of(card),), "Discard it")
        case ["futures", seat]:
            return Choice(text, (place_of("futures"), f"seat:{seat}"), figure="Look")
        case ["dust-bowl" | "rotation" as card]:
            return Choice(text, (place_of(card),), _LABELS[card])
        case ["subsidizer" as card, space]:
            return _priced(situation, text, (place_of(card), f"space:{space}"), "Buy the crop")
        case [card, space]:
            return Choice(text, (place_of(card), f"space:{space}"), figure=_DEEDS[card])
        case ["buy"]:
            return _priced(situation, text, (), _LABELS[text])
        case _:
            return Choice(text, label=_LABELS.get(text, text.capitalize()))


def _priced(situation: Situation, move: str, taps: tuple[str, ...], label: str) -> Choice:
    money = situation.gain(move)
    return Choice(move, taps, f"{label} for ${abs(money)}" if money else label, signed(money, "$"))


def prompt(situation: Situation, offered: Sequence[Choice]) -> str:
    table, kinds = situation.table, {move.split()[0] for move in situation.moves}
    if table["offer"]:
        return what_is_due(table)
    if table["phase"] == "take":
        return "Tap one of their cards to take it." if situation.is_own else "Tap the card that they took."
    if table["phase"] == "close":
        if "end" not in kinds:
            return "Tap a card to discard, down to the limit."
        return "Buy again, or end the turn." if "buy" in kinds else "You can buy no more. End the turn."
    if not situation.is_own:
        return "Tap what they played, then where."
    if not any(choice.taps for choice in offered):
        return "Buy, or end the turn." if "buy" in kinds else "You have nothing to play. End the turn."
    if "harvest" in kinds:
        return "Tap a card, or your ripe crop."
    if "end" in kinds:
        return "Tap a card, or end the turn."
    if "discard" in kinds:
        return "Play on, or discard down to the limit."
    return "Tap a card. You must still compost." if "compost" in kinds else "Plant a crop, then compost it."


def why_not(situation: Situation, taps: Sequence[str]) -> str:
    """A dimmed button's tap is its move's first word."""
    words = words_of(taps)
    if situation.table["phase"] == "take" and not situation.is_own:
        return "Tap the card that they took among those under the board"
    return refusal_of(situation, _meant(situation, words), is_of_a_card=len(taps) == 1 and words[0] == "hand")


def _meant(situation: Situation, words: Sequence[str]) -> list[str]:
    table = situation.table
    crops = {space["space"]: space["crop"] for space in table["spaces"]}
    next_seat = table["seat"] % len(table["players"]) + 1

    def use(card: str, space: str) -> str:
        if card == "?" or (card in CROP_WORDS and crops.get(space)):
            return f"compost {card} {space}"
        return f"plant {card} {space}" if card in CROP_WORDS else f"{card} {space}"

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
