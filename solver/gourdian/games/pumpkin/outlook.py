"""What a table holds in store for the next turn, worked out exactly."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.table import Phase, Table, joined_to
from gourdian_ext import pumpkin as compiled
from gourdian_ext.core import Timeline

_NO_PLAYS = (Kind.REFRESH, Kind.STOP, Kind.PASS)


class Placement(NamedTuple):
    seeds: int
    cell: int
    counted: tuple[int, ...]  # the cells that the card scores for


def best_place(end: Timeline, seat: int, card: int) -> Placement | None:
    """Where `card` would score most if the seat played it next, with the crows where they are."""
    table, game = Table.of(end), end.game
    assert isinstance(game, compiled.PumpkinGame)
    hands = tuple((card,) if other == seat else hand for other, hand in enumerate(table.hands))
    position = compiled.build(game, vars(replace(table, hands=hands, seat=seat, phase=Phase.PLAY)))
    placements = []
    for code in position.legal_moves():
        if (action := Action.of(code)).kind == Kind.PLAY:
            position.push(code)
            seeds = position.scores()[seat] - table.scores[seat]
            placements.append(
                Placement(seeds, action.target, compiled.counted_cells(position, action.target))
            )
            position.pop()
    return max(placements, key=lambda placement: placement.seeds, default=None)


def largest_group(table: Table, numbers: Collection[int]) -> list[int]:
    """The cells of the largest connected group of plots that show those numbers."""
    cells = [cell for cell, plot in sorted(table.plots.items()) if plot.number in numbers]
    return sorted(max((joined_to(cell, cells) for cell in cells), key=len, default=()))


def chance_of_no_play(end: Timeline) -> float:
    """The exact chance over all the draws that are due. It needs solitaire, with every discard known."""
    position, known = end.snapshot(), dict[tuple[int, ...], float]()

    def chance_after(drawn: tuple[int, ...]) -> float:
        if not position.is_chance:
            return float(any(Action.of(code).kind in _NO_PLAYS for code in position.legal_moves()))
        total = 0.0
        for code, odds in position.outcomes():
            if (cards := tuple(sorted((*drawn, code)))) not in known:
                position.push(code)
                known[cards] = chance_after(cards)
                position.pop()
            total += odds * known[cards]
        return total

    return chance_after(())
