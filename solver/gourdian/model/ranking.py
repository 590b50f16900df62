"""What every search hands back."""

from dataclasses import dataclass
from typing import NamedTuple


class Line(NamedTuple):
    """A whole turn, as the engine's move codes."""

    codes: list[int]
    value: float
    stderr: float | None = None


@dataclass(frozen=True)
class Ranking:
    lines: list[Line]  # best first, one for each first move
    engine: str
    iterations: int
    exact: bool = False
    notes: tuple[str, ...] = ()
