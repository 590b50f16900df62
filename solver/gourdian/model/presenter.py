"""What each game says about its tables and moves: first as data, then as words and pictures of that data."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gourdian.formats.document import Section
from gourdian_ext.core import Timeline

Data = dict[str, Any]
"""Ready for JSON, with seats counted from 1. docs/positions.md has the keys."""


class Told(NamedTuple):
    """A sentence about something that has happened."""

    text: str
    affects_reader: bool = False  # another seat did it to the one who reads it
    is_routine: bool = False  # a summary can leave it out


class Presenter(ABC):
    @abstractmethod
    def table(self, timeline: Timeline) -> Data: ...

    @staticmethod
    @abstractmethod
    def move(code: int) -> Data:
        """Its `kind`, which is the first word of its text, and its named parts."""

    def effects(self, timeline: Timeline, codes: Iterable[int]) -> list[Data]:
        """What these legal moves cause, in order."""
        return [effect for _, effects in self._steps(timeline, codes) for effect in effects]

    def sentences(self, timeline: Timeline, codes: Iterable[int]) -> list[str]:
        """The effects in words for the mover."""
        sentences = []
        for before, effects in self._steps(timeline, codes):
            table = self.table(before)
            for effect in effects:
                ends = effect["kind"] == "game_over"
                sentences += ["The game ends."] if ends else self._words(effect, table)
        return sentences

    @abstractmethod
    def retell(self, effect: Data, table: Data, reader: int, who: str) -> Told:
        """A decision's effect in the past tense, for the seat `reader`, who saw `table` before it. `who` is
        what to call the mover. The effect has no `card` if the reader did not see that."""

    @abstractmethod
    def card_called(self, card: int | str) -> str:
        """A card of a table's data, as a sentence names it."""

    @abstractmethod
    def why_over(self, table: Data) -> str:
        """A sentence about a finished game."""

    @abstractmethod
    def svg(
        self,
        table: Data,
        turns: Sequence[Sequence[Data]] = (),
        lit: Collection[str] = (),
        tappable: bool = False,
    ) -> str:
        """A table with the effects of up to two `turns` drawn on it, the second in dashes, and the places
        in `lit` lit. A `tappable` one has every place that a move could use, empty cells included. If
        the table has a `viewer`, that seat is marked as the reader's."""

    @abstractmethod
    def piece_svg(self, name: int | str | None) -> str:
        """One card or other piece, by the name that a table gives it. None is the back of a card."""

    @abstractmethod
    def read_draft(self, draft: Section) -> tuple[Data, dict[str, object]]:
        """Turn a table's data, even an impossible one, into a drawable table and a position file's keys."""

    @staticmethod
    @abstractmethod
    def reconcile(old: Data, new: Data) -> list[Data]:
        """Ways to make the keys of an edited table that were left alone follow those that were changed. The
        one that alters least of what can be seen comes first."""

    @staticmethod
    @abstractmethod
    def part_called(key: tuple[str, ...]) -> str:
        """What a key of a table or a position file is about, to begin a sentence."""

    @staticmethod
    @abstractmethod
    def places_of(key: tuple[str, ...]) -> tuple[str, ...]:
        """The places in a picture that a key of a position file is about."""

    def _steps(self, timeline: Timeline, codes: Iterable[int]) -> Iterator[tuple[Timeline, list[Data]]]:
        for index, code in enumerate(codes):
            before, timeline = timeline, timeline.snapshot()
            timeline.push(code)
            effects = list(self._effects_of(before, code, timeline))
            if timeline.is_over:
                winners = [seat + 1 for seat in winners_of(timeline)]
                effects.append({"kind": "game_over", "scores": timeline.scores(), "winning_seats": winners})
            cause = {"move": self._move_text(code), "index": index, "seat": before.mover + 1}
            yield before, [effect | cause for effect in effects]

    @abstractmethod
    def _move_text(self, code: int) -> str: ...

    @abstractmethod
    def _effects_of(self, before: Timeline, code: int, after: Timeline) -> Iterable[Data]:
        """What one move caused, short of the end of the game."""

    @abstractmethod
    def _words(self, effect: Data, table: Data) -> list[str]:
        """The sentences for one effect. `table` is as it was before the move."""


def listed(parts: Iterable[str]) -> str:
    """As in "a, b and c"; empty for no parts."""
    *firsts, last = list(parts) or [""]
    return f"{', '.join(firsts)} and {last}" if firsts else last


def winners_of(timeline: Timeline) -> tuple[int, ...]:
    """The players who share the win; none in solitaire, or before the end."""
    if not timeline.is_over or timeline.game.seats == 1:
        return ()
    return tuple(player for player, share in enumerate(timeline.payoffs()) if share)
