"""Farmageddon as data, words and pictures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gourdian.formats.document import Section
from gourdian.games.farmageddon import drafts, narration, picture, story
from gourdian.games.farmageddon.data import effect_data, move_data, table_data
from gourdian.games.farmageddon.notation import move_text
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import read_card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model.presenter import Data, Presenter, Told
from gourdian_ext.core import Timeline


@dataclass(frozen=True)
class FarmPresenter(Presenter):
    rules: FarmRules

    move = staticmethod(move_data)
    reconcile = staticmethod(drafts.reconcile)
    part_called = staticmethod(drafts.part_called)
    places_of = staticmethod(drafts.places_of)
    _move_text = staticmethod(move_text)

    def table(self, timeline: Timeline) -> Data:
        return table_data(unpack(timeline), self.rules)

    def retell(self, effect: Data, table: Data, reader: int, who: str) -> Told:
        return story.retell(effect, table, self.rules, reader, who)

    def card_called(self, card: int | str) -> str:
        return read_card(card).called

    def why_over(self, table: Data) -> str:
        return story.why_over(table)

    def svg(
        self,
        table: Data,
        turns: Sequence[Sequence[Data]] = (),
        lit: Collection[str] = (),
        tappable: bool = False,
    ) -> str:
        return picture.table_svg(table, turns, lit, tappable)

    def piece_svg(self, name: int | str | None) -> str:
        return picture.piece_svg(name)

    def read_draft(self, draft: Section) -> tuple[Data, dict[str, object]]:
        table = drafts.drawable(draft, self.rules)
        return table, drafts.position_keys(draft, table)

    def _effects_of(self, before: Timeline, code: int, after: Timeline) -> list[Data]:
        return [effect_data(code, unpack(before), unpack(after), self.rules)]

    def _words(self, effect: Data, table: Data) -> list[str]:
        return [narration.sentence(effect, table)]
