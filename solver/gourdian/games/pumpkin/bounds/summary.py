"""How proofs and samples become an interval, and the estimates beside it."""

import math
from collections.abc import Mapping
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gourdian.errors import InternalError, counted, require_ordered
from gourdian.games.pumpkin.bounds.confidence import lower_bound, upper_bound
from gourdian.games.pumpkin.bounds.intervals import Interval, PairBounds
from gourdian.games.pumpkin.bounds.long_runs import LongRun
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceBound
from gourdian.games.pumpkin.bounds.rounding import rounded_outwards
from gourdian.games.pumpkin.bounds.study import (
    BEAM,
    CEILING,
    HIGH,
    LOW,
    MOST_LUCK,
    REAL_CHANCE,
    SOLVER,
    Sample,
    Study,
    Task,
)
from gourdian.model.prover import ROUNDING
from gourdian.model.statistics import mean_and_error
from gourdian_ext.pumpkin_bounds import counting_bound

_BY_REAL_CHANCE = "the count relaxation with real chance"
_BY_SOLVER = "the exact solver"
_LOW_SHARE = 0.9  # of the risk; the high end is often a proof, and its samples have a far smaller range
_FALSE_ALARM_RISK = 1e-6  # that sound proofs are reported as contradicted
_PLAUSIBLE_ERRORS = 4  # a mean that passes a proven bound by fewer standard errors is noise

Numbers = NDArray[np.float64]


class DeepBound(NamedTuple):
    bound: RealChanceBound
    is_stored: bool  # rather than found by this run


class _End(NamedTuple):
    value: float
    method: str
    is_proven: bool = True
    is_stored: bool = False


class _Relaxed(NamedTuple):
    """The perfect information bounds of all the deals up to the last that was started."""

    bounds: Numbers  # at `most` if need be
    finished: NDArray[np.bool_]
    most: float
    is_settled: bool  # whether `most` is the one that a run of any length would have found
    is_penalised: bool


def summarise(
    study: Study,
    samples: Mapping[Task, Sample],
    deep: DeepBound | None,
    first_deal: int,
    confidence: float,
    stored_ceiling: float = math.inf,
    long_run: LongRun | None = None,
) -> PairBounds:
    """Which deals count never depends on their results. A `long_run` gives the low end its first deals, and
    this run's games count from where that one ends."""
    variant = study.variant()
    start, risk = study.start(variant), 1 - confidence
    low_risk = _LOW_SHARE * risk
    by_counting = int(start.scores()[0]) if start.is_over else counting_bound(start)
    relaxed = _relaxed(samples, first_deal, by_counting)
    ceiling = int(min(relaxed.most, by_counting, deep.bound.ceiling if deep else math.inf, stored_ceiling))
    stored = list(long_run.games) if long_run else []
    played = _before_first_gap(samples, LOW, first_deal) or stored
    evidence = stored + played[len(stored) :]
    scores, luck = np.array([s.value for s in played], float), np.array([s.luck for s in played], float)

    policy = f"our play with {(long_run or study).iterations:,} evaluations a turn, luck-adjusted"
    sampled_low = max(lower_bound(_adjusted(evidence), -MOST_LUCK, low_risk), 0.0)
    lows = [_End(sampled_low, policy + ", stored" * bool(stored), is_proven=False, is_stored=bool(stored))]
    highs = [_End(ceiling, "the ceiling"), *_proven_highs(samples, deep, first_deal)]
    if start.is_over:
        lows.append(_End(ceiling, "the final score"))
    if (solved := samples.get(Task(SOLVER, first_deal))) is not None:
        lows.append(_End(solved.lesser[0], _BY_SOLVER))
    proven_high = min(end.value for end in highs)
    for games in (played, stored):
        _check_games(samples, games, ceiling, proven_high)
    if relaxed.is_settled and len(relaxed.bounds):
        method = "the count relaxation with perfect information" + ", penalised" * relaxed.is_penalised
        bound = upper_bound(relaxed.bounds, relaxed.most, risk - low_risk)
        highs.append(_End(bound, method, is_proven=False))
        _check_deal_bounds(relaxed, max((end.value for end in lows if end.is_proven), default=0))
    low, high = _tightest(lows, highs)
    interval = Interval(
        float(low.value),
        float(high.value),
        confidence,
        low.method,
        high.method,
        samples=len(evidence) + len(relaxed.bounds),
        low_samples=len(evidence),
        high_samples=len(relaxed.bounds),
    )

    beams = np.array([(*s.lesser, s.value) for s in _before_first_gap(samples, BEAM, first_deal)], float)
    by_width = [_estimate(column, interval.low, interval.high) for column in beams.T]
    best_play, best_play_error = by_width[-1] if by_width else (None, None)
    rules = f"rules {variant.rules.hash}"
    rules += ", with some cards assumed rather than the published game's" * bool(variant.rules.assumed)
    rules += f", and our limit of {counted(variant.rules.turn_limit, 'turn')}" * variant.rules.has_turn_limit
    rules += ", and our ruling that spent gourds leave the game" * variant.rules.gourds_leave
    return PairBounds(
        study.crows,
        ceiling,
        interval,
        _statement(study, ceiling, interval, low, high, rules),
        *_policy_estimate(scores - luck, proven_high),
        *_estimate(relaxed.bounds, 0, ceiling),
        first_deal=first_deal,
        scores=scores,
        luck=luck,
        limits=relaxed.bounds,
        limits_less_luck=relaxed.is_penalised,
        finished=relaxed.finished,
        high_is_proven=high.is_proven,
        high_is_stored=high.is_stored,
        low_is_stored=low.is_stored,
        best_play_estimate=best_play,
        best_play_stderr=best_play_error,
        best_play_deals=len(beams),
        best_play_by_width=tuple(
            (width, mean, error)
            for width, (mean, error) in zip(study.beam_widths, by_width, strict=False)
            if mean is not None
        ),
    )


