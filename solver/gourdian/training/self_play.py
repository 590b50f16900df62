"""`gourdian.train`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic

import numpy as np

from gourdian.errors import GourdianError, whole_number
from gourdian.formats.files import StrPath, checked_path, make_folder
from gourdian.formats.outputs import sole_writer
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.model.evaluators import cache_path, find_evaluator, has_shipped_rules
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.variant import Variant
from gourdian.model.weights import WEIGHTS, About, Floats, WeightsFile, random_weights
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import (
    MAX_SEED,
    MAX_THREADS,
    Stop,
    checked_seconds,
    derived_seed,
    is_set,
)
from gourdian.runtime.threads import run_jobs
from gourdian_ext.learn import Network, Trainer, Weights
from gourdian_ext.search import Budget

DEFAULT_SECONDS = 300.0

_GAMES_PER_ROUND = 100  # for each thread, between poolings of their weights
_SECONDS_BETWEEN_CHECKPOINTS = 15
_PEAK_RATE = 6e-4
_DEALS_PER_SEED = 10**10
_UNUSED = "With the shipped rules, hints keep to the shipped weights unless given this file."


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


def train(
    game: str = DEFAULT_GAME,
    *,
    crows: str | Sequence[str] | None = None,
    players: int | None = None,
    rules: RulesSource = None,
    time: float | None = None,
    games: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    start: StrPath | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[Training], None] | None = None,
    stop: Stop | None = None,
) -> Training:
    """Fit the value function by self-play, for `time` seconds (by default 300) or for so many `games`.

    It starts from the weights that a hint would use, or from the file `start`, or with start="nothing" from
    random ones. Without `out`, the result goes in the cache, where hints find it. With `games`, the same
    `seed` and `threads` give the same weights on one machine. With crows="all" the six pairs share the
    time or the games, and the result's `path` is their folder.
    """
    threads = available_cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    plan = None if resume and time is None and games is None else _plan(time, games)
    job = _Job(threads, whole_number("seed", seed, 0, MAX_SEED), start, stop)
    variants = choose_variants(game, rules, players=players, crows=crows)
    if len(variants) == 1:
        return job.fit(variants[0], plan, out, resume, progress)
    if out is not None:
        raise GourdianError("one file holds one set of weights; without --out, all of them go in the cache")
    return _fit_each(job, variants, plan, resume, progress)


@dataclass(frozen=True)
class _Job:
    threads: int
    seed: int
    start: StrPath | None
    stop: Stop | None

    def fit(
        self,
        variant: Variant,
        plan: dict[str, float] | None,
        out: StrPath | None,
        resume: bool,
        progress: Callable[[Training], None] | None,
    ) -> Training:
        """Only a run that is resumed may have no `plan`, and keeps its own."""
        path = cache_path(variant) if out is None else checked_path(out)
        if out is None:
            make_folder(path.parent)
        else:
            WEIGHTS.check(path)
        checkpoint = _checkpoint_of(path)
        with sole_writer(path):
            if resume or plan is None:
                file = _resumed(variant, checkpoint, plan)
            elif os.path.lexists(checkpoint):
                raise GourdianError(
                    f"{checkpoint}: an unfinished run is saved here; resume it, or delete this file"
                )
            else:
                file = _started(variant, self.start, plan, self.seed)
            run = _Run(variant, file, self.threads, checkpoint)
            run.work(progress, self.stop)
            if run.status().fraction < 1:
                return run.status()
            if out is not None:
                WEIGHTS.check(path)
            replace(run.file, about=replace(run.file.about, plan=None)).write(path, variant.features().size)
            checkpoint.unlink()
        unused = out is None and has_shipped_rules(variant)
        return replace(run.status(), path=path, finished=True, notes=(_UNUSED,) * unused)


def _fit_each(
    job: _Job,
    variants: Sequence[Variant],
    plan: dict[str, float] | None,
    resume: bool,
    progress: Callable[[Training], None] | None,
) -> Training:
    """One after another, with equal shares of the plan. The checkpoint shows where a run has got to."""
    count, first = len(variants), 0
    share = plan and {
        key: max(1, whole // count) if key == "games" else whole / count for key, whole in plan.items()
    }
    if resume:
        checkpoints = [_checkpoint_of(cache_path(variant)) for variant in variants]
        first = next((index for index, path in enumerate(checkpoints) if os.path.lexists(path)), 0)
        share = _resumed(variants[first], checkpoints[first], share).about.plan
    done: list[Training] = []

    def overall(status: Training) -> Training:
        return replace(
            status,
            fraction=(first + len(done) + status.fraction) / count,
            games=sum(one.games for one in (*done, status)),
            seconds=sum(one.seconds for one in (*done, status)),
        )

    for variant in variants[first:]:
        report = None if progress is None else lambda status: progress(overall(status))
        status = job.fit(variant, share, None, resume and not done, report)
        result = overall(status)
        if not status.finished:
            return result
        done.append(status)
    return replace(result, path=result.path.parent)


def _checkpoint_of(path: Path) -> Path:
    return path.with_name(path.name + ".checkpoint")


def _plan(time: float | None, games: int | None) -> dict[str, float]:
    if games is None:
        return {"seconds": DEFAULT_SECONDS if time is None else checked_seconds("time", time)}
    if time is not None:
        raise GourdianError("give a time or a number of games, not both")
    return {"games": whole_number("games", games, 1, _DEALS_PER_SEED)}


def _started(variant: Variant, start: StrPath | None, plan: dict[str, float], seed: int) -> WeightsFile:
    features = variant.features()
    if start == "nothing":
        numbers, origin = random_weights(features.size, seed), "nothing"
    else:
        file = find_evaluator(variant, start).file
        numbers, origin = file.numbers, f"{file.about.variant} {file.about.rules_hash}"
    about = About(
        game=variant.game,
        variant=variant.label,
        seats=variant.seats,
        rules_hash=variant.rules.hash,
        rules=variant.rules.overlay(),
        features=features.version,
        games=0,
        seconds=0.0,
        seed=seed,
        started_from=origin,
        plan=plan,
    )
    return WeightsFile(about, numbers)


def _resumed(variant: Variant, checkpoint: Path, plan: dict[str, float] | None) -> WeightsFile:
    if not os.path.lexists(checkpoint):
        raise GourdianError(f"{checkpoint}: there is no unfinished run to resume")
    file = WeightsFile.read(checkpoint, variant)
    if (file.about.variant, file.about.rules_hash) != (variant.label, variant.rules.hash):
        raise GourdianError(
            f"{checkpoint}: this run is for {file.about.variant} with rules {file.about.rules_hash}"
        )
    plan = plan or file.about.plan or {}
    if not (plan.get("games") or plan.get("seconds")) or file.about.games >= _DEALS_PER_SEED:
        raise GourdianError(f"{checkpoint}: this is not a checkpoint")
    return replace(file, about=replace(file.about, plan=plan))


class _Run:
    """Each thread trains its own copy of the weights, and after every round the copies are averaged.
    So threads share nothing while they work, and the result does not depend on their timing."""

    def __init__(self, variant: Variant, file: WeightsFile, threads: int, checkpoint: Path) -> None:
        self.file, self._checkpoint, self._feature_count = file, checkpoint, variant.features().size
        self._copies = [Weights(self._feature_count) for _ in range(threads)]
        self._trainers = [
            Trainer(
                Network(variant.features(), copy),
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
        self.file.write(self._checkpoint, self._feature_count)

    def _play_round(self, stop: Stop | None) -> None:
        about, plan, started = self.file.about, self.file.about.plan or {}, monotonic()
        left = int(plan.get("games") or _DEALS_PER_SEED) - about.games
        first_deal = FIRST_TRAINING_DEAL + about.seed % 10**8 * _DEALS_PER_SEED + about.games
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
