"""Elo ratings from games between pairs, with intervals that take the deal as the unit.

The ratings are those of the Bradley-Terry model that make the results likeliest. The intervals come from the
Bayesian bootstrap: the deals are given random weights, and the ratings fitted again, many times. Each agent
is also credited with half an imaginary deal of wins and half a deal of losses, shared among its opponents
and weighted at random too. For two agents that is Jeffreys's prior, and it keeps a clean sweep finite.
"""

import math

import numpy as np

from gourdian.model.statistics import CONFIDENCE, Numbers

_ELO_PER_LOGIT = 400 / math.log(10)
_IMAGINARY_DEALS = 0.5
_LEAST_POINTS = 1e-3  # that an agent is taken to have won and lost, whatever the weights
_RESAMPLES = 1000
_MOST_BLOCKS = 1000  # more deals than this are weighted in blocks, which bounds the work
_MOST_STEPS = 100


def elo_ratings(points: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The ratings, whose mean is 0, and their intervals' low and high ends.

    `points[deal, a, b]` is what agent a won from agent b: 1 for each win, and a half for each draw.
    """
    deals, agents, _ = points.shape
    games_per_deal = (points + points.swapaxes(1, 2)).max(initial=1)
    shares = (1 - np.eye(agents)) / (agents - 1)
    [elo] = _fit(points.sum(axis=0, keepdims=True) + _IMAGINARY_DEALS * games_per_deal * shares)

    rng = np.random.default_rng(0)
    blocks = np.zeros((min(deals, _MOST_BLOCKS), agents, agents))
    np.add.at(blocks, np.arange(deals) % _MOST_BLOCKS, points)
    real = np.tensordot(rng.exponential(size=(_RESAMPLES, len(blocks))), blocks, axes=1)
    imaginary = games_per_deal * rng.gamma(_IMAGINARY_DEALS * shares, size=real.shape)
    resampled = _fit(real + imaginary + _LEAST_POINTS * shares)
    low, high = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    return elo, np.minimum(low, elo), np.maximum(high, elo)


def _fit(points: Numbers) -> Numbers:
    """The maximum-likelihood ratings for each of a stack of cross-tables, by Newton's method."""
    games, strengths = points + points.swapaxes(1, 2), np.zeros(points.shape[:2])
    for _ in range(_MOST_STEPS):
        chances = (1 + np.tanh((strengths[:, :, None] - strengths[:, None, :]) / 2)) / 2
        gradient = (points - games * chances).sum(axis=2, keepdims=True)
        variances = games * chances * (1 - chances)
        hessian = variances.sum(axis=2, keepdims=True) * np.eye(points.shape[1]) - variances
        step = np.linalg.solve(hessian + 1, gradient)[:, :, 0]  # adding 1 holds the mean at 0
        sizes = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(sizes, 1)  # a long step could overshoot
        if sizes.max() < 1e-6:
            break
    return _ELO_PER_LOGIT * strengths
