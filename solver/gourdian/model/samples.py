"""The mean of samples, with an error that never claims more than they show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

_LEAST_SPREAD = 1e-5  # samples closer than this differ only by rounding


@dataclass
class Samples:
    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        samples = cls()
        for value in values:
            samples.add(1, value, value * value)
        return samples

    def add(self, count: int, total: float, squares: float) -> None:
        self.count, self.total, self.squares = self.count + count, self.total + total, self.squares + squares

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def stderr(self) -> float | None:
        """None if the samples are all alike, which says nothing of how far off they may be."""
        if self.count < 2:
            return None
        spread = math.sqrt(max(self.squares - self.total**2 / self.count, 0) / (self.count - 1))
        return spread / math.sqrt(self.count) if spread > _LEAST_SPREAD * max(abs(self.mean), 1) else None


def plus_or_minus(error: float | None) -> str:
    """A standard error to follow a figure of one decimal. It is rounded up, so that none reads as 0."""
    return f" ± {math.ceil(error * 10) / 10:.1f}" if error else ""
