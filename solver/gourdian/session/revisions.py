"""What an undo, a redo or a correction does to a game, as the player who asked for it may be told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gourdian.errors import counted
from gourdian.model.record import Record, Step
from gourdian.session.entering import cut_short, was_entered
from gourdian.session.history import PlayedTurn
from gourdian.session.story import seen_text, words


@dataclass(frozen=True)
class DroppedMove:
    """A move that leaves the game. A table set right counts as one, with no text."""

    turn: int
    player: int
    text: str
    reason: str | None  # why it is no longer legal; None if it was not tried
    words: str

    def sentence(self) -> str:
        place = f"Turn {self.turn}" if self.turn else "The deal"
        return f"{place}: {self.words}" + f" ({self.reason})" * bool(self.reason)


def dropped_moves(
    record: Record, steps: Iterable[Step], player: int, reason: str | None = None
) -> list[DroppedMove]:
    """Draws that nobody entered are left out, since they come again by themselves."""
    return [
        DroppedMove(
            step.turn, step.before.mover, seen_text(record, step, player), reason, words(record, step, player)
        )
        for step in steps
        if not step.before.is_chance or was_entered(record, step)
    ]


@dataclass(frozen=True)
class Correction:
    """A change that has been worked out but not made. `Session.apply` makes it."""

    player: int
    replaced: tuple[DroppedMove, ...]  # the moves that were meant to go
    dropped: tuple[DroppedMove, ...]  # every other move that would be lost
    stops_in: int | None  # the turn in which the game would wait, if later turns cannot be placed
    unmade: tuple[str, ...]  # of the line, as in an `Entry`
    ends_at_a_table: bool  # whether a later table set right undoes its effect
    base: Record = field(repr=False)
    outcome: Record = field(repr=False)

    @property
    def changes_nothing(self) -> bool:
        return self.outcome.earlier == self.base.earlier

    @property
    def warnings(self) -> list[str]:
        stays = "The table was set right after this, and stays as it was set."
        return cut_short(self.unmade) + [stays] * self.ends_at_a_table

    def sentences(self) -> list[str]:
        told = self.warnings
        if self.replaced:
            told += ["This takes out:", *(move.sentence() for move in self.replaced)]
        if self.dropped:
            told += [f"It also drops {counted(len(self.dropped), 'later move')}:"]
            told += [move.sentence() for move in self.dropped]
        if self.stops_in is not None:
            told.append(f"The game would wait in turn {self.stops_in}.")
        return [*told, "Undo puts everything back." if self.dropped else "Every later move is kept."]


@dataclass(frozen=True)
class Revision:
    """What was taken off the end of the record, and what was put there."""

    player: int
    kind: Literal["undo", "undo correction", "redo", "correction"]
    author: int | None  # the person whose moves an undo takes back
    removed: tuple[PlayedTurn, ...]
    added: tuple[PlayedTurn, ...]
    dropped: tuple[DroppedMove, ...] = ()

    @property
    def subject(self) -> str:
        """What an undo takes back, as in "seat 2's move"."""
        if self.kind == "undo correction":
            return "the correction"
        first = self.removed[0]
        if first.kind == "table":
            return "setting the table right"
        if first.player == self.player != self.author and self.author is not None:
            return f"your turn, with seat {self.author + 1}'s answer"
        mover = first.player if self.author in (None, self.player) else self.author
        whose = "your" if mover == self.player else f"seat {mover + 1}'s"
        decisions = [move for move in first.moves if not move.is_draw and move.player == mover]
        return f"{whose} {'draw' if not decisions else 'move' if len(decisions) == 1 else 'moves'}"

    def question(self) -> str:
        return f"Take back {self.subject}?"

    def sentences(self) -> list[str]:
        if self.kind == "undo correction":
            return ["Taken back: the correction."]
        if self.kind == "undo":
            first, *later = self.removed
            followed = sum(bool(turn.text) for turn in later)
            also = f", and {counted(followed, 'turn')} after that" * bool(followed)
            return [f"Taken back: {self.subject}{also}.", *_in_words([first])]
        told = (
            ["The game is corrected."]
            if self.kind == "correction"
            else ["Made again:", *_in_words(self.added[:1])]
        )
        if self.kind == "redo" and len(self.added) > 1:
            told.append(f"So are the later moves, up to turn {self.added[-1].number}.")
        return told + ["Not kept:", *(move.sentence() for move in self.dropped)] * bool(self.dropped)


@dataclass(frozen=True)
class EarlierVersion:
    """The game as it was before a correction."""

    number: int  # from 1, the oldest first
    missing: tuple[DroppedMove, ...]  # its moves from where the game now differs


def _in_words(turns: Sequence[PlayedTurn]) -> list[str]:
    return [move.words for turn in turns for move in turn.moves if move.correctable or not move.is_draw]
