"""What a search with known draws has found and proven so far, and what it has left to work with."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from gourdian.errors import require_ordered
from gourdian.games.pumpkin.bounds.known_draws.claims import Certificate, Proof
from gourdian.model.prover import ROUNDING
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.threads import run_jobs
from gourdian_ext.search import Budget

_Result = TypeVar("_Result")


class Progress:
    def __init__(self, upper: float, certificate: Certificate, clock: TimeManager, stop: Stop | None) -> None:
        self.clock, self.stop, self.nodes = clock, stop, 0
        self.upper, self.certificate = upper, certificate
        self.lower = -math.inf
        self.line: list[int] = []  # earns `lower`; with its draws

    @property
    def exact(self) -> bool:
        return self.upper - self.lower <= ROUNDING

    @property
    def is_done(self) -> bool:
        is_spent = self.clock.time_is_up or self.nodes >= (self.clock.limits.work or math.inf)
        return self.exact or is_spent or is_set(self.stop)

    def found(self, line: list[int], value: float) -> None:
        require_ordered(value, self.upper)
        if value > self.lower + ROUNDING:
            self.lower, self.line = value, line

    def proven(self, upper: float, proof: Proof) -> None:
        require_ordered(self.lower, upper)
        if upper < self.upper:
            megabytes = math.ceil(self.clock.limits.megabytes)
            self.upper, self.certificate = upper, Certificate(proof, self.nodes, megabytes)

    def part(self, fraction: float = 1) -> Limits:
        """That fraction of the limits, or what is left if that is less."""
        part, work = self.clock.part(fraction), self.clock.limits.work
        if part.work is None or work is None:
            return part
        return replace(part, work=max(1, min(part.work, work - self.nodes)))

    def run(self, job: Callable[[Budget], _Result], limits: Limits, most_nodes: float = math.inf) -> _Result:
        """On one thread. The caller counts its nodes."""
        work = min(limits.work or math.inf, most_nodes)
        budget = Budget(limits.seconds, None if work == math.inf else int(work))
        return run_jobs([lambda: job(budget)], [budget], self.stop)[0]
