"""What `gourdian.bounds` returns, and how samples become it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from gourdian.errors import counted
from gourdian.games.pumpkin.bounds.confidence import lower_limit, upper_limit
from gourdian.games.pumpkin.bounds.rounding import rounded_outwards
from gourdian.games.pumpkin.bounds.sampling import CEILING, HIGH, LOW, MOST_LUCK, Sample, Study, Task
from gourdian.model.statistics import mean_and_error
from gourdian_ext.pumpkin_bounds import counting_bound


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
    policy_mean: float | None  # less luck
    policy_stderr: float | None
    relaxation_mean: float | None
    relaxation_stderr: float | None
    first_deal: int
    scores: NDArray[np.float64]  # the policy's
    luck: NDArray[np.float64]
    limits: NDArray[np.float64]  # each proven for its deal
    limits_less_luck: bool  # then they limit the score less its luck, and only their mean limits scores
    finished: NDArray[np.bool_]  # whether that limit is the relaxation's own best score


@dataclass(frozen=True, eq=False)
class Bounds:
    results: tuple[PairBounds, ...]
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]


def summarise(study: Study, samples: Mapping[Task, Sample], first_deal: int, confidence: float) -> PairBounds:
    """Which deals count never depends on their results: the low end takes those before the first that is
    missing, and the high end all up to the last that was started, at the ceiling if need be."""
    variant = study.variant()
    by_counting = counting_bound(variant.opening())
    # A limit less luck can pass any ceiling but the ladder game's own.
    most = min((s.value for s in samples.values() if s.end == CEILING), default=by_counting)
    ceiling = min(math.floor(most), by_counting)
    played = [
        samples[task] for task in takewhile(samples.__contains__, (Task(LOW, n) for n in count(first_deal)))
    ]
    last = max((deal for end, deal in samples if end == HIGH), default=first_deal - 1)
    relaxed = [samples.get(Task(HIGH, deal)) for deal in range(first_deal, last + 1)]

    scores, luck = np.array([s.value for s in played], float), np.array([s.luck for s in played], float)
    limits = np.array([min(s.value, most) if s else most for s in relaxed], float)
    # The bets are scaled to the ceiling, so it must be one that did not depend on when the run stopped.
    settled = any(s.end == CEILING and s.final for s in samples.values())
    risk = (1 - confidence) / 2
    relaxation = "the game without geometry, each deal known" + ", less luck" * study.charges_for_luck
    interval = Interval(
        low=max(lower_limit(scores - luck, -MOST_LUCK, risk), 0.0),
        high=float(min(upper_limit(limits, most, risk), ceiling) if settled else ceiling),
        confidence=confidence,
        low_method=f"expectimax with {study.iterations:,} evaluations a turn, less luck",
        high_method=relaxation if relaxed and settled else "the ceiling",
        samples=len(played) + len(relaxed),
        low_samples=len(played),
        high_samples=len(relaxed),
    )
    rules = f"rules {variant.rules.hash}"
    rules += ", with some cards assumed rather than the published game's" * bool(variant.rules.assumed)
    return PairBounds(
        study.crows,
        ceiling,
        interval,
        _statement(study.crows, ceiling, interval, rules),
        *mean_and_error(scores - luck),
        *mean_and_error(limits),
        first_deal=first_deal,
        scores=scores,
        luck=luck,
        limits=limits,
        limits_less_luck=study.charges_for_luck and len(limits) > 0,
        finished=np.array([bool(s and s.finished) for s in relaxed], bool),
    )


def _statement(crows: tuple[str, ...], ceiling: int, interval: Interval, rules: str) -> str:
    low, high = rounded_outwards(interval)
    names, low_deals = " and ".join(map(str.title, crows)), counted(interval.low_samples, "deal")
    return (
        f"With {100 * interval.confidence:g}% confidence, best play against {names} expects from "
        f"{low:.1f} to {high:.1f} seeds ({low_deals} at the low end, {interval.high_samples:,} at the high "
        f"end), and it is proven that no game scores more than {ceiling} ({rules})."
    )
