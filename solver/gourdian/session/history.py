"""A record's turns as one seat saw them, and what a revision did to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from gourdian.model.observer import UNSEEN
from gourdian.model.record import Record, Step
from gourdian.session.entering import asks_person

_ALWAYS_SEEN = ("kind", "seat", "space")  # of the effect of a move with an unseen card


@dataclass(frozen=True)
class PlayedMove:
    index: int  # in the record
    player: int
    text: str  # with "?" for a card that was hidden
    is_draw: bool

    def to_dict(self) -> dict[str, object]:
        return {"index": self.index, "seat": self.player + 1, "text": self.text, "is_draw": self.is_draw}


@dataclass(frozen=True)
class PlayedTurn:
    """A turn with its draws and the answers to its offers; or the deal; or a table set right."""

    number: int
    kind: Literal["turn", "deal", "table"]
    player: int
    start: int  # the index of its first move
    moves: tuple[PlayedMove, ...]
    gains: tuple[int, ...]  # the change in each player's score
    correctable: bool

    @property
    def text(self) -> str:
        """As it would be entered, which is without the draws that are hidden."""
        return ", ".join(move.text for move in self.moves if not (move.is_draw and UNSEEN in move.text))

    def to_dict(self) -> dict[str, object]:
        return {
            "number": self.number,
            "kind": self.kind,
            "seat": self.player + 1,
            "start": self.start,
            "correctable": self.correctable,
            "text": self.text,
            "gains": list(self.gains),
            "moves": [move.to_dict() for move in self.moves],
        }


@dataclass(frozen=True)
class DroppedMove:
    """A move that a correction could not keep."""

    turn: int
    player: int
    text: str
    reason: str | None  # None if it only comes after a turn that is now unfinished

    def to_dict(self) -> dict[str, object]:
        return {"turn": self.turn, "seat": self.player + 1, "text": self.text, "reason": self.reason}


@dataclass(frozen=True)
class Revision:
    """What an undo, a redo or a correction took off the end of the record, and what it put there."""

    removed: tuple[PlayedTurn, ...]
    added: tuple[PlayedTurn, ...]
    dropped: tuple[DroppedMove, ...] = ()

    def to_dict(self) -> dict[str, object]:
        return {name: [part.to_dict() for part in parts] for name, parts in vars(self).items()}


def by_turn(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Each turn's steps, with each table set right by itself."""
    for (_, sets_table), group in groupby(steps, key=lambda step: (step.turn, step.sets_table)):
        turn = list(group)
        yield from ([step] for step in turn) if sets_table else [turn]


def seen_text(record: Record, step: Step, player: int) -> str:
    if record.viewer is not None:
        return step.text
    return record.variant.observer(player).seen(step.before, step.code)


def seen_effects(record: Record, step: Step, player: int) -> list[dict[str, Any]]:
    """What a decision caused, without the card that it was made with if the player did not see that."""
    if step.sets_table or step.before.is_chance:
        return []
    world, code, text = step.before, step.code, seen_text(record, step, player)
    if record.viewer is not None:
        sighting = record.variant.observer(player).follow(step.before, step.text)
        world, code = sighting.world.origin(), sighting.code
    effects = record.variant.presenter.effects(world, [code])
    if UNSEEN not in text:
        return effects
    return [
        {key: effect[key] for key in _ALWAYS_SEEN if key in effect} | {"move": text} for effect in effects
    ]


def is_correctable(record: Record, steps: Sequence[Step], player: int) -> bool:
    """At a real table, a turn that the player entered any of. Otherwise, one with a decision of their own."""
    return any(
        not step.sets_table and asks_person(record, step.before)
        for step in steps
        if record.viewer is not None or step.before.mover == player
    )


def played_turns(record: Record, steps: Sequence[Step], start: int, player: int) -> tuple[PlayedTurn, ...]:
    """`steps` are, or once were, the record's from index `start` on."""
    turns = []
    for group in by_turn(steps):
        first = group[0]
        moves = tuple(
            PlayedMove(index, step.before.mover, seen_text(record, step, player), step.before.is_chance)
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
                correctable=is_correctable(record, group, player),
            )
        )
        start += len(group)
    return tuple(turns)
