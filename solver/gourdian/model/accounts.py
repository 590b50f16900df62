"""Where a game's points came from."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from gourdian.model.presenter import Data

Source = int | str
"""A kind of card, as a table's data names it, or a word for something else that changes a score."""


class Accounts(NamedTuple):
    """The totals of one game, for all its seats together. The points add up to the final scores."""

    turns: int
    plays: Counter[Source]
    points: Counter[Source]


class Entry(NamedTuple):
    source: Source
    points: int = 0
    plays: int = 1


class Accountant(ABC):
    """Puts every point down to a card, or to one of the `others`."""

    unit: ClassVar[str]  # what the points are called
    cards: Mapping[Source, str]  # each kind in the deck, with its name
    others: Mapping[Source, str]
    _turn_marks: ClassVar[tuple[str, ...]]  # every turn has just one effect of these kinds

    def accounts(self, effects: Sequence[Data]) -> Accounts:
        """Total the effects of all the decisions in a game."""
        plays, points = Counter[Source](), Counter[Source]()
        for entry in self._entries(effects):
            plays[entry.source] += entry.plays
            points[entry.source] += entry.points
        return Accounts(sum(effect["kind"] in self._turn_marks for effect in effects), plays, points)

    @abstractmethod
    def _entries(self, effects: Sequence[Data]) -> Iterable[Entry]: ...
