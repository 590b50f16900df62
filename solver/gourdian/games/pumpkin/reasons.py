"""Why a turn of Pumpkin Patch is better or worse than another, in words for the mover."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from gourdian.games.pumpkin.accountant import PumpkinAccountant
from gourdian.games.pumpkin.causes import Causes, mean_seeds
from gourdian.games.pumpkin.figures import count_figures
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.outlook import chance_of_no_play
from gourdian.games.pumpkin.pieces import (
    CINDERELLA,
    GOURDS,
    CrowPair,
    cell_name,
    cell_places,
)
from gourdian.games.pumpkin.presenter import PumpkinPresenter
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.slips import slip, to_do
from gourdian.games.pumpkin.table import Table, bounding_box
from gourdian.model.explainer import (
    RIVALS,
    Comparison,
    Explainer,
    PlayOut,
    Prospect,
    Reason,
    Slip,
    Step,
)
from gourdian_ext.core import Timeline

# Far enough to end the game. Otherwise a card that is merely played later would seem to be lost.
_SOLITAIRE_HORIZON = 50


class PumpkinExplainer(Explainer):
    def __init__(self, view: Timeline, rules: PumpkinRules, crows: CrowPair) -> None:
        super().__init__(view)
        self._rules, self._crows, self._is_solitaire = rules, crows, view.game.seats == 1
        self._table, self._presenter = Table.of(view), PumpkinPresenter(rules, crows)
        accountant = PumpkinAccountant(rules, crows, view.game.seats)
        self.sources = {**accountant.cards, **accountant.others, RIVALS: "The other seats"}
        self.horizon = _SOLITAIRE_HORIZON if self._is_solitaire else 1

    def table_key(self, end: Timeline) -> Hashable:
        """A patch is the same when it is shifted or mirrored. It is the same after a quarter turn too, unless
        some face tells rows from columns."""
        table = Table.of(end)

        def on(cell: int) -> tuple[int, ...]:
            if (plot := table.plots.get(cell)) is None:
                return ()
            marks = (*table.perches, table.scarecrow, table.played)
            gourd = plot.bottom if plot.bottom in GOURDS else 0
            return (plot.number, gourd, cell in table.activated, *(cell == mark for mark in marks))

        rows = [tuple(map(on, row)) for row in bounding_box(table.plots)]
        turned = [rows] if self._rules.has_direction else [rows, list(zip(*rows, strict=True))]
        patch = min(
            tuple(row[::across] for row in grid[::down])
            for grid in turned
            for down in (1, -1)
            for across in (1, -1)
        )
        return patch, repr(
            replace(table, plots={}, perches=(None, None), scarecrow=None, played=None, activated=())
        )

    def amount(self, points: float) -> str:
        return mean_seeds(points)

    def observe(self, steps: Sequence[Step]) -> PlayOut:
        return count_figures(self._table, steps)

    def reasons(self, comparison: Comparison) -> Iterator[Reason]:
        own, other = (
            self._presenter.effects(self._view, turn.codes) for turn in (comparison.turn, comparison.other)
        )
        yield from Causes(self._rules, self._table, comparison, own, other).reasons()
        yield from self._stuck(comparison)

    def odd_move(self, codes: Sequence[int]) -> list[int] | None:
        position = self._view.snapshot()
        for code in codes:
            if Action.of(code).kind == Kind.SCARECROW:
                free = [move for move in position.legal_moves() if Action.of(move).kind == Kind.NO_SCARECROW]
                return position.history() + free
            position.push(code)
        return None

    def point_of_odd_move(self, comparison: Comparison) -> Iterator[Reason]:
        own, without = (Table.of(turn.end).perches for turn in (comparison.turn, comparison.other))
        moved = [
            (crow, cell) for crow, cell, kept in zip(self._crows, without, own, strict=True) if cell != kept
        ]
        if moved:
            where = (f"{crow.called} would be {_on(cell)}" for crow, cell in moved)
            places = cell_places(cell for _, cell in moved if cell is not None)
            yield Reason(f"Without the scarecrow, {' and '.join(where)}.", places)

    def remarks(self, turn: Prospect) -> Iterator[Reason]:
        last = Action.of(turn.codes[-1])
        if self._is_solitaire and last.kind == Kind.DISCARD and CINDERELLA in last.discards:
            yield Reason("The 8 would end the game. Discarded, it comes back when the deck is reshuffled.")
        if chance := self._stuck_chance(turn):
            yield Reason(f"The chance of being stuck next turn, with no card to play, is {_chance(chance)}.")

    def move_words(self, position: Timeline, code: int) -> str:
        return to_do(Table.of(position), Action.of(code))

    def slip(self, position: Timeline, made: int, better: int, is_advised: bool) -> Slip:
        return slip(Table.of(position), Action.of(made), Action.of(better), is_advised)

    def _stuck(self, comparison: Comparison) -> Iterator[Reason]:
        own, other = self._stuck_chance(comparison.turn), self._stuck_chance(comparison.other)
        if (other - own) * comparison.sign > 0.005:
            chances = f"{_chance(own)} after this, and {_chance(other)} after {comparison.other_name}"
            yield Reason(f"The chance of having no card to play next turn is {chances}.")

    def _stuck_chance(self, turn: Prospect) -> float:
        """Counted over every draw. It is 0 where that cannot be done."""
        if not self._is_solitaire or self._view.has_unknown_cards or turn.end.is_over:
            return 0
        return chance_of_no_play(turn.end)


def _on(cell: int | None) -> str:
    return "off the table" if cell is None else f"on {cell_name(cell)}"


def _chance(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
