"""`gourdian.train`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gourdian.errors import GourdianError, whole_number
from gourdian.formats.files import StrPath, checked_path, make_folder
from gourdian.formats.outputs import sole_writer
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.model.evaluators import cache_path, find_evaluator, has_shipped_rules
from gourdian.model.variant import Variant
from gourdian.model.weights import DEFAULT_LAYERS, WEIGHTS, About, Layers, WeightsFile, checked_layers
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import (
    MAX_SEED,
    MAX_THREADS,
    Stop,
    checked_seconds,
)
from gourdian.training.run import DEALS_PER_SEED, Run, Training

DEFAULT_SECONDS = 300.0

_UNUSED = "With the shipped rules, hints keep to the shipped weights unless given this file."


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
    layers: Sequence[int] | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[Training], None] | None = None,
    stop: Stop | None = None,
) -> Training:
    """Fit the value function by self-play, for `time` seconds (by default 300) or for so many `games`.

    It starts from the weights that a hint would use, or from the file `start`, or with start="nothing" from
    random ones, for which `layers` may give the sizes of the network's two layers. Without `out`, the result
    goes in the cache, where hints find it. With `games`, the same `seed` and `threads` give the same weights
    on one machine. With crows="all" the six pairs share the time or the games, and the result's `path` is
    their folder.
    """
    threads = available_cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    plan = None if resume and time is None and games is None else _plan(time, games)
    sizes = None if layers is None else checked_layers(layers)
    job = _Job(threads, whole_number("seed", seed, 0, MAX_SEED), start, sizes, stop)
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
    layers: Layers | None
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
                file = _started(variant, self.start, self.layers, plan, self.seed)
            if self.layers not in (None, file.about.layers):
                wide, narrow = file.about.layers
                raise GourdianError(
                    f"the weights to go on from have layers of {wide} and {narrow} units; "
                    'for other sizes, begin a new run with "nothing" as its start'
                )
            run = Run(variant, file, self.threads, checkpoint)
            run.work(progress, self.stop)
            if run.status().fraction < 1:
                return run.status()
            if out is not None:
                WEIGHTS.check(path)
            replace(run.file, about=replace(run.file.about, plan=None)).write(path, variant)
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
    return {"games": whole_number("games", games, 1, DEALS_PER_SEED)}


def _started(
    variant: Variant, start: StrPath | None, layers: Layers | None, plan: dict[str, float], seed: int
) -> WeightsFile:
    about = About(
        game=variant.game,
        variant=variant.label,
        seats=variant.seats,
        rules_hash=variant.rules.hash,
        rules=variant.rules.overlay(),
        features=next(iter(variant.feature_sets)),
        layers=layers or DEFAULT_LAYERS,
        games=0,
        seconds=0.0,
        seed=seed,
        started_from="nothing",
        plan=plan,
    )
    if start == "nothing":
        return WeightsFile.at_random(about, variant)
    file = find_evaluator(variant, start).file
    origin = f"{file.about.variant} {file.about.rules_hash}"
    about = replace(about, features=file.about.features, layers=file.about.layers, started_from=origin)
    return WeightsFile(about, file.numbers)


def _resumed(variant: Variant, checkpoint: Path, plan: dict[str, float] | None) -> WeightsFile:
    if not os.path.lexists(checkpoint):
        raise GourdianError(f"{checkpoint}: there is no unfinished run to resume")
    file = WeightsFile.read(checkpoint, variant)
    if (file.about.variant, file.about.rules_hash) != (variant.label, variant.rules.hash):
        raise GourdianError(
            f"{checkpoint}: this run is for {file.about.variant} with rules {file.about.rules_hash}"
        )
    plan = plan or file.about.plan or {}
    if not (plan.get("games") or plan.get("seconds")) or file.about.games >= DEALS_PER_SEED:
        raise GourdianError(f"{checkpoint}: this is not a checkpoint")
    return replace(file, about=replace(file.about, plan=plan))
