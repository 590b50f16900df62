"""One run of self-play, from a file of weights to the end of its plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic

import numpy as np

from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Variant
from gourdian.model.weights import ANY_DECK, WeightsFile
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian.runtime.threads import run_jobs
from gourdian.training.learner import Learner, Table
from gourdian_ext.search import Budget

DEALS_PER_SEED = 10**10

_GAMES_PER_ROUND = 48  # for each thread, between poolings of their weights
_SECONDS_BETWEEN_CHECKPOINTS = 15
_WARM_UP_GAMES = 400
# The highest learning rate, by the origin of a run: higher with more to learn.
_PEAK_RATES = {"nothing": 3e-3, ANY_DECK: 2e-3}
_USUAL_PEAK_RATE = 5e-4


@dataclass(frozen=True)
class Training:
    """How a run stands, or how it ended."""

    path: Path  # of the weights; of the checkpoint, if the run is not finished
    finished: bool
    fraction: float  # of the run that is done
    games: int
    seconds: float
    threads: int
    recent_score: float | None  # the first seat's, in the last games, where some moves are bad on purpose
    notes: tuple[str, ...] = ()


class Run:
    """The variants share the games equally. Each thread trains its own copy of the weights, and after every
    round the copies are averaged. So threads share nothing while they work, and the result does not depend
    on their timing."""

    def __init__(
        self, variants: Sequence[Variant], file: WeightsFile, threads: int, checkpoint: Path
    ) -> None:
        self.file, self._checkpoint, self._variant = file, checkpoint, variants[0]
        self._tables = [Table.of(variant, file.about.features) for variant in variants]
        self._learners = [
            Learner(file, self._variant, derived_seed(file.about.seed, file.about.games, thread))
            for thread in range(threads)
        ]
        self._recent_score: float | None = None
        self.peak_rate = _PEAK_RATES.get(file.about.origin, _USUAL_PEAK_RATE)

    def tables(self, first_deal: int) -> list[Table]:
        """Those for the round of one thread that begins with that deal."""
        return self._tables

    def status(self) -> Training:
        about = self.file.about
        plan = about.plan or {}
        fraction = about.games / plan["games"] if plan.get("games") else about.seconds / plan["seconds"]
        return Training(
            self._checkpoint,
            False,
            min(fraction, 1.0),
            about.games,
            about.seconds,
            len(self._learners),
            self._recent_score,
        )

    def work(self, progress: Callable[[Training], None] | None, stop: Stop | None) -> None:
        self._save()  # a path that cannot be written is found now, not at the end
        saved = monotonic()
        try:
            while self.status().fraction < 1 and not is_set(stop):
                self._play_round(stop)
                if monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    self._save()
                    saved = monotonic()
                if progress is not None:
                    progress(self.status())
        finally:
            self._save()

    def _save(self) -> None:
        self.file.write(self._checkpoint, self._variant)

    def _play_round(self, stop: Stop | None) -> None:
        about, plan, started = self.file.about, self.file.about.plan or {}, monotonic()
        left = int(plan.get("games") or DEALS_PER_SEED) - about.games
        first_deal = FIRST_TRAINING_DEAL + about.seed % 10**8 * DEALS_PER_SEED + about.games
        deals = range(first_deal, first_deal + min(left, len(self._learners) * _GAMES_PER_ROUND))
        shares = [deals[done : done + _GAMES_PER_ROUND] for done in range(0, len(deals), _GAMES_PER_ROUND)]
        budget = Budget(None if plan.get("games") else plan["seconds"] - about.seconds)
        jobs = [
            partial(learner.play_round, self.file, self.tables(share.start), share, self._rate(), budget)
            for learner, share in zip(self._learners, shares, strict=False)
        ]
        counts, scores, copies = zip(*run_jobs(jobs, [budget], stop), strict=True)
        games = sum(counts)
        score = sum(scores) / games
        self._recent_score = score if self._recent_score is None else 0.9 * self._recent_score + 0.1 * score
        about = replace(about, games=about.games + games, seconds=about.seconds + monotonic() - started)
        self.file = WeightsFile(about, np.mean(copies, axis=0, dtype=np.float32))

    def _rate(self) -> float:
        """It rises at first, so as not to shake good weights apart, and then falls to nearly nothing."""
        warmth = min(1.0, 0.1 + self.file.about.games / _WARM_UP_GAMES)
        return self.peak_rate * warmth * (1.01 - self.status().fraction)
