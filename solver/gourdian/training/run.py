"""One run of self-play, from a file of weights to the end of its plan."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic

import numpy as np

from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Variant
from gourdian.model.weights import Floats, WeightsFile
from gourdian.runtime.limits import (
    Stop,
    derived_seed,
    is_set,
)
from gourdian.runtime.threads import run_jobs
from gourdian_ext.learn import Network, Trainer
from gourdian_ext.search import Budget

DEALS_PER_SEED = 10**10

_GAMES_PER_ROUND = 100  # for each thread, between poolings of their weights
_SECONDS_BETWEEN_CHECKPOINTS = 15
_PEAK_RATE = 6e-4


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
    """Each thread trains its own copy of the weights, and after every round the copies are averaged.
    So threads share nothing while they work, and the result does not depend on their timing."""

    def __init__(self, variant: Variant, file: WeightsFile, threads: int, checkpoint: Path) -> None:
        self.file, self._checkpoint, self._variant = file, checkpoint, variant
        self._copies = [file.load(variant) for _ in range(threads)]
        self._trainers = [
            Trainer(
                Network(variant.features(file.about.features), copy),
                variant.opening(),
                derived_seed(file.about.seed, file.about.games, thread),
            )
            for thread, copy in enumerate(self._copies)
        ]
        self._recent_score: float | None = None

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
            len(self._trainers),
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
        rate = _learning_rate(self.status().fraction, about.games)
        budget = Budget(None if plan.get("games") else plan["seconds"] - about.seconds)

        def play(thread: int) -> tuple[int, float, Floats]:
            done = thread * _GAMES_PER_ROUND
            self._copies[thread].assign(self.file.numbers.tobytes())
            games, scores = self._trainers[thread].train(
                first_deal + done, min(_GAMES_PER_ROUND, left - done), rate, budget
            )
            return games, scores, np.frombuffer(self._copies[thread].to_bytes(), np.float32)

        busy = min(len(self._trainers), -(-left // _GAMES_PER_ROUND))
        results = run_jobs([partial(play, thread) for thread in range(busy)], [budget], stop)
        counts, scores, copies = zip(*results, strict=True)
        games = sum(counts)
        score = sum(scores) / games
        self._recent_score = score if self._recent_score is None else 0.9 * self._recent_score + 0.1 * score
        about = replace(about, games=about.games + games, seconds=about.seconds + monotonic() - started)
        self.file = WeightsFile(about, np.mean(copies, axis=0, dtype=np.float32))


def _learning_rate(fraction: float, games: int) -> float:
    """It rises over the first games, so as not to shake good weights apart, then falls to nearly nothing."""
    return _PEAK_RATE * min(1.0, 0.1 + games / 2000) * (1.01 - fraction)
