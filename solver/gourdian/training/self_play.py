"""`gourdian.train`."""

import os
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from gourdian.errors import GourdianError, GourdianWarning, whole_number
from gourdian.formats.files import StrPath, checked_path
from gourdian.formats.outputs import sole_writer
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.model.evaluators import cache_path, has_shipped_rules, is_in_cache
from gourdian.model.standard_fit import company_called
from gourdian.model.variant import Variant
from gourdian.model.weights import WEIGHTS, Layers, WeightsFile, checked_layers
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import MAX_SEED, MAX_THREADS, Stop, checked_seconds
from gourdian.runtime.slices import finish
from gourdian.training.cache import prepare_cache, submit
from gourdian.training.checkpoints import (
    checkpoint_of,
    resumed,
    set_aside_if_damaged,
    with_checkpoints_rulings,
)
from gourdian.training.run import DEALS_PER_SEED, Run
from gourdian.training.starts import Group, RunLength, group_by_weights, started

DEFAULT_SECONDS = 300.0

_SECONDS_BETWEEN_CHECKPOINTS = 15
_UNUSED = (
    "Nothing will use the result by itself: with the shipped rules, hints keep to the shipped weights unless "
    "they are given this file."
)
_EARLIER_RULINGS = (
    "This run began under the rulings of an earlier release, and keeps them. Its weights are for games that "
    "are played under those."
)
_LONG_RUN = {"seconds": 60, "games": 20_000}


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
    kept: bool = True  # False if weights that played better were left in the cache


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
    goes in the cache, where hints find it, unless it plays worse than what they use now. With `games`, the
    same `seed` gives the same weights on one machine. With crows="all" the six pairs share the
    time or the games, and the result's `path` is their folder. Those that start from the same weights are
    trained as one network, so each learns from all. Every status that `progress` gets has the notes so far.
    """
    threads = available_cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    plan = None if resume and time is None and games is None else _plan(time, games)
    sizes = None if layers is None else checked_layers(layers)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    variants = choose_variants(game, rules, players=players, crows=crows)
    path = None if out is None else checked_path(out)
    in_use = with_checkpoints_rulings(variants, path) if resume else variants
    notes = [_EARLIER_RULINGS] if in_use != variants else []
    if path is None and has_shipped_rules(in_use[0]):
        notes.append(_UNUSED)
        if progress is None and _is_long(plan):  # otherwise the note would be seen only after the work
            warnings.warn(_UNUSED, GourdianWarning, stacklevel=2)
    return _Job(in_use, threads, seed, start, sizes, path, progress, stop, notes).train(plan, resume)


@dataclass
class _Job:
    """One call of `train`. Its variants fall into groups, which are trained one after another."""

    variants: Sequence[Variant]
    threads: int
    seed: int
    start: StrPath | None
    layers: Layers | None
    out: Path | None
    progress: Callable[[Training], None] | None
    stop: Stop | None
    notes: list[str]

    def __post_init__(self) -> None:
        self._waiting = 0  # the variants in groups that have not begun
        self._done: list[Training] = []  # each with the totals so far

    def train(self, plan: RunLength | None, resume: bool) -> Training:
        """The plan is for all the variants. Only a run that is resumed may have none, and keeps its own."""
        self._prepare_outputs()
        with ExitStack() as locks:
            for path in dict.fromkeys(self._output([variant]) for variant in self.variants):
                locks.enter_context(sole_writer(path))
            groups, planned = self._unfinished_groups(resume), len(self.variants)
            if groups and plan is None:
                plan, planned = (
                    resumed(groups[0], self._checkpoint(groups[0]), None).about.plan,
                    len(groups[0]),
                )
            resume, groups = bool(groups), groups or group_by_weights(self.variants, self.start)
            if self.out is not None and len(groups[0]) < len(self.variants):
                raise GourdianError(
                    "one file holds one set of weights, and these pairs cannot share the ones that they "
                    "start from; without --out, all of them go in the cache"
                )
            for group in groups[resume:]:
                if os.path.lexists(path := self._checkpoint(group)):
                    raise GourdianError(
                        f"{path}: an unfinished run is saved here; resume it, or delete this file"
                    )
            self._waiting = sum(map(len, groups))
            for group in groups:
                share = _share(plan or _plan(None, None), planned, len(group))
                status = self._train_group(group, share, resume and not self._done)
                if not status.finished:
                    return status
                self._done.append(status)
        is_many = self.out is None and len(self.variants) > 1
        return replace(status, path=status.path.parent) if is_many else status

    def _output(self, group: Group) -> Path:
        return self.out or cache_path(group[0])

    def _checkpoint(self, group: Group) -> Path:
        return checkpoint_of(self._output(group))

    def _prepare_outputs(self) -> None:
        if self.out is None:
            prepare_cache(self.variants[0])
            return
        WEIGHTS.check(self.out)
        if is_in_cache(self.out):
            raise GourdianError(
                f"{self.out}: this is a fit in the cache, which gives way only to one that plays no worse; "
                "name no file, or another"
            )

    def _unfinished_groups(self, resume: bool) -> list[Group]:
        """The group whose checkpoint shows where a run has got to, and then those that come after it. There
        are none if the run is to start from its beginning."""
        paths = [self._checkpoint([variant]) for variant in self.variants]
        notes = list(filter(None, map(set_aside_if_damaged, paths, self.variants)))
        self.notes += notes
        first = next((index for index, path in enumerate(paths) if os.path.lexists(path)), None)
        if resume and first is None and not notes:
            raise GourdianError(f"{paths[0]}: there is no unfinished run to resume")
        if not resume or first is None:
            return []
        labels = WeightsFile.read(paths[first], self.variants[first]).about.labels
        stopped = [variant for variant in self.variants if variant.label in labels] or self.variants
        others = group_by_weights(
            [variant for variant in self.variants if variant not in stopped], self.start
        )
        return [stopped, *(group for group in others if self.variants.index(group[0]) > first)]

    def _train_group(self, group: Group, plan: RunLength, resume: bool) -> Training:
        checkpoint = self._checkpoint(group)
        if resume:
            file = resumed(group, checkpoint, plan)
        else:
            file = started(group, self.start, self.layers, plan, self.seed)
        if self.layers not in (None, file.about.layers):
            wide, narrow = file.about.layers
            raise GourdianError(
                f"the weights to go on from have layers of {wide} and {narrow} units; "
                'for other sizes, begin a new run with "nothing" as its start'
            )
        self._waiting -= len(group)
        run = Run(group, file, self.threads)
        self._play(run, group)
        saved = self._save(run.file, group) if run.fraction == 1 else None
        status = self._status(run, group)
        if saved is None:
            return status
        checkpoint.unlink(missing_ok=True)
        return replace(status, path=saved, finished=True, kept=status.kept and saved == self._output(group))

    def _play(self, run: Run, group: Group) -> None:
        checkpoint, saved = self._checkpoint(group), monotonic()

        def after_round(_fraction: float) -> None:
            nonlocal saved
            if monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                run.file.write(checkpoint, group[0])
                saved = monotonic()
            if self.progress is not None:
                self.progress(self._status(run, group))

        run.file.write(checkpoint, group[0])  # a disk that is too full is found now, not at the end
        try:
            finish(run.rounds(self.stop), after_round)
        finally:
            run.file.write(checkpoint, group[0])

    def _save(self, file: WeightsFile, group: Group) -> Path | None:
        """Where the weights went, or None if it was stopped first."""
        path = self._output(group)
        if self.out is not None:
            WEIGHTS.write(path, file.finished().packed(group[0]))
            return path
        for variant in group:
            if (verdict := finish(submit(variant, file, self.stop))) is None:
                return None
            if not verdict.is_kept and verdict.comparison is not None:
                path = self._output(group).with_suffix(".spare.npz")
                self.notes.append(
                    f"For {company_called(variant.label)}, the weights in use stay, since they played "
                    f"better by {verdict.comparison.margin}. The new ones are in {path}."
                )
        if path != self._output(group):
            file.finished().write(path, group[0])
        return path

    def _status(self, run: Run, group: Group) -> Training:
        about, before = run.file.about, self._done[-1:]
        return Training(
            self._checkpoint(group),
            finished=False,
            fraction=1 - (self._waiting + len(group) * (1 - run.fraction)) / len(self.variants),
            games=about.games + sum(status.games for status in before),
            seconds=about.seconds + sum(status.seconds for status in before),
            threads=self.threads,
            recent_score=run.recent_score,
            notes=tuple(self.notes),
            kept=all(status.kept for status in before),
        )


def _is_long(plan: RunLength | None) -> bool:
    return plan is not None and any(amount >= _LONG_RUN[key] for key, amount in plan.items())


def _share(plan: RunLength, count: int, part: int) -> RunLength:
    """For `part` of the `count` variants that the plan is for."""
    return {
        key: max(1, whole * part // count) if key == "games" else whole * part / count
        for key, whole in plan.items()
    }


def _plan(time: float | None, games: int | None) -> RunLength:
    if games is None:
        return {"seconds": DEFAULT_SECONDS if time is None else checked_seconds("time", time)}
    if time is not None:
        raise GourdianError("give a time or a number of games, not both")
    return {"games": whole_number("games", games, 1, DEALS_PER_SEED)}
