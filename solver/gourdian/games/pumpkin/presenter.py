"""Pumpkin Patch as data, words and pictures."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from gourdian.formats.document import Section
from gourdian.games.pumpkin import drafts, narration, picture, story
from gourdian.games.pumpkin.data import move_data, table_data
from gourdian.games.pumpkin.effects import Transition
from gourdian.games.pumpkin.notation import Action, move_text
from gourdian.games.pumpkin.pieces import CrowPair
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Table
from gourdian.model.presenter import Data, Presenter, Told
from gourdian_ext import pumpkin as compiled
from gourdian_ext.core import Timeline


@dataclass(frozen=True)
class PumpkinPresenter(Presenter):
    rules: PumpkinRules
    crows: CrowPair

    move = staticmethod(move_data)
    reconcile = staticmethod(drafts.reconcile)
    part_called = staticmethod(drafts.part_called)
    places_of = staticmethod(drafts.places_of)
    _move_text = staticmethod(move_text)

    def table(self, timeline: Timeline) -> Data:
        return table_data(Table.of(timeline), self.rules, self.crows, compiled.greedy_cells(timeline))

    def retell(self, effect: Data, table: Data, reader: int, who: str) -> Told:
        return story.retell(effect, table, self.rules, reader, who)

    def card_called(self, card: int | str) -> str:
        return narration.card_called(self.rules, card)

    def why_over(self, table: Data) -> str:
        return story.why_over(table, self.rules)

    def svg(
        self,
        table: Data,
        turns: Sequence[Sequence[Data]] = (),
        lit: Collection[str] = (),
        tappable: bool = False,
    ) -> str:
        return picture.table_svg(table, self.rules, turns, lit, tappable)

    def piece_svg(self, name: int | str | None) -> str:
        return picture.piece_svg(name, self.rules)

    def read_draft(self, draft: Section) -> tuple[Data, dict[str, object]]:
        table = drafts.drawable(draft, self.rules, self.crows)
        return table, drafts.position_keys(draft, table)

    def _effects_of(self, before: Timeline, code: int, after: Timeline) -> Iterable[Data]:
        counted_by = partial(compiled.counted_cells, after)
        move = Transition(self.crows, Action.of(code), Table.of(before), Table.of(after), counted_by)
        return move.effects()

    def _words(self, effect: Data, table: Data) -> list[str]:
        return narration.sentences(effect, table, self.rules)
