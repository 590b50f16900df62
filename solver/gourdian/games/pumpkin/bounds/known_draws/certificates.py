"""Proving a claim's bounds again, each by the one method that its certificate names."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from gourdian.games.pumpkin.bounds.known_draws.claims import Certificate, Proof
from gourdian.games.pumpkin.bounds.known_draws.closing_in import EVERY_GAME_SHARE
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import after, relaxation_for
from gourdian.games.pumpkin.bounds.proving import make_prover
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.evaluators import find_evaluator
from gourdian.model.prover import ROUNDING, Proven
from gourdian.runtime.limits import TimeManager
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.enums.pumpkin import Sketching
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    Dealer,
    DepthFirstSearch,
    KnownDealer,
    Relaxation,
    SketchSearch,
    counting_bound,
    in_free_order,
)
from gourdian_ext.search import Budget

# A check starts with empty tables, so it may need more work than the search had done.
_WORK_FACTOR, _LEAST_WORK = 4, 100_000_000
_FIRST_SOLVER_NODES = 10_000

_Result = TypeVar("_Result")


class Rechecker:
    def __init__(self, variant: PumpkinVariant, certificate: Certificate, clock: TimeManager) -> None:
        self._variant, self._certificate, self._clock = variant, certificate, clock

    def proves_for_any_order(self, upper: float, proof: Proof) -> bool:
        opening = self._variant.opening()
        if proof == Proof.COUNTING:
            return counting_bound(opening) <= upper
        if proof == Proof.SOLVER or self._variant.rules.has_gourds:
            return False
        relaxation, ceilings, memory = self._free_order
        if proof == Proof.COUNTS:
            return self._run(lambda budget: relaxation.upper_bound(budget, upper)) <= upper
        return self._refutes_more(in_free_order(opening), Dealer(ceilings), memory, upper, proof)

    def proves_for_draws(self, start: Timeline, has_deal: bool, upper: float, proof: Proof) -> bool:
        """`start` has its draws known. Sketches know no chance, so they need a deal."""
        if start.is_over or proof == Proof.COUNTING:
            return (start.scores()[0] if start.is_over else counting_bound(start)) <= upper
        first_turn = after(start, [])
        if proof == Proof.SOLVER:
            return self._solver_shows(first_turn, lambda proven: proven.upper <= upper + ROUNDING)
        if self._variant.rules.has_gourds:
            return False
        relaxation, _, memory = relaxation_for(start, self._clock.limits.memory)
        if proof == Proof.COUNTS:
            return self._run(lambda budget: relaxation.upper_bound(budget, upper)) <= upper + ROUNDING
        suits_sketches = has_deal and Table.of(first_turn).phase == Phase.PLAY
        return suits_sketches and self._refutes_more(
            first_turn, KnownDealer(relaxation), memory, upper, proof
        )

    def proves_lower(self, end: Timeline, lower: float) -> bool:
        """On the expected score from the end of a line."""
        return self._solver_shows(end, lambda proven: proven.lower >= lower - ROUNDING)

    @cached_property
    def _free_order(self) -> tuple[Relaxation, Ceilings, int]:
        return relaxation_for(self._variant.opening(), self._clock.limits.memory, has_hands=False)

    @property
    def _most_nodes(self) -> int:
        return _WORK_FACTOR * self._certificate.nodes + _LEAST_WORK

    def _run(self, job: Callable[[Budget], _Result]) -> _Result:
        budget = Budget(self._clock.part().seconds, self._most_nodes)
        return run_jobs([partial(job, budget)], [budget], None)[0]

    def _refutes_more(self, start: Timeline, dealer: Dealer, memory: int, upper: float, proof: Proof) -> bool:
        upper = min(upper, counting_bound(start))  # so that the target fits in a machine word
        sketches, target = (
            SketchSearch(start, dealer, int(memory * (1 - EVERY_GAME_SHARE))),
            math.floor(upper) + 1,
        )
        if proof == Proof.SKETCHES:
            return self._run(partial(sketches.refutes, start, target, Sketching.GHOSTS))
        games = DepthFirstSearch(start, sketches, True, target, None, int(memory * EVERY_GAME_SHARE))
        self._run(games.find)
        return games.refutes

    def _solver_shows(self, position: Timeline, is_enough: Callable[[Proven], bool]) -> bool:
        """The evaluator only orders the solver's moves."""
        limits, nodes = replace(self._clock.part(), work=self._most_nodes), _FIRST_SOLVER_NODES
        make_network = find_evaluator(self._variant, None).network
        prover = make_prover(self._variant.rules, position, limits, make_network)
        while nodes <= 2 * self._most_nodes and not self._clock.time_is_up:
            prover.solve(replace(self._clock.part(), work=nodes), None, or_close_in=True)
            if is_enough(prover.proven) or prover.proven.exact:
                break
            nodes *= 2
        return is_enough(prover.proven)