def _before_first_gap(samples: Mapping[Task, Sample], end: str, first_deal: int) -> list[Sample]:
    return [
        samples[task] for task in takewhile(samples.__contains__, (Task(end, n) for n in count(first_deal)))
    ]


def _adjusted(games: list[Sample]) -> Numbers:
    return np.array([game.value - game.luck for game in games], float)


def _relaxed(samples: Mapping[Task, Sample], first_deal: int, by_counting: int) -> _Relaxed:
    ceiling = samples.get(Task(CEILING, first_deal))
    most = by_counting if ceiling is None else ceiling.value
    last = max((deal for end, deal in samples if end == HIGH), default=first_deal - 1)
    found = [samples.get(Task(HIGH, deal)) for deal in range(first_deal, last + 1)]
    is_penalised = any(s.penalised for s in found if s)
    return _Relaxed(
        np.array([min(s.value, most) if s else most for s in found], float),
        np.array([bool(s and s.finished) for s in found], bool),
        most,
        # The bets are scaled to the ceiling, and a penalised bound can pass any ceiling but its own.
        ceiling is not None and ceiling.final and ceiling.penalised >= is_penalised,
        is_penalised,
    )


def _proven_highs(samples: Mapping[Task, Sample], deep: DeepBound | None, first_deal: int) -> list[_End]:
    methods = {Task(SOLVER, first_deal): _BY_SOLVER, Task(REAL_CHANCE, first_deal): _BY_REAL_CHANCE}
    highs = [_End(samples[task].value, method) for task, method in methods.items() if task in samples]
    if deep is not None:
        method = _BY_REAL_CHANCE + ", stored" * deep.is_stored
        highs.append(_End(deep.bound.value, method, is_stored=deep.is_stored))
    return highs


def _check_games(samples: Mapping[Task, Sample], played: list[Sample], ceiling: int, high: float) -> None:
    """`high` is a proven bound on the expected score."""
    for game in played:
        own = samples.get(Task(HIGH, game.deal))
        most = ceiling if own is None or own.penalised else min(ceiling, own.value)
        if game.value > most:
            raise InternalError(f"deal {game.deal} scored {game.value:g}, above its proven bound of {most:g}")
    adjusted = _adjusted(played)
    if lower_bound(adjusted, -MOST_LUCK, _FALSE_ALARM_RISK) > high:
        raise InternalError(
            f"{counted(len(played), 'game')} averaged {adjusted.mean():.2f}, which contradicts a proven "
            f"upper bound of {high:g}"
        )


def _check_deal_bounds(relaxed: _Relaxed, low: float) -> None:
    """`low` is a proven bound on the expected score."""
    if upper_bound(relaxed.bounds, relaxed.most, _FALSE_ALARM_RISK) < low - ROUNDING:
        raise InternalError(
            f"the bounds of {counted(len(relaxed.bounds), 'deal')} averaged {relaxed.bounds.mean():.2f}, "
            f"which contradicts a proven lower bound of {low:g}"
        )


def _tightest(lows: list[_End], highs: list[_End]) -> tuple[_End, _End]:
    """Samples may pass the other end by a little, at the stated risk. Then only proofs count."""
    low = max(lows, key=lambda end: (end.value, end.is_proven))
    high = min(highs, key=lambda end: (end.value, not end.is_proven))
    if low.value <= high.value or (low.is_proven and high.is_proven):
        require_ordered(low.value, high.value)
        return low, high._replace(value=max(high.value, low.value))  # they may cross by rounding
    proven_lows = [_End(0.0, "the floor at 0"), *(end for end in lows if end.is_proven)]
    return _tightest(proven_lows, [end for end in highs if end.is_proven])


def _estimate(by_deal: Numbers, least: float, most: float) -> tuple[float | None, float | None]:
    mean, error = mean_and_error(by_deal)
    return None if mean is None else float(min(max(mean, least), most)), error


def _policy_estimate(by_deal: Numbers, proven_high: float) -> tuple[float | None, float | None]:
    """It is kept under the proven bound only if noise explains the excess."""
    mean, error = mean_and_error(by_deal)
    is_noise = mean is None or not error or mean - proven_high <= _PLAUSIBLE_ERRORS * error + ROUNDING
    return _estimate(by_deal, 0, proven_high if is_noise else math.inf)


def _statement(study: Study, ceiling: int, interval: Interval, low: _End, high: _End, rules: str) -> str:
    least, most = rounded_outwards(interval)
    names = " and ".join(map(str.title, study.crows)) + " from this position" * (study.position is not None)
    if low.is_proven and high.is_proven:
        certainty, grounds = "It is proven that", ""
    else:
        certainty = f"With {100 * interval.confidence:g}% confidence,"
        at_low = (
            "a proof" if low.is_proven else counted(interval.low_samples, "stored " * low.is_stored + "deal")
        )
        at_high = f"a {'stored ' * high.is_stored}proof" if high.is_proven else f"{interval.high_samples:,}"
        grounds = f" ({at_low} at the low end, {at_high} at the high end)"
    return (
        f"{certainty} best play against {names} expects from {least:.1f} to {most:.1f} seeds{grounds}, and "
        f"it is proven that no game scores more than {ceiling} ({rules})."
    )
