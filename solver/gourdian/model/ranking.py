"""What every search is asked, and what it hands back."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

CLOSE_SCORE, CLOSE_CHANCE = 0.25, 0.01  # turns with a smaller gap are too close to matter
JUST_BEHIND = 1e-12


class OfferOdds(NamedTuple):
    chance: float  # that it is taken
    chance_stderr: float | None
    gain: float | None  # in value if it is taken; None if it never is, or the search cannot say


class Line(NamedTuple):
    """A whole turn, as the engine's move codes."""

    codes: list[int]
    value: float
    stderr: float | None = None
    exact: bool = False
    gap_stderr: float | None = None  # of its difference from the best turn, where that has been measured
    handicap: float = 0  # taken off the value when turns are ranked, and only then
    caution: str | None = None  # the reason for the handicap
    offer: OfferOdds | None = None  # if the turn ends in one

    @property
    def merit(self) -> float:
        return self.value - self.handicap

    def behind(self, merit: float, caution: str) -> Self:
        """With whatever handicap it takes to rank below a turn of that merit."""
        if self.value <= merit:
            return self
        return self._replace(handicap=self.value - merit + JUST_BEHIND, caution=caution)


FirstMoveKey = Callable[[int], Hashable]  # equal for first moves that are mirror images


class Question(NamedTuple):
    top: int  # how many first moves to rank
    asked: Sequence[list[int]] = ()  # turns, or their starts, to value with as much effort as the best
    wants_alternatives: bool = False
    first_move_key: FirstMoveKey = int


@dataclass(frozen=True)
class Ranking:
    lines: list[Line]  # best first, one for each first move
    engine: str
    iterations: int
    exact: bool = False
    notes: tuple[str, ...] = ()
    asked: Sequence[Line] = ()  # in the question's order; one that is better than `lines` is among them too
    alternatives: Sequence[Line] = ()  # more turns, among them other ways to finish the best one
    without_offer: Line | None = None  # the best turn that is no offer, from a search that may make one
    bounds: tuple[float, float] = (-math.inf, math.inf)  # what the search has proven of the best value


def best_of_each_first_move(lines: Iterable[Line], key: FirstMoveKey = int) -> list[Line]:
    """Best first. Among equals, the one that came first."""
    best: dict[Hashable, Line] = {}
    for line in sorted(lines, key=lambda line: -line.merit):
        best.setdefault(key(line.codes[0]), line)
    return list(best.values())
