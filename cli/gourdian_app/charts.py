"""The geometry of the charts, as percentages of their boxes, so that text and dots keep their size."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

_MOST_TICKS, _MOST_BARS = 4, 24


@dataclass(frozen=True)
class Axis:
    """Round numbers that take in some values."""

    ticks: range

    @classmethod
    def around(cls, low: float, high: float, most: int = _MOST_TICKS) -> Self:
        steps = (size * 10**power for power in range(12) for size in (1, 2, 5))
        step = next(step for step in steps if high - low <= most * step)
        return cls(range(math.floor(low / step) * step, (math.floor(high / step) + 1) * step + 1, step))

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 100."""
        first, last = self.ticks[0], self.ticks[-1]
        return round(100 * (min(max(value, first), last) - first) / (last - first), 2)


class Bar(NamedTuple):
    left: float
    width: float
    height: float


class Histogram(NamedTuple):
    axis: Axis
    bars: list[Bar]


def histogram(scores: Sequence[int], marked: int) -> Histogram:
    """The axis takes in `marked` too."""
    axis = Axis.around(min(*scores, marked), max(*scores, marked))
    first, span = axis.ticks[0], axis.ticks[-1] - axis.ticks[0]
    size = math.ceil(span / _MOST_BARS)
    counts = Counter((score - first) // size for score in scores)
    tallest = max(counts.values())
    bars = [
        Bar(axis.share(first + place * size), round(100 * size / span, 2), round(100 * count / tallest, 2))
        for place, count in sorted(counts.items())
    ]
    return Histogram(axis, bars)
