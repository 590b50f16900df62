"""Farmageddon as data, words and pictures."""

from dataclasses import dataclass

from gourdian.games.farmageddon import narration
from gourdian.games.farmageddon.data import effect_data, move_data, table_data
from gourdian.games.farmageddon.notation import move_text
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model.presenter import Data, Presenter
from gourdian_ext.core import Timeline


@dataclass(frozen=True)
class FarmPresenter(Presenter):
    rules: FarmRules

    move = staticmethod(move_data)
    _move_text = staticmethod(move_text)

    def table(self, timeline: Timeline) -> Data:
        return table_data(unpack(timeline), self.rules)

    def _effects_of(self, before: Timeline, code: int, after: Timeline) -> list[Data]:
        return [effect_data(code, unpack(before), unpack(after), self.rules)]

    def _words(self, effect: Data, table: Data) -> list[str]:
        return [narration.sentence(effect, table)]
