"""A record's turns as one seat saw them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Literal

from gourdian.model.observer import UNSEEN
from gourdian.model.record import Record, Step
from gourdian.session.entering import speaks_for
from gourdian.session.story import seen_text, words


@dataclass(frozen=True)
class PlayedMove:
    index: int  # in the record
    player: int
    text: str  # with "?" for a card that was hidden
    is_draw: bool
    correctable: bool = field(compare=False)
    _tell: Callable[[], str] = field(compare=False, repr=False)

    @property
    def words(self) -> str:
        """The move in sentences. They are worked out only when asked for."""
        return self._tell()


@dataclass(frozen=True)
class PlayedTurn:
    """A turn with its draws and the answers to its offers; or the deal; or a table set right."""

    number: int
    kind: Literal["turn", "deal", "table"]
    player: int
    start: int  # the index of its first move
    moves: tuple[PlayedMove, ...]
    gains: tuple[int, ...]  # the change in each player's score

    @property
    def entered(self) -> tuple[PlayedMove, ...]:
        """The moves that the reader entered, and so can correct."""
        return tuple(move for move in self.moves if move.correctable)

    @property
    def correctable(self) -> bool:
        return bool(self.entered)

    @property
    def text(self) -> str:
        """As it would be entered, which is without the draws that are hidden."""
        return ", ".join(move.text for move in self.moves if not (move.is_draw and UNSEEN in move.text))


def by_turn(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Each turn's steps, with each table set right by itself."""
    for (_, sets_table), group in groupby(steps, key=lambda step: (step.turn, step.sets_table)):
        turn = list(group)
        yield from ([step] for step in turn) if sets_table else [turn]


def is_correctable(record: Record, step: Step, player: int) -> bool:
    """With real cards, any move that the player entered. In a dealt game, only a decision of their own."""
    return not step.sets_table and record.asks_person(step.before) and speaks_for(record, player, step.before)


def played_turns(record: Record, steps: Sequence[Step], start: int, player: int) -> tuple[PlayedTurn, ...]:
    """`steps` are, or once were, the record's from index `start` on."""
    turns = []
    for group in by_turn(steps):
        first = group[0]
        moves = tuple(
            PlayedMove(
                index,
                step.before.mover,
                seen_text(record, step, player),
                step.before.is_chance,
                is_correctable(record, step, player),
                partial(words, record, step, player),
            )
            for index, step in enumerate(group, start)
            if not step.sets_table
        )
        scores = zip(first.before.scores(), group[-1].after.scores(), strict=True)
        turns.append(
            PlayedTurn(
                number=first.turn,
                kind="table" if first.sets_table else "turn" if first.turn else "deal",
                player=first.before.mover,
                start=start,
                moves=moves,
                gains=tuple(after - before for before, after in scores),
            )
        )
        start += len(group)
    return tuple(turns)
