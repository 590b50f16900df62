"""Doing the tasks of a study, in one process."""

from collections.abc import Callable
from functools import cached_property, partial
from time import monotonic

from gourdian.games.pumpkin.bounds.penalised_beam import best_luck_adjusted_score
from gourdian.games.pumpkin.bounds.policy import RolloutPolicy
from gourdian.games.pumpkin.bounds.proving import make_prover
from gourdian.games.pumpkin.bounds.real_chance.run import WORK_PER_SECOND, RealChanceRun
from gourdian.games.pumpkin.bounds.study import (
    BEAM,
    CEILING,
    HIGH,
    LOW,
    MOST_LUCK,
    REAL_CHANCE,
    SOLVER,
    Sample,
    Study,
    Task,
)
from gourdian.model.evaluators import Library
from gourdian.model.prover import NODES_PER_SECOND
from gourdian.runtime.limits import Limits, Stop, is_set
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import Ceilings, Relaxation, with_known_draws
from gourdian_ext.search import Budget, Planner

NODES_PER_DEAL = 300_000

_BYTES_PER_NODE = 100
_REAL_CHANCE_SHARE, _SOLVER_SHARE = 0.2, 0.4  # of one job's time
_UNTIMED_PROOF_SECONDS = 10
_PROOF_OVERRUN = 1.5


class Sampler:
    """A task that is stopped gives None, unless what it has so far is a bound. The real-chance bound and the
    solver may use all the memory, so their tasks must come before the others."""

    def __init__(self, study: Study, library: Library) -> None:
        self._study, self._variant = study, study.variant()
        self._start = study.start(self._variant)
        self._evaluator = library.evaluator(self._variant, None)
        self._network = self._evaluator.network()
        self._planner = Planner(self._network)

    def __call__(self, task: Task, stop: Stop | None) -> Sample | None:
        methods: dict[str, Callable[[Task, Stop | None], Sample | None]] = {
            REAL_CHANCE: self._real_chance,
            SOLVER: self._solve,
            CEILING: self._ceiling,
            HIGH: self._perfect_information,
            LOW: self._play,
            BEAM: self._beams,
        }
        started = monotonic()
        sample = methods[task.end](task, stop)
        return None if sample is None else sample._replace(seconds=monotonic() - started)

    def _play(self, task: Task, stop: Stop | None) -> Sample | None:
        policy = RolloutPolicy(self._network, self._study.iterations)
        position, luck = self._start.snapshot(), 0.0
        while not position.is_over:
            if is_set(stop):
                return None
            if (draw := position.dealt_move(task.deal)) is not None:
                lucks = self._lucks(position)
                # Whether a draw counts is settled before its card is seen, so the mean stays 0.
                luck += lucks[draw] if luck + max(lucks.values()) <= MOST_LUCK else 0
                position.push(draw)
            else:
                for code in policy.turn(position):
                    position.push(code)
        return Sample(*task, position.scores()[0], luck)

    def _lucks(self, position: Timeline) -> dict[int, float]:
        """They look no further than the draw, so they are a little noisier than the planner's, and quick."""
        values, mean = {}, 0.0
        for draw, odds in position.outcomes():
            position.push(draw)
            values[draw] = self._network.value_of(position)
            mean += odds * values[draw]
            position.pop()
        return {draw: value - mean for draw, value in values.items()}

    def _beams(self, task: Task, stop: Stop | None) -> Sample | None:
        scores = []
        for width in self._study.beam_widths:
            if (
                score := best_luck_adjusted_score(self._start, task.deal, self._planner, width, stop)
            ) is None:
                return None
            scores.append(score)
        return Sample(*task, scores[-1], lesser=tuple(scores[:-1]))

    def _ceiling(self, task: Task, stop: Stop | None) -> Sample:
        return self._relax(task, self._start, None, stop)

    def _perfect_information(self, task: Task, stop: Stop | None) -> Sample:
        self._ceiling(task, stop)  # or the ceilings would count against the nodes of this job's first deal
        return self._relax(task, with_known_draws(self._start, task.deal, []), NODES_PER_DEAL, stop)

    def _relax(self, task: Task, start: Timeline, nodes: int | None, stop: Stop | None) -> Sample:
        memory = min(self._study.memory // 8, _BYTES_PER_NODE * (nodes or 0))
        relaxation, budget = Relaxation(start, self._ceilings, memory), Budget(work=nodes)
        [bound] = run_jobs([partial(relaxation.upper_bound, budget)], [budget], stop)
        finished = relaxation.finished and not self._ceilings.is_full
        return Sample(*task, round(bound), finished=finished, final=not budget.time_is_up)

    def _real_chance(self, task: Task, stop: Stop | None) -> Sample | None:
        limits = self._proof_limits(_REAL_CHANCE_SHARE, WORK_PER_SECOND)
        bound = RealChanceRun(self._variant.rules, self._start, limits, stop).finish()
        return None if bound is None else Sample(*task, bound.value)

    def _solve(self, task: Task, stop: Stop | None) -> Sample:
        limits = self._proof_limits(_SOLVER_SHARE, NODES_PER_SECOND)
        prover = make_prover(self._variant.rules, self._start, limits, self._evaluator.network)
        prover.relax(limits.scaled(_REAL_CHANCE_SHARE), stop)
        prover.bound_above(limits, stop)
        proven = prover.proven
        upper = proven.lower if proven.exact else proven.upper
        return Sample(*task, upper, finished=proven.exact, final=not is_set(stop), lesser=(proven.lower,))

    def _proof_limits(self, share: float, work_per_second: int) -> Limits:
        """In work, so that a run can be repeated. The clock only keeps a slow machine to its share."""
        seconds, memory = self._study.seconds and share * self._study.seconds, self._study.memory / 2**20
        work = 1 + int((seconds or _UNTIMED_PROOF_SECONDS) * work_per_second)
        return Limits(seconds and _PROOF_OVERRUN * seconds, work, 1, memory)

    @cached_property
    def _ceilings(self) -> Ceilings:
        return Ceilings(self._variant.engine, self._study.memory * 3 // 4)
