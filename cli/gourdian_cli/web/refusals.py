"""Why taps make no move. This guesses which move was meant, and the library gives the reason."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gourdian import IllegalMoveError
from gourdian.session import HandShownError
from gourdian_cli.web.rendering import Fields, sentence
from gourdian_cli.web.setups import CROP_WORDS
from gourdian_cli.web.spot import Mode, Spot


def why_not(spot: Spot, taps: Sequence[str]) -> str:
    """Nothing, if the taps look like no move at all. `end` stands for the button that ends a turn."""
    table = spot.rehearse()[0].to_dict()
    words = [word for tap in taps for word in tap.replace("card:", "hand:").split(":")]
    meant = _pumpkin_moves(table, words) if table["game"] == "pumpkin" else _farm_moves(table, words)
    reason = "; ".join(dict.fromkeys(filter(None, (_refusal(spot, move) for move in meant))))
    if reason and len(taps) == 1 and words[0] in ("hand", "compost"):
        reason = f"that card cannot be played: {reason}"
    return reason and sentence(reason)


def _refusal(spot: Spot, move: str) -> str:
    """It is rehearsed as a correction, which unlike a move that is tried may be another seat's."""
    try:
        with suppress(HandShownError):
            replace(spot, mode=Mode.CORRECT, line=(*spot.line, move)).rehearse()
    except IllegalMoveError as fault:
        return str(fault).split(" is not legal: ", 1)[-1]
    return ""


def _pumpkin_moves(table: Fields, words: Sequence[str]) -> list[str]:
    match table["phase"], *words:
        case "play", "hand", card, "cell", cell:
            return [f"play {card} {cell}"]
        case "play", "hand", card:
            return [f"play {card} {_likeliest_cell(table, card)}"]
        case "play", "compost", "cell", cell:
            return [f"compost {cell}"]
        case "play", "compost":
            return [f"compost {_likeliest_cell(table, str(next(iter(table['compost']), '')))}"]
        case "scarecrow", "cell", cell:
            return [f"scarecrow {cell}"]
        case "move", "cell", source, "cell", target:
            return [f"move {source} {target}"]
        case _:
            return []


def _likeliest_cell(table: Fields, card: str) -> str:
    """One with the number below the card's, or else one that is free."""
    below = int(card) - 1 if card.isdecimal() else 0
    return str(min(table["plots"], key=lambda plot: (plot["number"] != below, plot["blocked"]))["cell"])


def _farm_moves(table: Fields, words: Sequence[str]) -> list[str]:
    crops = {space["space"]: space["crop"] for space in table["spaces"]}

    def use(card: str, space: str) -> str:
        verb = "" if card not in CROP_WORDS else "compost" if crops.get(space) else "plant"
        return f"{verb} {card} {space}"

    match words:
        case ["end" as move] | ["hand", "dust-bowl" | "rotation" as move, *_]:
            return [move]
        case ["hand", "futures", "seat", seat]:
            return [f"futures {seat}"]
        case ["hand", "futures", *_]:
            return [f"futures {table['seat'] % len(table['players']) + 1}"]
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
