"""One run of self-play, from a file of weights to the end of its plan."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Variant
from gourdian.model.weights import ANY_DECK, About, WeightsFile
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian.runtime.slices import Slices, running_seconds, seconds_left_in_slice
from gourdian.runtime.threads import run_jobs
from gourdian.training.learner import Environment, Learner
from gourdian_ext.search import Budget

DEALS_PER_SEED = 10**10

_GAMES_PER_ROUND = 48  # for each thread, between averagings of their weights
_LONGEST_STEP = 0.1  # seconds, after which a stop is seen
_WARM_UP_GAMES = 400
# The peak learning rate, by the weights that a run starts from. It is higher where there is more to learn.
_PEAK_RATES = {"nothing": 3e-3, ANY_DECK: 2e-3}
_USUAL_PEAK_RATE = 5e-4
# A short run of solitaire from the general weights has far to go, and gains from a much higher rate.
_SHORT_RUN_RATE = 1e-2
_SHORT_RUN_GAMES = 16_000
_SHORT_RUN_SECONDS = 60  # over all threads


class Run:
    """The variants share the games equally. Each thread trains its own copy of the weights, and after every
    round the copies are averaged. So threads share nothing while they work, and the result does not depend
    on their timing. With one thread, all the work is done on the caller's."""

    def __init__(self, variants: Sequence[Variant], file: WeightsFile, threads: int) -> None:
        self.file = file
        self.recent_score: float | None = None  # the first seat's, with exploration
        self.peak_rate = _peak_rate(file.about, threads)
        self._plan = file.about.plan or {}
        self._environments = [Environment.of(variant, file.about.features) for variant in variants]
        self._learners = [
            Learner(file, variants[0], derived_seed(file.about.seed, file.about.games, thread))
            for thread in range(threads)
        ]

    @property
    def fraction(self) -> float:
        """How much of the plan is done."""
        about, plan = self.file.about, self._plan
        return min(about.games / plan["games"] if plan.get("games") else about.seconds / plan["seconds"], 1.0)

    def environments(self, first_deal: int) -> list[Environment]:
        """What one thread plays in the round that begins with that deal. A subclass may vary them."""
        return self._environments

    def rate(self) -> float:
        """The learning rate has a warm-up, which protects good weights, and then decays linearly."""
        warm_up = min(1.0, 0.1 + self.file.about.games / _WARM_UP_GAMES)
        return self.peak_rate * warm_up * (1.01 - self.fraction)

    def rounds(self, stop: Stop | None) -> Slices[None]:
        """Train until the plan is done, and report the fraction done after each round."""
        try:
            while self.fraction < 1 and not is_set(stop):
                yield from self._play_round(stop)
                yield self.fraction
        finally:
            for learner in self._learners:
                learner.end_round()

    def _play_round(self, stop: Stop | None) -> Slices[None]:
        about, started = self.file.about, running_seconds()
        deadline = started + (math.inf if self._plan.get("games") else self._plan["seconds"] - about.seconds)
        learners = self._begin_round()
        while busy := [learner for learner in learners if learner.is_busy]:
            budget = Budget(min(seconds_left_in_slice(), _LONGEST_STEP, deadline - running_seconds()))
            if len(busy) == 1:
                busy[0].advance(budget)
            else:
                run_jobs([partial(learner.advance, budget) for learner in busy], [budget], stop)
            if is_set(stop) or running_seconds() >= deadline:
                break
            yield
        if scores := [score for learner in learners for score in learner.scores]:
            latest = fmean(scores)
            self.recent_score = (
                latest if self.recent_score is None else 0.9 * self.recent_score + 0.1 * latest
            )
        games = about.games + sum(learner.games for learner in learners)
        about = replace(about, games=games, seconds=about.seconds + running_seconds() - started)
        copies = [learner.numbers for learner in learners]
        self.file = WeightsFile(about, np.mean(copies, axis=0, dtype=np.float32) if copies[1:] else copies[0])

    def _begin_round(self) -> list[Learner]:
        """Share out the round's deals, and return the learners that got any."""
        about = self.file.about
        left = int(self._plan.get("games") or DEALS_PER_SEED) - about.games
        first_deal = FIRST_TRAINING_DEAL + about.seed % 10**8 * DEALS_PER_SEED + about.games
        deals = range(first_deal, first_deal + min(left, len(self._learners) * _GAMES_PER_ROUND))
        shares = [deals[done : done + _GAMES_PER_ROUND] for done in range(0, len(deals), _GAMES_PER_ROUND)]
        for learner, share in zip(self._learners, shares, strict=False):
            learner.begin_round(self.file, self.environments(share.start), share, self.rate())
        return self._learners[: len(shares)]


def _peak_rate(about: About, threads: int) -> float:
    """From the general weights, solitaire has `_SHORT_RUN_RATE`. A longer run divides that by the square root
    of how many times longer it is, down to the usual rate."""
    usual, plan = _PEAK_RATES.get(about.origin, _USUAL_PEAK_RATE), about.plan or {}
    if about.seats > 1 or about.origin != ANY_DECK:
        return usual
    length = plan.get("games", 0) / _SHORT_RUN_GAMES or plan["seconds"] * threads / _SHORT_RUN_SECONDS
    return max(_SHORT_RUN_RATE / math.sqrt(max(length, 1)), usual)
