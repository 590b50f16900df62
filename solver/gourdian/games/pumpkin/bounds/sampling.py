"""The work behind the bounds: the ceiling, and one deal at either end."""

from dataclasses import dataclass
from functools import cached_property, partial
from time import monotonic
from typing import NamedTuple

from gourdian.errors import RulesError
from gourdian.formats.document import Section
from gourdian.games.pumpkin.rules_file import read_rules
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.evaluators import Library
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Stop, is_set
from gourdian.runtime.threads import run_jobs
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    ExpectedBound,
    HandValueCache,
    PenalisedBound,
    PerfectInformationBound,
    with_known_draws,
)
from gourdian_ext.search import Budget, EstimateTable, Expectimax, Planner

CEILING, LOW, HIGH = "ceiling", "low", "high"

MOST_LUCK = 20  # in one game, so that a score less its luck has a floor
NODES_PER_DEAL = 2_000_000
UNFORESEEN_CARDS = 9  # where luck is charged for, the draws of these last cards are left to chance

_BYTES_PER_EVALUATION = 8

_Outcome = tuple[float, float, bool, bool]  # the fields of a `Sample` from `value` to `final`


class Task(NamedTuple):
    end: str
    deal: int


class Sample(NamedTuple):
    end: str
    deal: int
    value: float  # the policy's score, or a proven limit
    luck: float  # in that score
    finished: bool  # False for a limit that more work could have lowered
    final: bool  # False if it was stopped, so that a resumed run does it again
    seconds: float


@dataclass(frozen=True)
class Study:
    """All that decides the samples, as plain values that can be sent to another process."""

    crows: tuple[str, ...]
    rules: dict[str, object]
    iterations: int  # for each of the policy's turns
    memory: int  # bytes, for one process

    @property
    def charges_for_luck(self) -> bool:
        """At the high end. Hungry's fine stops at 0, which would tie luck to the score."""
        return "hungry" not in self.crows

    def variant(self) -> Variant:
        return PumpkinVariant.create(read_rules(Section(self.rules, "rules", RulesError)), crows=self.crows)


class Sampler:
    def __init__(self, study: Study, library: Library) -> None:
        self._study, self._variant = study, study.variant()
        self._network = library.evaluator(self._variant, None).network()
        self._planner = Planner(self._network)

    def __call__(self, task: Task, stop: Stop | None) -> Sample | None:
        started = monotonic()
        outcome = self._play(task.deal, stop) if task.end == LOW else self._relax(task, stop)
        return None if outcome is None else Sample(task.end, task.deal, *outcome, monotonic() - started)

    def _play(self, deal: int, stop: Stop | None) -> _Outcome | None:
        position, luck, work = self._variant.opening(), 0.0, self._study.iterations
        while not position.is_over:
            if is_set(stop):
                return None
            if (draw := position.dealt_move(deal)) is not None:
                lucks = self._planner.lucks(position)
                # Whether a draw counts is settled before its card is seen, so the mean stays 0.
                luck += lucks[draw] if luck + max(lucks.values()) <= MOST_LUCK else 0
                position.push(draw)
                continue
            table = EstimateTable(min(work * _BYTES_PER_EVALUATION, self._study.memory // 8))
            search = Expectimax(position, self._network, table, work)
            search.run(Budget(work=work))
            for code in search.ranked()[0].moves:
                position.push(code)
        return position.scores()[0], luck, True, True

    def _relax(self, task: Task, stop: Stop | None) -> _Outcome:
        opening = with_known_draws(self._variant.opening(), task.deal if task.end == HIGH else None, [])
        memory = min(self._study.memory // 8, 16 * NODES_PER_DEAL)
        budget = Budget(work=NODES_PER_DEAL)
        ladder = (
            PenalisedBound(opening, self._menus, self._endings, memory)
            if self._study.charges_for_luck
            else PerfectInformationBound(opening, self._ceilings, memory)
        )
        [limit] = run_jobs([partial(ladder.search, budget)], [budget], stop)
        return max(limit, 0), 0.0, ladder.finished and not self._ceilings.is_full, not budget.time_is_up

    @cached_property
    def _ceilings(self) -> Ceilings:
        assert isinstance(self._variant.engine, PumpkinGame)
        return Ceilings(self._variant.engine, self._study.memory * 5 // 8)

    @cached_property
    def _endings(self) -> ExpectedBound:
        return ExpectedBound(self._ceilings, None, self._study.memory // 8, UNFORESEEN_CARDS, False)

    @cached_property
    def _menus(self) -> HandValueCache:
        return HandValueCache(self._ceilings, min(self._study.memory // 16, 8 * NODES_PER_DEAL))
