"""Keeping estimates within the bounds that can be proven cheaply."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import after
from gourdian.errors import require_ordered
from gourdian.model.evaluators import has_shipped_rules
from gourdian.model.prover import Prover
from gourdian.model.ranking import Line
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

# On the shipped rules the shipped evaluator comes near a bound only late in the game, where bounds cost
# little. Any other can be far out from the first turn, which is worth about a tenth of a second.
_NODES, _NODES_IF_ROUGH, _NODES_PER_TURN = 3000, 200_000, 300
_LATE_TURNS = 12
_MEGABYTES = 16
_WORTH_A_NOTE = 0.5  # seeds


class Range(NamedTuple):
    lower: float = -math.inf
    upper: float = math.inf

    def clamp(self, value: float) -> float:
        return min(max(value, self.lower), self.upper)


class ProvenBounds:
    """On the mover's expected payoff in one position, and after each turn from it."""

    def __init__(self, searcher: Searcher, view: Timeline) -> None:
        self._searcher, self._variant, self._view = searcher, searcher.variant, view
        self._prover: Prover | None = None
        self._nodes_per_turn = 1
        self._known: dict[tuple[int, ...], Range] = {}
        self.now, self._is_whole = Range(0.0, self._variant.highest_payoff(view)), False

    def tighten(self, seconds: float | None, stop: Stop | None) -> Slices[None]:
        """`seconds` and `stop` can cut the work short, which leaves the bounds wider until the next call."""
        searcher, view = self._searcher, self._view
        if self._is_whole or self._variant.seats > 1 or view.has_unknown_cards:
            return
        self._known.clear()
        is_rough = searcher.weights is not None or not has_shipped_rules(self._variant)
        clock = TimeManager(Limits(seconds, _NODES_IF_ROUGH if is_rough else _NODES, 1, _MEGABYTES))
        reach = None if is_rough else _LATE_TURNS
        self._prover = self._variant.prover(view, clock.limits, searcher.evaluator.network, reach)
        if self._prover is not None:
            lower, upper = yield from self._prover.quick_bounds([], clock.limits, stop)
            most = self._variant.highest_payoff(view)
            self._nodes_per_turn = _NODES_PER_TURN if upper < most else 1  # if the relaxation is in reach
            self.now = Range(max(lower, 0.0), min(upper, self.now.upper))
            require_ordered(*self.now)
            self._is_whole = not (clock.time_is_up or is_set(stop))

    def prove_after(self, lines: Iterable[Line]) -> Slices[None]:
        """This must come before the lines are shifted or clamped."""
        for line in lines:
            if not line.exact and tuple(line.codes) not in self._known:
                self._known[tuple(line.codes)] = yield from self._prove(line.codes)

    def shift(self, best: Line, also: Range) -> float:
        """How far the best turn's value must move to be possible. `also` has been proven of it elsewhere."""
        if best.exact:
            return 0
        return self._known[tuple(best.codes)].clamp(also.clamp(self.now.clamp(best.value))) - best.value

    def clamped(self, line: Line, shift: float) -> Line:
        """All estimates get the `shift` that the best one needs, so that the gaps between them survive."""
        if line.exact:
            return line
        bounds = self._known[tuple(line.codes)]
        stderr = line.stderr if bounds.lower < bounds.upper else None
        return line._replace(value=bounds.clamp(line.value + shift), stderr=stderr)

    def notes(self, shift: float) -> tuple[str, ...]:
        if self._variant.seats > 1 or abs(shift) < _WORTH_A_NOTE:
            return ()
        side, moved = ("most", "lowered") if shift < 0 else ("least", "raised")
        return (
            f"The estimates were {moved} by {abs(shift):.1f} to the {side} that is provably possible, "
            "so only the gaps between them are the search's.",
        )

    def _prove(self, codes: list[int]) -> Slices[Range]:
        end = after(self._view, codes)
        if end.is_over:
            payoff = end.payoffs()[self._view.mover]
            return Range(payoff, payoff)
        lower, upper = 0.0, min(self.now.upper, self._variant.highest_payoff(end))
        if self._prover is not None:
            proven = yield from self._prover.quick_bounds(codes, Limits(None, self._nodes_per_turn), None)
            lower, upper = max(lower, proven[0]), min(upper, proven[1])
        require_ordered(lower, upper)
        return Range(lower, upper)
