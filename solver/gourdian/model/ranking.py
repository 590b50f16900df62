"""What every search is asked, and what it hands back."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Line(NamedTuple):
    """A whole turn, as the engine's move codes."""

    codes: list[int]
    value: float
    stderr: float | None = None
    exact: bool = False


class Question(NamedTuple):
    top: int  # how many first moves to rank
    asked: Sequence[list[int]] = ()  # turns, or their starts, to value with as much effort as the best
    wants_alternatives: bool = False


@dataclass(frozen=True)
class Ranking:
    lines: list[Line]  # best first, one for each first move
    engine: str
    iterations: int
    exact: bool = False
    notes: tuple[str, ...] = ()
    asked: Sequence[Line] = ()  # in the question's order; one that is better than `lines` is among them too
    alternatives: Sequence[Line] = ()  # more turns, among them other ways to finish the best one
    bounds: tuple[float, float] = (-math.inf, math.inf)  # what the search has proven of the best value


def best_of_each_first_move(lines: Iterable[Line]) -> list[Line]:
    """Best first. Among equals, the one that came first."""
    best: dict[int, Line] = {}
    for line in sorted(lines, key=lambda line: -line.value):
        best.setdefault(line.codes[0], line)
    return list(best.values())
