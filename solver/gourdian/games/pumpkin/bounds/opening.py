"""`gourdian.bounds`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import combinations
from numbers import Real
from time import monotonic
from typing import Any

from gourdian.errors import GourdianError, shown, whole_number
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import RunLog, finite
from gourdian.games.catalogue import RulesSource, load_rules
from gourdian.games.pumpkin.bounds.costs import MEMORY_PER_JOB
from gourdian.games.pumpkin.bounds.intervals import Bounds, PairBounds, summarise
from gourdian.games.pumpkin.bounds.proving import gourd_notes
from gourdian.games.pumpkin.bounds.sampling import CEILING, HIGH, LOW, MOST_LUCK, Sample, Sampler, Study, Task
from gourdian.games.pumpkin.pieces import SOLITAIRE_CROWS, read_crows
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.evaluators import Library, find_evaluator
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.runtime.dispatch import checked_jobs, run_tasks
from gourdian.runtime.limits import MAX_MEMORY, MAX_WORK, Stop, checked_seconds, is_set

DEFAULT_SECONDS = 100.0
DEFAULT_ITERATIONS = 2000
DEFAULT_MEMORY = 512  # MB
MAX_DEALS = 10_000_000

_HIGH_SHARE = 0.25  # of the time. Its samples lie close to their ceiling, so fewer will do.

_Entry = tuple[tuple[str, ...], float, Sample]  # the crows, their seconds so far, and a sample


def bounds(
    *,
    crows: str | Sequence[str] | None = None,
    rules: RulesSource = None,
    time: float | None = None,
    deals: int | None = None,
    first_deal: int = 0,
    confidence: float = 0.99,
    iterations: int = DEFAULT_ITERATIONS,
    jobs: int = 1,
    scheduler: str | None = None,
    memory: int = DEFAULT_MEMORY,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[float], None] | None = None,
    stop: Stop | None = None,
) -> Bounds:
    """Bounds on what best play can expect from the solitaire opening, for one pair of `crows` or all six.

    Each pair gets `time` seconds (by default 100, counting those of a run that is resumed), or so many
    `deals` at each end. The work is done in `jobs` processes that share `memory`, or on the Dask cluster at
    `scheduler`, where each thread may use that much. `progress` is called with the fraction done.
    """
    started = monotonic()
    time = DEFAULT_SECONDS if time is None and deals is None else time
    plan = _Plan(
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
    in_use = load_rules(PumpkinVariant, rules)
    assert isinstance(in_use, PumpkinRules)
    pairs = (
        combinations(SOLITAIRE_CROWS, 2)
        if crows is None
        else [tuple(c.name.lower() for c in read_crows(crows))]
    )
    iterations = whole_number("iterations", iterations, 1, MAX_WORK)
    each_job = whole_number("memory (MB)", memory, 1, MAX_MEMORY) * 2**20 // plan.jobs
    studies = [Study(pair, in_use.overlay(), iterations, each_job) for pair in pairs]

    results = []
    with ExitStack() as stack:
        run_log = (
            None if out is None else stack.enter_context(closing(_open_run_log(out, studies, plan, resume)))
        )
        for index, study in enumerate(studies):
            run = _Run(study, plan, not in_use.has_gourds, run_log, stop)
            if is_set(stop) and results and not run.samples:
                continue
            for fraction in run.work():
                if progress is not None:
                    progress((index + fraction) / len(studies))
            results.append(summarise(study, run.samples, plan.first_deal, float(confidence)))
    return Bounds(tuple(results), is_set(stop), monotonic() - started, _notes(in_use, studies, results))


@dataclass(frozen=True)
class _Plan:
    seconds: float | None
    deals: int | None
    first_deal: int
    jobs: int
    scheduler: str | None

    @property
    def numbers(self) -> range:
        return range(self.first_deal, self.first_deal + (self.deals or MAX_DEALS))


class _Run:
    """The sampling for one pair of crows. It is its own `Stop`, which is set when the time is up too."""

    def __init__(
        self, study: Study, plan: _Plan, relaxes: bool, run_log: RunLog[_Entry] | None, stop: Stop | None
    ) -> None:
        self._study, self._plan, self._run_log, self._stop = study, plan, run_log, stop
        self._ends = (HIGH, LOW) if relaxes else (LOW,)
        earlier = [entry for entry in (run_log.earlier if run_log else []) if entry[0] == study.crows]
        self._started = monotonic() - max((seconds for _, seconds, _ in earlier), default=0)
        self.samples = {Task(s.end, s.deal): s for *_, s in earlier if s.deal in plan.numbers}
        self._seconds = {
            end: sum(s.seconds for s in self.samples.values() if s.end == end) for end in (CEILING, LOW, HIGH)
        }
        self._done = {end: sum(s.end == end for s in self.samples.values()) for end in self._seconds}

    def is_set(self) -> bool:
        return is_set(self._stop) or monotonic() - self._started >= (self._plan.seconds or float("inf"))

    def work(self) -> Iterator[float]:
        """Yields the fraction done, after each sample."""
        library = Library()
        library.evaluator(self._study.variant(), None)  # so that the workers get our weights, not their own
        make_sampler = partial(Sampler, self._study, library)
        with closing(
            run_tasks(make_sampler, self._tasks(), self._plan.jobs, self._plan.scheduler, self)
        ) as samples:
            for sample in samples:
                self.samples[Task(sample.end, sample.deal)] = sample
                self._seconds[sample.end] += sample.seconds
                self._done[sample.end] += 1
                seconds = monotonic() - self._started
                if self._run_log is not None and sample.final:
                    fields = {key: value for key, value in sample._asdict().items() if key != "final"}
                    self._run_log.add({"crows": self._study.crows, **fields, "elapsed": seconds})
                by_deals = len(self.samples) / (len(self._plan.numbers) * len(self._ends))
                yield min(max(by_deals, seconds / (self._plan.seconds or float("inf"))), 1)

    def _tasks(self) -> Iterator[Task]:
        if HIGH in self._ends and Task(CEILING, self._plan.first_deal) not in self.samples:
            yield Task(CEILING, self._plan.first_deal)
        waiting = {end: self._missing(end) for end in self._ends}
        issued = dict(self._done)
        while waiting:
            end = min(waiting, key=lambda end: self._share_used(end, issued[end]))
            if (task := next(waiting[end], None)) is None:
                del waiting[end]
            else:
                issued[end] += 1
                yield task

    def _missing(self, end: str) -> Iterator[Task]:
        return (Task(end, deal) for deal in self._plan.numbers if Task(end, deal) not in self.samples)

    def _share_used(self, end: str, issued: int) -> float:
        """Counting the tasks that are still running at the mean of those that are done."""
        seconds_each = (self._seconds[end] + 0.1) / (self._done[end] + 1)
        return issued * seconds_each / (_HIGH_SHARE if end == HIGH else 1 - _HIGH_SHARE)


def _open_run_log(path: StrPath, studies: Sequence[Study], plan: _Plan, resume: bool) -> RunLog[_Entry]:
    variants = [study.variant() for study in studies]
    weights = sha256(b"".join(find_evaluator(variant, None).weights.to_bytes() for variant in variants))
    settings = {
        "rules": variants[0].rules.hash,
        "crows": [variant.label for variant in variants],
        "first_deal": plan.first_deal,
        "iterations": studies[0].iterations,
        "weights": weights.hexdigest()[:16],
    }
    return RunLog(path, "bounds", settings, _read_entry, resume)


def _read_entry(fields: dict[str, Any]) -> _Entry:
    value, luck = finite(fields["value"]), finite(fields["luck"])
    if fields["end"] not in (CEILING, LOW, HIGH) or value < 0 or luck > MOST_LUCK:
        raise ValueError(fields)
    sample = Sample(
        fields["end"],
        int(fields["deal"]),
        value,
        luck,
        bool(fields["finished"]),
        True,
        finite(fields["seconds"]),
    )
    return tuple(fields["crows"]), finite(fields["elapsed"]), sample


def _notes(rules: PumpkinRules, studies: Sequence[Study], results: Sequence[PairBounds]) -> tuple[str, ...]:
    notes = [note for study in studies for note in find_evaluator(study.variant(), None).notes]
    if rules.has_gourds:
        notes.append(
            "Recycled cards can be played again, which the tight relaxation does not cover. With gourds "
            "the high end is only the ceiling from counting cards: valid, but much looser."
        )
    elif not all(result.finished.any() for result in results):
        notes.append(
            "No deal was finished at the high end, so it is valid but loose. Each job needs a few "
            f"seconds to start and about {MEMORY_PER_JOB} MB, and more of both for a larger deck."
        )
    return (*notes, *gourd_notes(rules))
