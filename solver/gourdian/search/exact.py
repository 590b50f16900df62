"""Driving the exact solver: which sweeps to make, and what they have proven."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gourdian.search.ranking import Line

if TYPE_CHECKING:
    from gourdian_ext.core.timeline import Timeline
    from gourdian_ext.pumpkin.exact.solver import Solver
    from gourdian_ext.search.budget import Budget

ROUNDING = 1e-8  # limits this close have met

_FIRST_NODES = 4000


@dataclass
class Proven:
    lower: float = -math.inf
    upper: float = math.inf
    turn: tuple[int, ...] = ()  # earns at least `lower`

    @property
    def exact(self) -> bool:
        return self.upper - self.lower <= ROUNDING

    def narrow(self, lower: float, upper: float, turn: list[int]) -> None:
        if lower > self.lower + ROUNDING / 10:
            self.lower, self.turn = lower, tuple(turn)
        self.upper = min(self.upper, upper)


class Prover:
    """All that is known for certain about one position. Each call adds to what the last one proved."""

    def __init__(
        self, solver: Solver, position: Timeline, turns_left: int, notes: tuple[str, ...] = ()
    ) -> None:
        self._solver, self._position = solver, position
        self.turns_left, self.notes = turns_left, notes
        self.proven = Proven()

    @property
    def nodes(self) -> int:
        return self._solver.nodes

    def solve(self, budget: Budget) -> None:
        """Go straight for the exact value."""
        self._sweep(budget)

    def close_in(self, budget: Budget) -> None:
        """Try for the exact value, but make sure that the limits narrow if it is out of reach.

        An unfinished depth-first search proves little, so each attempt is followed by shallower sweeps:
        a narrow one for the lower limit and a full one for the upper.
        """
        nodes = _FIRST_NODES
        depths = {True: 1, False: 1}
        while not self.proven.exact:
            if self._sweep(budget, nodes=nodes):
                return
            for narrow in depths:
                if self._sweep(budget, nodes=nodes // 4, turns=depths[narrow], narrow=narrow):
                    depths[narrow] += 1 + narrow
            if budget.time_is_up or self.nodes >= budget.work:
                return
            nodes += nodes // 2

    def _sweep(self, budget: Budget, nodes: int = 0, turns: int = 1000, narrow: bool = False) -> bool:
        """Returns whether the sweep came to its end."""
        self.proven.narrow(*self._solver.sweep([], budget, nodes, turns, narrow))
        return not self._solver.cut_short

    def best_lines(self, budget: Budget, top: int) -> tuple[list[Line], bool]:
        """Once the value is exact: the best turn for each of the best first moves, and whether those are all
        there. If the budget runs out, only the turns that are known to be best are given."""
        best = Line(list(self.proven.turn), self.proven.lower)
        lines = [best]
        for move in self._position.legal_moves() if top > 1 else []:
            if move == best.codes[0]:
                continue
            bar = lines[-1].value if len(lines) == top else -math.inf
            lower, upper, rest = self._solver.sweep([move], budget, bar=bar)
            if upper <= bar + ROUNDING:
                continue
            if upper - lower > ROUNDING:
                return [line for line in lines if line.value >= best.value - ROUNDING], False
            lines.append(Line([move, *rest], min(lower, best.value)))
            lines = sorted(lines, key=lambda line: -round(line.value, 8))[:top]
        return lines, True
