"""Means over deals, with their errors and intervals, and a test that may be made after every deal."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

CONFIDENCE = 0.95

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_ROUNDING = 1e-9  # a smaller spread comes from arithmetic, not from the deals
_STAKES = 8
_HIGHEST_STAKE = 0.9


def mean_and_error(by_deal: Numbers | None) -> tuple[float | None, float | None]:
    """A sample with no spread, one of a single deal included, has no error: 0 would claim certainty."""
    if by_deal is None or len(by_deal) == 0:
        return None, None
    has_spread = np.ptp(by_deal) > _ROUNDING
    return float(by_deal.mean()), float(by_deal.std(ddof=1) / np.sqrt(len(by_deal))) if has_spread else None


def ratio_and_error(amounts: Numbers, counts: Numbers) -> tuple[float | None, float | None]:
    """The amount for each thing counted, from both by deal. Its error is by the delta method."""
    if not counts.any():
        return None, None
    ratio = float(amounts.sum() / counts.sum())
    return ratio, mean_and_error((amounts - ratio * counts) / counts.mean())[1]


def quantile_and_interval(by_deal: Numbers, level: float) -> tuple[float | None, float | None, float | None]:
    """A quantile of values that come in a row for each deal, and the ends of its confidence interval.

    However a deal's values depend on each other, the share of all values below the true quantile has a
    variance of at most level * (1 - level) / deals. An end that lies beyond the sample is None.
    """
    if not (deals := len(by_deal)):
        return None, None, None
    reach = _Z * math.sqrt(level * (1 - level) / deals) + 0.5 / deals

    def at(share: float) -> float | None:
        return float(np.quantile(by_deal, share, method="inverted_cdf")) if 0 < share < 1 else None

    return at(level), at(level - reach), at(level + reach)


def bounded_interval(by_deal: Numbers | None, least: float, most: float) -> tuple[float, float] | None:
    """A confidence interval for the mean of values that lie from `least` to `most`, such as shares of wins.

    A sample's own spread says nothing of results that have not come up yet. So z²/2 deals, about two, are
    added at each extreme before the normal interval is taken. For values that are only ever one extreme or
    the other, this is Agresti and Coull's interval.
    """
    if by_deal is None or len(by_deal) == 0:
        return None
    values = np.append(by_deal, [least, most])
    weights = np.append(np.ones(len(by_deal)), [_Z**2 / 2] * 2)
    centre = np.average(values, weights=weights)
    reach = _Z * math.sqrt(np.average((values - centre) ** 2, weights=weights) / weights.sum())
    return max(least, float(centre - reach)), min(most, float(centre + reach))


class SequentialTest:
    """Decides between "the mean is above 0" and "the mean is below `margin`", for values within ±`reach`.

    Each claim has a bettor, who stakes a share of their wealth on every value. If the claim is false their
    wealth is a non-negative supermartingale, and by Ville's inequality it ever grows 1/`error_rate` times
    with probability at most `error_rate`. That holds for any distribution, however often one looks.
    """

    def __init__(self, margin: float, reach: float, error_rate: float) -> None:
        self._margin, self._reach, self._goal = margin, reach, -math.log(error_rate)
        # A bettor's wealth is the mean of those of several stakes. The least suits the widest spread.
        self._stakes = np.geomspace(_HIGHEST_STAKE * margin / reach, _HIGHEST_STAKE, _STAKES)
        self._log_wealths = np.full((2, _STAKES), -math.log(_STAKES))
        self.is_above_zero = self.is_below_margin = False

    def add(self, value: float) -> bool:
        """Whether either claim has now been shown."""
        gains = value / self._reach, (self._margin - value) / (self._reach - self._margin)
        self._log_wealths += np.log1p(np.outer(gains, self._stakes))
        shown = np.logaddexp.reduce(self._log_wealths, axis=1) >= self._goal
        self.is_above_zero, self.is_below_margin = map(bool, shown)
        return self.is_above_zero or self.is_below_margin
