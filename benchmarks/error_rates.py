"""Checks by simulation that the intervals and verdicts of matches and tournaments keep their stated rates.

Run it from the top of the project: python -m benchmarks.error_rates
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from gourdian.matches.ratings import elo_ratings
from gourdian.model.statistics import SequentialTest, bounded_interval

SHARES = (0, 0.5, 1)  # of a deal's two games
DEALS = (5, 20, 100)
FIELDS = ((0, 0), (200, -200), (250, -50, -200), (500, 100, 0, -100, -500))  # true ratings

rng = np.random.default_rng(0)


def _coverage(what: str, deals: int, coverages: list[float]) -> str:
    return f"{what}, {deals} deals: covered {np.mean(coverages):.1%}, and at least {min(coverages):.1%}"


def win_intervals(trials: int = 1000) -> Iterator[str]:
    """For every win rate and every chance of a split deal on a grid."""
    rates, splits = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99), (0, 0.5, 0.9, 1)
    for deals in DEALS:
        coverages = []
        for rate, split in product(rates, splits):
            even = split * 2 * (1 - rate)
            chances = np.maximum([1 - rate - even / 2, even, rate - even / 2], 0)
            samples = rng.choice(SHARES, (trials, deals), p=chances)
            low, high = np.transpose([bounded_interval(sample, 0, 1) for sample in samples])
            coverages.append(np.mean((low <= rate) & (rate <= high)))
        yield _coverage("win rates", deals, coverages)


def rating_intervals(trials: int = 200) -> Iterator[str]:
    """Half of the time a pair's second game ends as its first did."""
    for deals in DEALS:
        coverages = []
        for truth in map(np.array, FIELDS):
            chances, covered = 1 / (1 + 10 ** ((truth[None] - truth[:, None]) / 400)), []
            for _ in range(trials):
                first, fresh = rng.random((2, deals, *chances.shape)) < chances
                wins = 1.0 * first + np.where(rng.random(first.shape) < 0.5, first, fresh)
                _, low, high = elo_ratings(np.triu(wins, 1) + np.triu(2 - wins, 1).swapaxes(1, 2))
                covered.append((low <= truth) & (truth <= high))
            coverages.append(float(np.mean(covered)))
        yield _coverage("ratings", deals, coverages)


def verdicts(trials: int = 1000) -> Iterator[str]:
    """At the two true differences at which a wrong verdict is likeliest."""
    cases: dict[str, tuple[float, float, Callable[[float], np.ndarray]]] = {
        "win rate": (
            0.1,
            1,
            lambda gap: rng.choice([-1, 0, 1], 10_000, p=[0.25 - gap / 2, 0.5, 0.25 + gap / 2]),
        ),
        "score": (2, 350, lambda gap: rng.normal(gap, 15, 10_000)),
    }
    for name, (margin, reach, differences) in cases.items():
        for gap in (0, margin):
            wrong, lengths = 0, []
            for _ in range(trials):
                test, values = SequentialTest(margin, reach, 0.05), differences(gap)
                lengths.append(next((n for n, value in enumerate(values, 1) if test.add(value)), len(values)))
                wrong += test.is_below_margin if gap else test.is_above_zero
            yield (
                f"verdicts on a {name}, margin {margin}, true difference {gap}: "
                f"{wrong / trials:.1%} wrong, after {np.mean(lengths):.0f} deals on average"
            )


if __name__ == "__main__":
    for check in (win_intervals, rating_intervals, verdicts):
        for line in check():
            print(line, flush=True)
