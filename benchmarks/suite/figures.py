"""A measured figure with its error, and whether two of them differ."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

CONFIDENCE = 0.99

# Student's t for that confidence, two-sided, by degrees of freedom. Between entries the stricter one is used.
_CRITICAL_T = {1: 63.66, 2: 9.92, 3: 5.84, 4: 4.60, 5: 4.03, 6: 3.71, 8: 3.36, 12: 3.05, 20: 2.85, 60: 2.66}


@dataclass(frozen=True)
class Figure:
    subject: str  # the game and who takes part
    name: str
    value: float
    unit: str
    better: Literal["higher", "lower"] = "higher"
    stderr: float | None = None  # None for a single sample, or deals that all ended alike
    samples: int = 1  # repeats or deals
    curve: str | None = None  # for a point of a plot: the line that it is on, and where
    x: float | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.subject, self.name

    def __str__(self) -> str:
        """With the digits that its error allows, but three at least."""
        error = self.stderr or 0
        decimals = max(_decimals(self.value, 3), min(_decimals(error, 1), 4))
        spread = "" if self.stderr is None else f" ± {error:,.{decimals}f}"
        return f"{self.value:,.{decimals}f}{spread} {self.unit}"


def _decimals(number: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(abs(number)))) if number else 0


def averaged(repeats: Sequence[Figure]) -> Figure:
    values = [figure.value for figure in repeats]
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
    return replace(repeats[0], value=statistics.fmean(values), stderr=error, samples=len(values))


def verdict(before: Figure, after: Figure) -> Literal["better", "worse", "noise", "unknown"]:
    """By Welch's test. It is unknown if either figure has no error."""
    if before.stderr is None or after.stderr is None:
        return "unknown"
    gain = (after.value - before.value) * (1 if after.better == "higher" else -1)
    noise = math.hypot(before.stderr, after.stderr)
    if noise:
        shares = ((before.stderr / noise) ** 2, before.samples), ((after.stderr / noise) ** 2, after.samples)
        freedom = 1 / sum(share**2 / max(samples - 1, 1) for share, samples in shares)
        noise *= _CRITICAL_T[max(entry for entry in _CRITICAL_T if entry <= freedom + 1e-9)]
    return "noise" if abs(gain) <= noise else "better" if gain > 0 else "worse"
