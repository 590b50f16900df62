"""Pumpkin Patch's moves as taps, what to tap next, and why other taps make no move."""

from collections.abc import Iterator, Sequence

from gourdian.errors import counted
from gourdian.model import Data
from gourdian_app.games.interface import Choice, Situation, refusal_of, signed, words_of
from gourdian_app.games.pumpkin.wording import the

_LABELS = {
    "no-scarecrow": "No scarecrow",
    "keep": "Keep the hand",
    "refresh": "Complete Refresh",
    "stop": "Stop, and end the game",
    "pass": "Pass, and discard the hand",
}
_PROMPTS = {
    "play": "Tap a card, then a lit place.",
    "move": "Tap a plot, then where it moves to.",
    "scarecrow": "Place the scarecrow, or go without.",
    "crow": "Tap where your crow lands.",
    "discard": "Tap a card to discard, or keep all.",
}
_PROMPTS_FOR_ANOTHER_SEAT = {
    "play": "Tap what they played, then where.",
    "crow": "Tap where their crow landed.",
    "discard": "Tap what they discarded, if anything.",
}


def choices(situation: Situation) -> list[Choice]:
    crows = {text.split()[1] for text in situation.moves if text.startswith("crow ")}
    # Of the discards, the smallest come first.
    moves = sorted(situation.moves, key=lambda text: text.count(" ") * text.startswith("discard"))
    return [one for text in moves for one in _ways(situation, text, either_crow=len(crows) > 1)]


def _ways(situation: Situation, text: str, *, either_crow: bool) -> Iterator[Choice]:
    """A discard is offered after a tap on any one of its cards."""
    plots = {plot["cell"]: plot for plot in situation.table["plots"]}

    def scoring(first: str, cell: str, label: str = "") -> Choice:
        return Choice(text, (first, f"cell:{cell}"), label, signed(situation.gain(text)))

    match text.split():
        case ["play", "8", cell]:
            yield scoring(situation.place_of("8"), cell, "Play the 8, and end the game")
        case ["play", card, cell]:
            yield scoring(situation.place_of(card), cell)
        case ["compost", cell]:
            yield scoring("compost", cell)
        case ["move", source, target]:
            yield scoring(f"cell:{source}", target)
        case ["scarecrow", cell]:
            label = _priced("Scarecrow here", situation, text)
            yield Choice(text, (f"cell:{cell}",), label, signed(-plots[cell]["number"]))
        case ["crow", letter, cell]:
            perch = [name for name, plot in plots.items() if either_crow and plot["crow"] == letter.lower()]
            yield Choice(text, tuple(f"cell:{one}" for one in (*perch, cell)))
        case ["discard", *cards]:
            label = _priced(f"Discard {' and '.join(map(the, cards))}", situation, text)
            yield from (Choice(text, (situation.place_of(card),), label) for card in dict.fromkeys(cards))
        case ["draw", card]:
            yield Choice(text, (f"card:{card}",))
        case _:
            yield Choice(text, label=_priced(_LABELS[text.split()[0]], situation, text))


def _priced(label: str, situation: Situation, move: str) -> str:
    """A crow's fine is told apart from the move's own price."""
    effects = situation.effects(move)
    fine = -sum(effect["seeds"] for effect in effects if effect["kind"] == "crow")
    price = -sum(effect.get("seeds", 0) for effect in effects) - fine
    costs = [f"pay {counted(price, 'seed')}"] * bool(price) + [f"Hungry fines {fine}"] * bool(fine)
    return f"{label}: {', '.join(costs)}" if costs else label


def prompt(situation: Situation, offered: Sequence[Choice]) -> str:
    table = situation.table
    if table["phase"] == "play" and situation.is_own and not any(choice.taps for choice in offered):
        return "No card can be played."
    if table["phase"] == "crow" and any(len(choice.taps) > 1 for choice in offered):
        return "Tap a crow, then where it lands."
    if table["phase"] == "crow" and table["crow_to_move"]:
        return f"Tap where {table['crow_to_move'].title()} lands."
    return (_PROMPTS | ({} if situation.is_own else _PROMPTS_FOR_ANOTHER_SEAT)).get(table["phase"], "")


def why_not(situation: Situation, taps: Sequence[str]) -> str:
    words, phase = words_of(taps), situation.table["phase"]
    if words[0] in ("hand", "compost") and phase != "play":
        return "A turn has only one card, and this turn's has been played"
    is_of_a_card = len(taps) == 1 and words[0] in ("hand", "compost")
    below = int(words[-1]) - 1 if is_of_a_card and words[-1].isdecimal() else 0
    if phase == "play" and below and all(plot["number"] != below for plot in situation.table["plots"]):
        return f"That card cannot be played yet, since no plot shows a {below}"
    return refusal_of(situation, _meant(situation, words), is_of_a_card=is_of_a_card)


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
