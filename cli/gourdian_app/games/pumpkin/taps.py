"""Pumpkin Patch's moves as taps, what to tap next, and why other taps make no move."""

from collections.abc import Sequence

from gourdian.errors import counted
from gourdian.model import Data
from gourdian_app.games.interface import Choice, Situation, refusal_of

_LABELS = {
    "no-scarecrow": "No scarecrow",
    "keep": "Keep the hand",
    "refresh": "Complete Refresh",
    "stop": "Stop, and end the game",
    "pass": "Pass, and discard the hand",
}
_PROMPTS = {
    "play": "Tap a card, then a lit place.",
    "move": "Tap a plot to move, then its new cell.",
    "scarecrow": "Tap a plot to keep crows off it, for its number in seeds, or go without.",
    "crow": "Tap where the crow lands.",
    "discard": "Keep the hand, or discard.",
}


def choices(situation: Situation) -> list[Choice]:
    crows = {text.split()[1] for text in situation.moves if text.startswith("crow ")}
    return [_choice(situation, text, either_crow=len(crows) > 1) for text in situation.moves]


def _choice(situation: Situation, text: str, *, either_crow: bool) -> Choice:
    match text.split():
        case ["play", card, cell]:
            return Choice(text, (situation.place_of(card), f"cell:{cell}"))
        case ["compost", cell]:
            return Choice(text, ("compost", f"cell:{cell}"))
        case ["move", source, target]:
            return Choice(text, (f"cell:{source}", f"cell:{target}"))
        case ["scarecrow", cell]:
            return Choice(text, (f"cell:{cell}",), _priced("Scarecrow here", situation, text))
        case ["crow", letter, cell]:
            plots = situation.table["plots"] if either_crow else []
            perch = [plot["cell"] for plot in plots if plot["crow"] == letter.lower()]
            return Choice(text, tuple(f"cell:{one}" for one in (*perch, cell)))
        case ["draw", card]:
            return Choice(text, (f"card:{card}",))
        case _:
            return Choice(text, label=_priced(_LABELS.get(text, text.capitalize()), situation, text))


def _priced(label: str, situation: Situation, move: str) -> str:
    """A crow's fine is told apart from the move's own price."""
    effects = situation.effects(move)
    fine = -sum(effect["seeds"] for effect in effects if effect["kind"] == "crow")
    price = -sum(effect.get("seeds", 0) for effect in effects) - fine
    costs = [f"pay {counted(price, 'seed')}"] * bool(price) + [f"Hungry fines {fine}"] * bool(fine)
    return f"{label}: {', '.join(costs)}" if costs else label


def prompt(situation: Situation, offered: Sequence[Choice]) -> str:
    table = situation.table
    if table["phase"] == "play" and not situation.is_own:
        return "Tap what they played, then where."
    if table["phase"] == "play" and not any(choice.taps for choice in offered):
        return "No card can be played."
    if table["phase"] == "crow" and any(len(choice.taps) > 1 for choice in offered):
        return "Tap a crow, then where it lands."
    if table["phase"] == "crow" and table["crow_to_move"]:
        return f"Tap where {table['crow_to_move'].title()} lands."
    return _PROMPTS.get(table["phase"], "")


def why_not(situation: Situation, taps: Sequence[str]) -> str:
    table = situation.table
    words = [word for tap in taps for word in tap.replace("card:", "hand:").split(":")]
    if words[:1] == ["hand"] and table["phase"] == "discard":
        return "To discard it, use a button under the board"
    reason = refusal_of(situation, _meant(situation, words))
    is_a_card = len(taps) == 1 and words[0] in ("hand", "compost")
    return f"That card cannot be played: {reason[:1].lower()}{reason[1:]}" if reason and is_a_card else reason


def _meant(situation: Situation, words: Sequence[str]) -> list[str]:
    table = situation.table
    match table["phase"], *words:
        case "play", "hand", card, "cell", cell:
            return [f"play {card} {cell}"]
        case "play", "hand", card:
            return [f"play {card} {_likeliest_cell(table, card)}"]
        case "play", "compost", "cell", cell:
            return [f"compost {cell}"]
        case "play", "compost":
            return [f"compost {_likeliest_cell(table, str(next(iter(table['compost']), '')))}"]
        case "scarecrow", *_, "cell", cell:
            return [f"scarecrow {cell}"]
        case "move", "cell", source, "cell", target:
            return [f"move {source} {target}"]
        case "crow", *_, "cell", cell:
            return [f"crow {move.split()[1]} {cell}" for move in situation.moves[:1]]
        case _:
            return []


def _likeliest_cell(table: Data, card: str) -> str:
    """One with the number below the card's, or else one that is free."""
    below = int(card) - 1 if card.isdecimal() else 0
    return str(min(table["plots"], key=lambda plot: (plot["number"] != below, plot["blocked"]))["cell"])
