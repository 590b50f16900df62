"""What `gourdian.puzzles` returns, and the same as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gourdian.engine.hints import value_kind
from gourdian.model.presenter import Data
from gourdian.model.state import Move, State


@dataclass(frozen=True)
class Puzzle:
    position: State  # as the player to move sees it
    moves: tuple[Move, ...]  # a best turn; any other of the same value is right too
    value: float  # the expected final score after it, or with several players the chance of winning
    gap: float  # to the best turn that is worse
    exact: bool  # whether `value` and `gap` are proven
    theme: str  # the kind of the first move in which the best turn differs from the `tempting` one
    tempting: tuple[Move, ...]  # a worse turn: the one that was played, or as a rule that of rules of thumb


@dataclass(frozen=True)
class Puzzles:
    puzzles: tuple[Puzzle, ...]
    complete: bool  # false if it was stopped
    notes: tuple[str, ...]

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self.puzzles)

    def __len__(self) -> int:
        return len(self.puzzles)


def theme_of(best: Sequence[Move], tempting: Sequence[Move]) -> str:
    differing = (ours for ours, theirs in zip(best, tempting, strict=False) if ours != theirs)
    return str(next(differing, best[-1]).to_dict()["kind"])


def puzzles_fields(found: Puzzles) -> Data:
    return {"puzzles": list(map(_fields, found)), "complete": found.complete, "notes": list(found.notes)}


def _fields(puzzle: Puzzle) -> Data:
    return vars(puzzle) | {
        "position": puzzle.position.dumps(),
        "moves": [str(move) for move in puzzle.moves],
        "tempting": [str(move) for move in puzzle.tempting],
        "value_kind": value_kind(puzzle.position._variant),
    }
