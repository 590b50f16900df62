"""`gourdian.train`."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from gourdian.errors import GourdianError, whole_number
from gourdian.formats.files import StrPath, checked_path, make_folder, write_atomically
from gourdian.formats.outputs import sole_writer
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.model.evaluators import cache_path, has_shipped_rules
from gourdian.model.variant import Variant
from gourdian.model.weights import WEIGHTS, Layers, WeightsFile, checked_layers
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import MAX_SEED, MAX_THREADS, Stop, checked_seconds
from gourdian.training.run import DEALS_PER_SEED, Run, Training
from gourdian.training.starts import Group, Plan, group_by_weights, resumed, started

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
    their folder. Those that start from the same weights are trained as one network, so each learns from all.
    """
    threads = available_cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    plan = None if resume and time is None and games is None else _plan(time, games)
    sizes = None if layers is None else checked_layers(layers)
    job = _Job(threads, whole_number("seed", seed, 0, MAX_SEED), start, sizes, stop)
    variants = choose_variants(game, rules, players=players, crows=crows)
    groups = _unfinished_groups(variants, start, out) if resume else group_by_weights(variants, start)
    if out is not None and len(groups[0]) < len(variants):
        raise GourdianError(
            "one file holds one set of weights, and these pairs cannot share the ones that they start from; "
            "without --out, all of them go in the cache"
        )
    result = job.fit_each(groups, len(variants), plan, out, resume, progress)
    is_many = result.finished and out is None and len(variants) > 1
    return replace(result, path=result.path.parent) if is_many else result


@dataclass(frozen=True)
class _Job:
    threads: int
    seed: int
    start: StrPath | None
    layers: Layers | None
    stop: Stop | None

    def fit_each(
        self,
        groups: Sequence[Group],
        count: int,
        plan: Plan | None,
        out: StrPath | None,
        resume: bool,
        progress: Callable[[Training], None] | None,
    ) -> Training:
        """One after another. The plan is for `count` variants, of which those in no group are done. Only a
        run that is resumed may have no plan, and keeps its own."""
        planned = count
        if plan is None:
            checkpoint = _checkpoint_of(_path_for(groups[0], out))
            plan, planned = resumed(groups[0], checkpoint, None).about.plan or {}, len(groups[0])
        done: list[Training] = []

        def overall(status: Training) -> Training:
            ahead = sum(map(len, groups[len(done) :])) - len(groups[len(done)]) * status.fraction
            return replace(
                status,
                fraction=1 - ahead / count,
                games=sum(one.games for one in (*done, status)),
                seconds=sum(one.seconds for one in (*done, status)),
            )

        for group in groups:
            report = None if progress is None else lambda status: progress(overall(status))
            status = self.fit(group, _share(plan, planned, len(group)), out, resume and not done, report)
            result = overall(status)
            if not status.finished:
                break
            done.append(status)
        return result

    def fit(
        self,
        group: Group,
        plan: Plan,
        out: StrPath | None,
        resume: bool,
        progress: Callable[[Training], None] | None,
    ) -> Training:
        path = _path_for(group, out)
        if out is None:
            make_folder(path.parent)
        else:
            WEIGHTS.check(path)
        checkpoint = _checkpoint_of(path)
        targets = [cache_path(variant) for variant in group] if out is None else [path]
        with ExitStack() as locks:
            for target in targets:
                locks.enter_context(sole_writer(target))
            if resume:
                file = resumed(group, checkpoint, plan)
            elif os.path.lexists(checkpoint):
                raise GourdianError(
                    f"{checkpoint}: an unfinished run is saved here; resume it, or delete this file"
                )
            else:
                file = started(group, self.start, self.layers, plan, self.seed)
            if self.layers not in (None, file.about.layers):
                wide, narrow = file.about.layers
                raise GourdianError(
                    f"the weights to go on from have layers of {wide} and {narrow} units; "
                    'for other sizes, begin a new run with "nothing" as its start'
                )
            run = Run(group, file, self.threads, checkpoint)
            run.work(progress, self.stop)
            if run.status().fraction < 1:
                return run.status()
            if out is not None:
                WEIGHTS.check(path)
            packed = run.file.finished().packed(group[0])
            for target in targets:
                write_atomically(target, packed)
            checkpoint.unlink()
        unused = out is None and has_shipped_rules(group[0])
        return replace(run.status(), path=path, finished=True, notes=(_UNUSED,) * unused)


def _unfinished_groups(
    variants: Sequence[Variant], start: StrPath | None, out: StrPath | None
) -> list[Group]:
    """The group whose checkpoint shows where a run has got to, and then those that come after it."""
    checkpoints = [_checkpoint_of(_path_for([variant], out)) for variant in variants]
    first = next((index for index, path in enumerate(checkpoints) if os.path.lexists(path)), None)
    if first is None:
        raise GourdianError(f"{checkpoints[0]}: there is no unfinished run to resume")
    labels = WeightsFile.read(checkpoints[first], variants[first]).about.labels
    stopped = [variant for variant in variants if variant.label in labels] or variants
    others = group_by_weights([variant for variant in variants if variant not in stopped], start)
    return [stopped, *(group for group in others if variants.index(group[0]) > first)]


def _share(plan: Plan, count: int, part: int) -> Plan:
    """For `part` of the `count` variants that the plan is for."""
    return {
        key: max(1, whole * part // count) if key == "games" else whole * part / count
        for key, whole in plan.items()
    }


def _path_for(group: Group, out: StrPath | None) -> Path:
    return cache_path(group[0]) if out is None else checked_path(out)


def _checkpoint_of(path: Path) -> Path:
    return path.with_name(path.name + ".checkpoint")


def _plan(time: float | None, games: int | None) -> Plan:
    if games is None:
        return {"seconds": DEFAULT_SECONDS if time is None else checked_seconds("time", time)}
    if time is not None:
        raise GourdianError("give a time or a number of games, not both")
    return {"games": whole_number("games", games, 1, DEALS_PER_SEED)}
