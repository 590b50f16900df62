"""What `gourdian.bounds` returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Interval:
    """It holds best play's expected score with at least this confidence, however the run was stopped."""

    low: float
    high: float
    confidence: float
    low_method: str
    high_method: str
    samples: int
    low_samples: int
    high_samples: int


@dataclass(frozen=True, eq=False)
class PairBounds:
    """The arrays are by deal, from `first_deal` on. The means are estimates, None without enough deals."""

    crows: tuple[str, ...]
    ceiling: int  # proven: no game scores more
    interval: Interval
    statement: str
    policy_mean: float | None  # luck-adjusted
    policy_stderr: float | None
    relaxation_mean: float | None  # of the perfect information bounds
    relaxation_stderr: float | None
    first_deal: int
    scores: NDArray[np.float64]  # the policy's
    luck: NDArray[np.float64]
    limits: NDArray[np.float64]  # the perfect information bound of each deal
    limits_less_luck: (
        bool  # then some are penalised bounds from a file of format 1, and only their mean counts
    )
    finished: NDArray[np.bool_]  # whether that bound is the count relaxation's own best score
    high_is_proven: bool = False  # the high end rests on no sample
    high_is_stored: bool = False  # it is a real-chance bound that an earlier run found
    best_play_estimate: float | None = None  # the widest beam's mean, kept within the interval; no bound
    best_play_stderr: float | None = None
    best_play_deals: int = 0
    best_play_by_width: tuple[tuple[int, float, float | None], ...] = ()  # a beam's width, mean and error
    low_is_stored: bool = False  # the low end starts from a long run that ships


@dataclass(frozen=True, eq=False)
class Bounds:
    results: tuple[PairBounds, ...]
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]
