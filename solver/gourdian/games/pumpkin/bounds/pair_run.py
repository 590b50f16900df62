"""Sharing out the time for one pair of crows among its tasks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from time import monotonic

from gourdian.formats.run_log import RunLog
from gourdian.games.pumpkin.bounds.proving import suits_real_chance
from gourdian.games.pumpkin.bounds.sample_log import Entry
from gourdian.games.pumpkin.bounds.sampling import Sampler
from gourdian.games.pumpkin.bounds.study import BEAM, CEILING, HIGH, LOW, REAL_CHANCE, SOLVER, Study, Task
from gourdian.games.pumpkin.table import Table
from gourdian.model.evaluators import Library
from gourdian.model.state import MAX_DEALS
from gourdian.runtime.dispatch import run_tasks
from gourdian.runtime.limits import Stop, is_set

# Of the time. The samples at the high end lie close to their ceiling, so fewer will do; and hardly any are
# needed beside a real-chance bound, which is nearly always lower.
_SHARES = {LOW: 0.55, HIGH: 0.25, BEAM: 0.2}
_SHARES_WITH_REAL_CHANCE = {LOW: 0.85, HIGH: 0.02, BEAM: 0.13}
_DEALS_PER_BEAM = 50
_LEAST_BEAMS = 2  # for a standard error
_MOST_CARDS_TO_SOLVE = 12  # with more, the solver can only lower the high end
_MOST_CARDS_TO_SEARCH = 20  # it does that in a run that has time to share out


@dataclass(frozen=True)
class Sampling:
    seconds: float | None
    deals: int | None
    first_deal: int
    jobs: int
    scheduler: str | None

    def numbers(self, end: str) -> range:
        deals = self.deals or MAX_DEALS
        if end == BEAM:
            deals = min(deals, max(_LEAST_BEAMS, deals // _DEALS_PER_BEAM))
        return range(self.first_deal, self.first_deal + deals)


class PairRun:
    """It is its own `Stop`, which is also set when the time is up, or when more of it would be of no use."""

    def __init__(
        self, study: Study, sampling: Sampling, log: RunLog[Entry] | None, stop: Stop | None
    ) -> None:
        self._study, self._sampling, self._log, self._stop = study, sampling, log, stop
        earlier = [
            entry for entry in (log.earlier if log else []) if entry.crows == study.crows and not entry.fault
        ]
        self._seconds_before = max((entry.elapsed for entry in earlier), default=0)
        self._started = monotonic()
        self.samples = {Task(s.end, s.deal): s for _, _, s, _ in earlier if s.deal in sampling.numbers(s.end)}
        self._seconds: dict[str, float] = defaultdict(float)
        for sample in self.samples.values():
            self._seconds[sample.end] += sample.seconds
        self._done = Counter(end for end, _ in self.samples)

    def is_set(self) -> bool:
        solved = self.samples.get(Task(SOLVER, self._sampling.first_deal))
        is_known = self._sampling.deals is None and solved is not None and solved.finished
        return is_set(self._stop) or is_known or self._elapsed() >= (self._sampling.seconds or math.inf)

    def work(self, has_stored_bound: bool) -> Iterator[float]:
        """Yields the fraction done, after each sample."""
        self._started = monotonic()
        proofs, shares = self._choose_tasks(has_stored_bound)
        total = len(proofs) + sum(len(self._sampling.numbers(end)) for end in shares)
        library = Library()
        library.evaluator(self._study.variant(), None)  # so that the workers get our weights, not their own
        make_sampler, tasks = partial(Sampler, self._study, library), self._tasks(proofs, shares)
        with closing(
            run_tasks(make_sampler, tasks, self._sampling.jobs, self._sampling.scheduler, self)
        ) as samples:
            for sample in samples:
                self.samples[Task(sample.end, sample.deal)] = sample
                self._seconds[sample.end] += sample.seconds
                self._done[sample.end] += 1
                if self._log is not None and sample.final:
                    self._log.add(Entry(self._study.crows, self._elapsed(), sample).fields())
                by_time = self._elapsed() / (self._sampling.seconds or math.inf)
                yield min(max(len(self.samples) / total, by_time), 1)

    def _elapsed(self) -> float:
        return self._seconds_before + monotonic() - self._started

    def _choose_tasks(self, has_stored_bound: bool) -> tuple[list[str], dict[str, float]]:
        """Those that are done once, and the share of the time for each of the others."""
        variant = self._study.variant()
        table, has_gourds = Table.of(self._study.start(variant)), variant.rules.has_gourds
        real_chance = suits_real_chance(variant.rules, table, self._study.memory)
        most_cards = _MOST_CARDS_TO_SEARCH if real_chance and self._sampling.seconds else _MOST_CARDS_TO_SOLVE
        is_endgame = table.cards_left <= most_cards and not has_gourds
        proofs = {
            REAL_CHANCE: real_chance and not has_stored_bound,
            SOLVER: self._study.position is not None and is_endgame,
            CEILING: not has_gourds,
        }
        shares = _SHARES_WITH_REAL_CHANCE if real_chance or has_stored_bound else _SHARES
        return (
            [end for end, is_due in proofs.items() if is_due],
            {end: share for end, share in shares.items() if end != HIGH or not has_gourds},
        )

    def _tasks(self, proofs: list[str], shares: dict[str, float]) -> Iterator[Task]:
        once = (Task(end, self._sampling.first_deal) for end in proofs)
        yield from (task for task in once if task not in self.samples)
        waiting, issued = {end: self._missing(end) for end in shares}, self._done.copy()
        while waiting:
            end = min(waiting, key=lambda end: issued[end] * self._seconds_each(end) / shares[end])
            if (task := next(waiting[end], None)) is None:
                del waiting[end]
            else:
                issued[end] += 1
                yield task

    def _missing(self, end: str) -> Iterator[Task]:
        return (
            Task(end, deal) for deal in self._sampling.numbers(end) if Task(end, deal) not in self.samples
        )

    def _seconds_each(self, end: str) -> float:
        """The tasks that are still running count at the mean of those that are done."""
        return (self._seconds[end] + 0.1) / (self._done[end] + 1)
