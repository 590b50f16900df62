"""One run of self-play, from a file of weights to the end of its plan."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from statistics import fmean

from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Variant
from gourdian.model.weights import ANY_DECK, About, WeightsFile
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian.runtime.slices import Slices, running_seconds, seconds_left_in_slice
from gourdian.runtime.threads import run_jobs
from gourdian.training.learner import Learner
from gourdian.training.rounds import Environment, Round
from gourdian_ext.learn import Actor
from gourdian_ext.search import Budget

DEALS_PER_SEED = 10**10
USEFUL_THREADS = 4  # learning is about a quarter of the work, and is done on one

_GAMES_PER_ROUND = 48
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
    """The variants share the games equally. In each round, one thread learns from the games of the round
    before, and then joins the others in playing new ones. They play by the weights that the round began with,
    so the result depends neither on the number of threads nor on their timing. With one thread, all the work
    is done on the caller's."""

    def __init__(self, variants: Sequence[Variant], file: WeightsFile, threads: int) -> None:
        self.file = file
        self.recent_score: float | None = None  # the first seat's, with exploration
        self.peak_rate = _peak_rate(file.about, threads)
        self._plan = file.about.plan or {}
        self._environments = [Environment.of(variant, file.about.features) for variant in variants]
        self._learner = Learner(file, variants[0], derived_seed(file.about.seed, file.about.games))
        self._actors, self._weights_in_play = [Actor() for _ in range(threads)], file.load(variants[0])
        self._lesson: Slices[None] | None = None  # the learning that the last round has left to do

    @property
    def fraction(self) -> float:
        """How much of the plan is done."""
        about, plan = self.file.about, self._plan
        return min(about.games / plan["games"] if plan.get("games") else about.seconds / plan["seconds"], 1.0)

    def environments(self, first_deal: int) -> list[Environment]:
        """What is played in the round that begins with that deal. A subclass may vary them."""
        return self._environments

    def rate(self) -> float:
        """The learning rate has a warm-up, which protects good weights, and then decays linearly."""
        warm_up = min(1.0, 0.1 + self.file.about.games / _WARM_UP_GAMES)
        return self.peak_rate * warm_up * (1.01 - self.fraction)

    def rounds(self, stop: Stop | None) -> Slices[None]:
        """Train until the plan is done, and report the fraction done after each round."""
        while (self.fraction < 1 or (self._lesson and self._plan.get("games"))) and not is_set(stop):
            yield from self._play_round(stop)
            yield self.fraction

    def _play_round(self, stop: Stop | None) -> Slices[None]:
        about, started = self.file.about, running_seconds()
        deadline = started + (math.inf if self._plan.get("games") else self._plan["seconds"] - about.seconds)
        games, rate = self._next_round(), self.rate()
        jobs: list[Iterator[None]] = [games.play(actor) for actor in self._actors]
        if self._lesson:
            jobs[0] = chain(self._lesson, jobs[0])
        while jobs:
            games.budget = Budget(min(seconds_left_in_slice(), _LONGEST_STEP, deadline - running_seconds()))
            steps = [partial(_advance, job, games.budget) for job in jobs]
            jobs = list(compress(jobs, run_jobs(steps, [games.budget], stop) if steps[1:] else [steps[0]()]))
            if is_set(stop) or running_seconds() >= deadline:
                break
            yield
        if episodes := games.episodes:
            latest = fmean(episode.score for episode in episodes)
            self.recent_score = (
                latest if self.recent_score is None else 0.9 * self.recent_score + 0.1 * latest
            )
        seconds = about.seconds + running_seconds() - started
        about = replace(about, games=about.games + len(episodes), seconds=seconds)
        self.file = WeightsFile(about, self._learner.numbers)
        self._lesson = self._learner.learn(episodes, self.file, rate) if episodes else None

    def _next_round(self) -> Round:
        about = self.file.about
        left = int(self._plan.get("games") or DEALS_PER_SEED) - about.games
        first_deal = FIRST_TRAINING_DEAL + about.seed % 10**8 * DEALS_PER_SEED + about.games
        deals = range(first_deal, first_deal + min(left, _GAMES_PER_ROUND))
        self._weights_in_play.assign(self.file.numbers.tobytes())
        return Round(self._weights_in_play, self.environments(first_deal), deals, self._learner.drift)


def _advance(job: Iterator[None], budget: Budget) -> bool:
    """By one step at least, and then until the time is up. Returns whether it has further to go."""
    return any(budget.time_is_up for _ in job)


def _peak_rate(about: About, threads: int) -> float:
    """From the general weights, solitaire has `_SHORT_RUN_RATE`. A longer run divides that by the square root
    of how many times longer it is, down to the usual rate."""
    usual, plan = _PEAK_RATES.get(about.origin, _USUAL_PEAK_RATE), about.plan or {}
    if about.seats > 1 or about.origin != ANY_DECK:
        return usual
    threads = min(threads, USEFUL_THREADS)
    length = plan.get("games", 0) / _SHORT_RUN_GAMES or plan["seconds"] * threads / _SHORT_RUN_SECONDS
    return max(_SHORT_RUN_RATE / math.sqrt(max(length, 1)), usual)
