"""What is counted in a play-out of Pumpkin Patch."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import SEEDLING, card_data, cell_places
from gourdian.games.pumpkin.table import Table
from gourdian.model.accounts import Source
from gourdian.model.explainer import POINTS, RIVALS, SUMS, Figure, PlayOut, Step

# Topics, each with a card as its subject.
PLAYED = "played"  # how often the mover plays it
NEXT_CARD = "next card"  # whether the mover plays it in the next turn
NEXT_PLAY, REPLY = "next play", "reply"  # the same on one cell, and the same for a rival

NEXT_SEEDS = Figure(SUMS, "next turn")  # what the mover's card scores then

_PAYMENTS: dict[Kind, Source] = {
    Kind.NO_SCARECROW: "crow",
    Kind.CROW: "crow",
    Kind.DISCARD: "discard",
    Kind.REFRESH: "refresh",
    Kind.PASS: "pass",
}


@cache
def points(source: Source) -> Figure:
    return Figure(POINTS, source)


def source_of(card: int) -> Source:
    return card_data(card) or 0


def count_figures(start: Table, steps: Sequence[Step]) -> PlayOut:
    """Points go to the same sources as the accountant's, but by the moves' codes, for speed."""
    figures, compost = Counter[Figure](), iter(start.compost)
    card = SEEDLING if start.played is None else start.plots[start.played].top_card
    for before, code, gains, own_turn in steps:
        action, gain = Action.of(code), gains[start.seat]
        if is_play := action.kind <= Kind.COMPOST:
            card = action.subject if action.kind == Kind.PLAY else next(compost)
        if before.mover != start.seat:
            figures[points(RIVALS)] += sum(gains)
            figures.update(_on_its_cell(REPLY, card, action) if is_play else ())
        elif action.kind <= Kind.MOVE:
            figures[points(source_of(card))] += gain
            figures[Figure(PLAYED, source_of(card))] += is_play
            figures[NEXT_SEEDS] += gain * (own_turn == 1)
            if is_play and own_turn == 1:
                figures.update([Figure(NEXT_CARD, source_of(card)), *_on_its_cell(NEXT_PLAY, card, action)])
        elif action.kind == Kind.SCARECROW:
            price = Table.of(before).plots[action.target].number
            figures[points("scarecrow")] -= price
            figures[points("crow")] += gain + price
        elif gain:
            figures[points(_PAYMENTS[action.kind])] += gain
    return {figure: count for figure, count in figures.items() if count}


def _on_its_cell(topic: str, card: int, play: Action) -> list[Figure]:
    """Nothing for a Seedling, which scores the same anywhere."""
    return [] if card == SEEDLING else [Figure(topic, source_of(card), cell_places([play.target]))]
