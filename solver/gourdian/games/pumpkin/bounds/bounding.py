"""`gourdian.bounds`."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import combinations
from numbers import Real
from time import monotonic

from gourdian.errors import GourdianError, PositionError, counted, shown, whole_number
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import RunLog
from gourdian.games.catalogue import RulesSource, load_rules
from gourdian.games.pumpkin.bounds.costs import DEEP_MEMORY, MEMORY_PER_JOB, USUAL_MEMORY
from gourdian.games.pumpkin.bounds.deep import find_deep_bound
from gourdian.games.pumpkin.bounds.intervals import Bounds, PairBounds
from gourdian.games.pumpkin.bounds.known_faces import require_known_faces
from gourdian.games.pumpkin.bounds.long_runs import LongRun, shipped_run
from gourdian.games.pumpkin.bounds.pair_run import PairRun, Sampling
from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian.games.pumpkin.bounds.sample_log import Entry, open_log
from gourdian.games.pumpkin.bounds.study import Study
from gourdian.games.pumpkin.bounds.summary import DeepBound, summarise
from gourdian.games.pumpkin.pieces import SOLITAIRE_CROWS, read_crows
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.evaluators import find_evaluator
from gourdian.model.prover import provable_view
from gourdian.model.state import FIRST_TRAINING_DEAL, MAX_DEALS, State, View, checked_position
from gourdian.runtime.dispatch import available_cores, checked_jobs
from gourdian.runtime.limits import MAX_MEMORY, MAX_WORK, Limits, Stop, checked_seconds, is_set

DEFAULT_SECONDS = 100.0
DEFAULT_ITERATIONS = 2000

_DEEP_SHARE = 0.7  # of the progress that is shown
_ALL_STORED = "These games were stored. --time plays new ones, and adds an estimate of best play."


def bounds(
    position: State | View | None = None,
    *,
    crows: str | Sequence[str] | None = None,
    rules: RulesSource = None,
    deep: bool = False,
    time: float | None = None,
    deals: int | None = None,
    first_deal: int = 0,
    confidence: float = 0.99,
    iterations: int = DEFAULT_ITERATIONS,
    jobs: int = 1,
    scheduler: str | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[float], None] | None = None,
    announce: Callable[[str], None] | None = None,
    stop: Stop | None = None,
) -> Bounds:
    """Bounds on what best play can expect from a solitaire `position`, or else from the opening, for one pair
    of `crows` or all six.

    Each pair gets `time` seconds (by default 100, counting those of a run that is resumed), or so many
    `deals` at each end. The work is done in `jobs` processes that share `memory` (by default 512 MB), or on
    the Dask cluster at `scheduler`, where each thread may use that much. `progress` is called with the
    fraction done.

    From the opening under the shipped rules, a long run that ships gives the low end, unless `deals`,
    `first_deal` or `iterations` asks for other games. Only `time`, `out` or `scheduler` adds to them.

    With `deep`, the real-chance bound is first found and stored, unless one is stored that had as much memory
    (by default 4,096 MB). That takes what time it needs, on `jobs` threads of this machine. `announce` is
    called beforehand with a sentence on the cost.
    """
    started = monotonic()
    uses_long_runs = (position, deals, first_deal, iterations) == (None, None, 0, DEFAULT_ITERATIONS)
    wants_games = (time, out, scheduler) != (None, None, None)
    time = DEFAULT_SECONDS if time is None and deals is None else time
    sampling = Sampling(
        seconds=None if time is None else checked_seconds("time", time),
        deals=None if deals is None else whole_number("deals", deals, 1, MAX_DEALS),
        first_deal=whole_number("the first deal", first_deal, 0, FIRST_TRAINING_DEAL - MAX_DEALS),
        jobs=checked_jobs(jobs, scheduler),
        scheduler=scheduler,
    )
    if not (isinstance(confidence, Real) and 0.5 <= float(confidence) < 1):
        raise GourdianError(
            f"confidence must be at least 0.5 and under 1, like 0.99, not {shown(confidence)}"
        )
    if resume and out is None:
        raise GourdianError("to resume, name the run's file (--out)")
    iterations = whole_number("iterations", iterations, 1, MAX_WORK)
    usual = DEEP_MEMORY if deep else USUAL_MEMORY
    memory = whole_number("memory (MB)", usual if memory is None else memory, 1, MAX_MEMORY)
    overlay, pairs, start = _subject(position, crows, rules)
    studies = [
        Study(pair, overlay, iterations, memory * 2**20 // sampling.jobs, start, sampling.seconds)
        for pair in pairs
    ]
    require_known_faces(studies[0].variant().rules)
    deep_limits = Limits(None, None, sampling.jobs if scheduler is None else available_cores(), memory)

    with ExitStack() as stack:
        log = (
            None
            if out is None
            else stack.enter_context(closing(open_log(out, studies, sampling.first_deal, resume)))
        )
        work = _Work(
            sampling, float(confidence), deep_limits if deep else None, log, announce, stop, position
        )
        faults = Counter(entry.fault for entry in (log.earlier if log else ()) if entry.fault)
        work.notes += [f"Passed over in {out}: {counted(n, 'line')}, {fault}." for fault, n in faults.items()]
        for index, study in enumerate(studies):
            long_run, notes = shipped_run(study.variant()) if uses_long_runs else (None, [])
            work.notes += notes
            work.do(study, long_run, wants_games or not long_run, _part_of(progress, index, len(studies)))
    return Bounds(tuple(work.results), is_set(stop), monotonic() - started, tuple(dict.fromkeys(work.notes)))


def _subject(
    position: State | View | None, crows: str | Sequence[str] | None, rules: RulesSource
) -> tuple[dict[str, object], Sequence[tuple[str, ...]], bytes | None]:
    """The rules, the pairs of crows, and the position."""
    if position is None:
        named = None if crows is None else [tuple(crow.name.lower() for crow in read_crows(crows))]
        return (
            load_rules(PumpkinVariant, rules).overlay(),
            named or list(combinations(SOLITAIRE_CROWS, 2)),
            None,
        )
    position = checked_position(position)
    if crows is not None or rules is not None:
        raise GourdianError("a position has its own crows and rules; give it alone")
    if not isinstance(variant := position._variant, PumpkinVariant) or variant.seats > 1:
        raise PositionError("only solitaire positions can be bounded; for hidden hands, ask for a hint")
    view = provable_view(position._timeline, variant.forgotten_cards)
    return variant.rules.overlay(), [tuple(variant.options["crows"])], view.to_bytes()


def _part_of(progress: Callable[[float], None] | None, index: int, parts: int) -> Callable[[float], None]:
    return lambda fraction: None if progress is None else progress((index + fraction) / parts)


@dataclass
class _Work:
    sampling: Sampling
    confidence: float
    deep_limits: Limits | None
    log: RunLog[Entry] | None
    announce: Callable[[str], None] | None
    stop: Stop | None
    position: State | View | None
    results: list[PairBounds] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def do(
        self, study: Study, long_run: LongRun | None, plays: bool, progress: Callable[[float], None]
    ) -> None:
        run, variant = PairRun(study, self.sampling, self.log, self.stop), study.variant()
        if is_set(self.stop) and self.results and not run.samples:
            return
        is_over = study.start(variant).is_over
        has_relaxation = not (is_over or variant.rules.has_gourds)
        deep = self._deep_bound(study, lambda done: progress(_DEEP_SHARE * done)) if has_relaxation else None
        before = _DEEP_SHARE if self.deep_limits else 0
        if self.log is not None and self.log.changed:
            self.notes.append(
                f"The file's deals are reported, but none was added, because {self.log.changed}."
            )
        elif plays and not is_over:
            for done in run.work(deep is not None):
                progress(before + (1 - before) * done)
        stored = variant.stored_bounds(
            variant.opening() if self.position is None else self.position._timeline
        )
        result = summarise(
            study, run.samples, deep, self.sampling.first_deal, self.confidence, stored.ceiling, long_run
        )
        self.results.append(result)
        self.notes += [*stored.notes, *[_ALL_STORED] * (not plays)]
        self.notes += [*find_evaluator(variant, None).notes, *self._advice(study, result), *variant.notes]

    def _deep_bound(self, study: Study, progress: Callable[[float], None]) -> DeepBound | None:
        variant = study.variant()
        start = study.start(variant)
        store = Store(variant, None if study.position is None else start)
        stored, limits = store.find(), self.deep_limits
        self.notes += store.notes
        found = [DeepBound(bound, is_stored=True) for bound in stored]
        if limits is not None and all(bound.megabytes < limits.megabytes for bound in stored):
            announce = self.announce or (lambda sentence: None)
            bound = find_deep_bound(variant, start, store, limits, announce, progress, self.stop)
            if bound is None:
                self.notes.append("The real-chance bound is not finished. The same command resumes it.")
            else:
                found.insert(0, DeepBound(bound, is_stored=False))
        return min(found, key=lambda deep: deep.bound.value, default=None)

    def _advice(self, study: Study, result: PairBounds) -> list[str]:
        variant, interval = study.variant(), result.interval
        if (result.policy_mean or 0) > interval.high and result.high_is_proven:
            return [
                "Our play averaged more than the proven high end, by more than its error explains. More "
                "deals will show whether that is a rare loss not yet seen, or a fault."
            ]
        if variant.rules.has_gourds:
            return [
                "Recycled cards can be played again, which the count relaxation does not cover. With gourds "
                "the high end is only the ceiling from counting cards: valid, but much looser."
            ]
        if interval.low == interval.high or (result.high_is_proven and interval.high < result.ceiling):
            return []
        if not result.finished.any():
            return [
                "No deal was finished at the high end, so it is valid but loose. Each job needs a few "
                f"seconds to start and about {MEMORY_PER_JOB} MB, and more of both for a larger deck."
            ]
        return [] if self.deep_limits else ["--deep takes some minutes, and often lowers the high end."]
