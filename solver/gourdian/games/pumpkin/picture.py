"""A table as an SVG picture, made from its data."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from gourdian.errors import counted
from gourdian.games.pumpkin.bed import Bed
from gourdian.games.pumpkin.narration import crow_called, heading, what_is_due
from gourdian.games.pumpkin.pieces import Crow
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.presenter import Data
from gourdian.model.svg import note_lines, render, turns_in_words

_TEMPLATES = "games/pumpkin/templates"


def table_svg(
    table: Data, rules: PumpkinRules, turns: Sequence[Sequence[Data]], lit: Collection[str], tappable: bool
) -> str:
    return _picture("table", table, rules, turns, lit, tappable)


def patch_svg(table: Data, rules: PumpkinRules, turn: Sequence[Data]) -> str:
    """A picture of the patch alone, without the hands and the piles."""
    return _picture("bed", table, rules, [turn], (), False)


def _picture(
    template: str,
    table: Data,
    rules: PumpkinRules,
    turns: Sequence[Sequence[Data]],
    lit: Collection[str],
    tappable: bool,
) -> str:
    plots = {plot["cell"]: plot for plot in table["plots"]}
    used = {cell for turn in turns for effect in turn for cell in _cells_of(effect)}
    if not tappable:  # whose cells must not move when the turns change
        used |= {cell for turn in turns for effect in turn for cell in effect.get("counted", [])}
    used |= {key.removeprefix("cell:") for key in lit if key.startswith("cell:")}
    cell_in_words = partial(_cell_in_words, plots, rules)
    discards, notes, due = _discards(table), list(_notes(table)), what_is_due(table)
    legend = _legend(turns[0] if turns else [])
    description = [f"{cell_in_words(cell)}." for cell in plots] + list(_cards_in_words(table))
    return render(
        f"{_TEMPLATES}/{template}.svg.jinja",
        table=table,
        plots=plots,
        bed=Bed(plots.keys(), tappable, used),
        turns=turns[:2],
        hand_uses=list(_hand_uses(table, turns[:2])),
        lit=lit,
        tappable=tappable,
        title=heading(table),
        status=_status(table),
        description=" ".join(filter(None, [*description, discards, *notes, due, *turns_in_words(turns)])),
        # A page has little room under the table, and its own ways to say the rest.
        notes=note_lines(*notes) if tappable else note_lines(legend, discards, *notes, due),
        cell_in_words=cell_in_words,
        card_in_words=partial(_card_in_words, rules),
    )


def piece_svg(name: int | str | None, rules: PumpkinRules) -> str:
    is_crow = str(name).upper() in Crow.__members__
    is_card = not is_crow and name != "scarecrow"
    title = _card_in_words(rules, name) if is_card else crow_called(str(name)) if is_crow else "the scarecrow"
    return render(f"{_TEMPLATES}/piece.svg.jinja", name=name, title=title, is_card=is_card)


def _cells_of(effect: Data) -> list[str]:
    return [effect[key] for key in ("cell", "from", "to") if effect.get(key)]


def _hand_uses(table: Data, turns: Sequence[Sequence[Data]]) -> Iterator[tuple[int, int, str]]:
    """For each card that leaves the mover's hand: the turn, its place in the hand, and the kind of effect."""
    for turn, effects in enumerate(turns):
        hand = list(table["hands"][table["seat"] - 1])
        for effect in (effect for effect in effects if effect["seat"] == table["seat"]):
            for card in [effect["card"]] if effect.get("source") == "hand" else effect.get("cards", []):
                if card in hand:  # one that is drawn later in the turn is not in the picture
                    yield turn, hand.index(card), effect["kind"]
                    hand[hand.index(card)] = None


def _status(table: Data) -> str:
    if table["phase"] == "over":
        return "The game is over"
    if len(table["hands"]) > 1:
        return f"Seat {table['seat']} to move"
    return " and ".join(map(crow_called, table["crows"]))


def _legend(effects: Sequence[Data]) -> str:
    """A legend for the marks that do not explain themselves."""
    counts = any(effect.get("counted") for effect in effects)
    flies = any(effect["kind"] == "crow" and effect["from"] != effect["to"] for effect in effects)
    return " ".join(["A seed marks what scores."] * counts + ["Thin arrows are crows."] * flies)


def _discards(table: Data) -> str:
    pile = Counter(card or "unknown" for card in table["discard"])
    cards = (
        f"{card}\N{NO-BREAK SPACE}(\N{MULTIPLICATION SIGN}{n})" if n > 1 else str(card)
        for card, n in pile.items()
    )
    return f"Discarded: {', '.join(cards)}." if pile else ""


def _notes(table: Data) -> Iterator[str]:
    perched = {plot["crow"] for plot in table["plots"]}
    yield from (f"{crow_called(crow)} is off the table." for crow in table["crows"] if crow not in perched)
    if table["refresh_used"]:
        yield "Complete Refresh has been used."


def _card_in_words(rules: PumpkinRules, card: int | str | None) -> str:
    return "an unseen card" if card is None else rules.called(rules.read_card(card))


def _cell_in_words(plots: dict[str, Data], rules: PumpkinRules, cell: str) -> str:
    if not (plot := plots.get(cell)):
        return f"{cell}: empty"
    parts = [_card_in_words(rules, plot["card"]), *["under the scarecrow"] * plot["scarecrow"]]
    if plot["blocked"]:
        parts.append(f"under {crow_called(plot['crow'])}" if plot["crow"] else "blocked by Greedy")
    return f"{cell}: {', '.join(parts)}"


def _cards_in_words(table: Data) -> Iterator[str]:
    for seat, (hand, score) in enumerate(zip(table["hands"], table["scores"], strict=True), 1):
        cards = ", ".join(str(card or "an unseen card") for card in hand) or "nothing"
        yield f"Seat {seat} has {counted(score, 'seed')} and holds {cards}."
    yield f"Compost, from the top: {', '.join(map(str, table['compost'])) or 'nothing'}."
    yield f"The deck has {counted(table['deck_left'], 'card')}."
