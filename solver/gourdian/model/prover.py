"""Driving the exact solver: which sweeps to make, and what they have proven."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gourdian.errors import UnknownCardsError, require_ordered
from gourdian.model.ranking import Line, Question
from gourdian.runtime.limits import Limits, Stop
from gourdian.runtime.slices import Slices, may_use_a_thread
from gourdian.runtime.threads import finish_on_workers, run_long_jobs
from gourdian_ext.enums.search import Aim

if TYPE_CHECKING:
    from gourdian_ext.core import Timeline
    from gourdian_ext.search import Budget

ROUNDING = 1e-8  # bounds this close have met
NODES_PER_SECOND = 1_000_000  # roughly, for planning a proof
SOLVER_MEMORY = 0.85  # its share, where an estimate is made beside it

_FIRST_NODES = 2000
_NODES_IN_A_SLICE = 4000
_STEP_SHARE = 1 / 6
_LEAST_STEP = 0.15  # seeds, which are added to each step
_ALL_TURNS = 1000
_HOPELESS_TURNS = 9  # with more left, the exact value is seldom in reach
_MOST_TURNS_FOLLOWED = 10  # with more, a policy can seldom be followed to every end


def provable_view(position: Timeline, forgotten_cards: Callable[[Timeline], str | None]) -> Timeline:
    """The solitaire player's view, which must have every card."""
    view = position.view(0)
    if view.has_unknown_cards and not view.is_over:
        raise UnknownCardsError(
            f"{forgotten_cards(view)}, and a proof needs them all: list the whole pile under `discard`, or "
            "ask for a hint, which samples them"
        )
    return view


class Solver(Protocol):
    """One thread of a game's exact search."""

    @property
    def nodes(self) -> int: ...

    @property
    def cut_short(self) -> bool:
        """Whether the last sweep ran out of nodes or time."""

    def sweep(
        self,
        path: list[int],
        budget: Budget,
        nodes: int,
        turns: int,
        aim: int,
        threshold: float,
        resumes: bool,
        /,
    ) -> tuple[float, float, list[int]]:
        """Bounds on the value after the moves `path`, and a rest of the turn that earns the lower one."""


def _sweep(
    solver: Solver,
    path: list[int],
    budget: Budget,
    nodes: int = 0,
    turns: int = _ALL_TURNS,
    aim: Aim = Aim.VALUE,
    threshold: float = -math.inf,
) -> Slices[tuple[float, float, list[int]]]:
    """`solver.sweep`. A compiled sweep cannot pause, so with no thread for it, it is made in pieces. Each
    starts from the root, and finds in the tables what the last one finished. The pieces are measured in
    nodes, so the result does not depend on the clock."""
    last, resumes = min(solver.nodes + nodes, budget.work) if nodes else budget.work, False
    while not may_use_a_thread() and (piece_end := solver.nodes + _NODES_IN_A_SLICE) < last:
        found = solver.sweep(path, budget, _NODES_IN_A_SLICE, turns, aim, threshold, resumes)
        yield None
        if not solver.cut_short or solver.nodes < piece_end or solver.nodes >= last:
            return found
        nodes, resumes = last - solver.nodes, True
    found = solver.sweep(path, budget, nodes, turns, aim, threshold, resumes)
    yield None
    return found


class ProvenLine(NamedTuple):
    """The best play that was found for draws that are known."""

    codes: list[int]  # with the draws; they earn `lower`
    lower: float
    upper: float
    nodes: int
    notes: tuple[str, ...]

    @property
    def exact(self) -> bool:
        return self.upper - self.lower <= ROUNDING


@dataclass
class Proven:
    lower: float = -math.inf
    upper: float = math.inf
    turn: tuple[int, ...] = ()  # earns at least `lower`
    _lock: Lock = field(default_factory=Lock, repr=False)

    @property
    def exact(self) -> bool:
        return self.upper - self.lower <= ROUNDING

    def narrow(self, lower: float, upper: float, turn: Sequence[int]) -> None:
        with self._lock:
            if lower > self.lower + ROUNDING / 10:
                self.lower, self.turn = lower, tuple(turn)
            self.upper = min(self.upper, upper)
            require_ordered(self.lower, self.upper)


class Prover:
    """All that is known for certain about one position. Each call adds to what the last one proved,
    and a limit on nodes counts those of the earlier calls too."""

    def __init__(
        self,
        solvers: Sequence[Solver],
        position: Timeline,
        turns_left: int,
        relaxation: Callable[[Limits, Stop | None], float] | None = None,
    ) -> None:
        """`relaxation` solves an easier game for the solvers to draw on, and returns its upper bound."""
        self._solvers, self._position, self._relaxation = solvers, position, relaxation
        self.turns_left = turns_left
        self.proven = Proven()

    @property
    def nodes(self) -> int:
        return sum(solver.nodes for solver in self._solvers)

    def relax(self, limits: Limits, stop: Stop | None) -> None:
        """Solve the easier game, if there is one. It must come before any sweep."""
        if self._relaxation is not None:
            self.proven.narrow(-math.inf, self._relaxation(limits, stop), ())

    def solve(self, limits: Limits, stop: Stop | None, *, or_close_in: bool = False) -> None:
        """Go for the exact value. With `or_close_in`, also narrow the bounds, in case it is out of reach."""
        finish_on_workers(self._run(limits, stop, or_close_in, _ALL_TURNS))

    def solve_in_slices(self, limits: Limits, stop: Stop | None) -> Slices[None]:
        return self._run(limits, stop, False, _ALL_TURNS)

    def bound_above(self, limits: Limits, stop: Stop | None) -> None:
        """As `solve`, but in a long game the work goes into the upper bound."""
        most_lower_turns = 1 if self.turns_left > _MOST_TURNS_FOLLOWED else _ALL_TURNS
        finish_on_workers(self._run(limits, stop, True, most_lower_turns))

    def _run(
        self, limits: Limits, stop: Stop | None, or_close_in: bool, most_lower_turns: int
    ) -> Slices[None]:
        budgets = replace(limits, threads=len(self._solvers)).budgets()
        most_lower_turns = min(most_lower_turns, self.turns_left + 2)

        def work(solver: Solver, budget: Budget) -> Slices[None]:
            yield from self._sweep_until_exact(solver, budget, or_close_in, most_lower_turns)
            if self.proven.exact:
                for other in budgets:
                    other.cancel()

        yield from run_long_jobs(list(map(work, self._solvers, budgets)), budgets, stop)

    def _sweep_until_exact(
        self, solver: Solver, budget: Budget, or_close_in: bool, most_lower_turns: int
    ) -> Slices[None]:
        """An unfinished depth-first search proves little, so it takes turns with shallower sweeps."""

        def sweep(aim: Aim, nodes: int, turns: int) -> Slices[bool]:
            """Returns whether it came to its end."""
            threshold = -math.inf if aim == Aim.LOWER_BOUND else self.proven.lower
            self.proven.narrow(*(yield from _sweep(solver, [], budget, nodes, turns, aim, threshold)))
            return not solver.cut_short

        nodes, lower_turns, upper_turns = _FIRST_NODES, 1 if or_close_in else self.turns_left, 1
        is_long = or_close_in and self.turns_left > _HOPELESS_TURNS
        while not self.proven.exact:
            while lower_turns <= most_lower_turns and (
                yield from sweep(Aim.LOWER_BOUND, 4 * nodes, lower_turns)
            ):
                lower_turns += 2
            step_share = _STEP_SHARE if lower_turns > self.turns_left else 0
            if (yield from self._descend(solver, budget, nodes // 2 if is_long else 4 * nodes, step_share)):
                return
            deepest = self.turns_left - 1 if is_long else 0
            while upper_turns <= deepest and (yield from sweep(Aim.UPPER_BOUND, nodes // 2, upper_turns)):
                upper_turns += 1
            if budget.time_is_up or solver.nodes >= budget.work:
                return
            nodes += nodes // 2

    def _descend(self, solver: Solver, budget: Budget, nodes: int, step_share: float) -> Slices[bool]:
        """Lower the upper bound by steps, each that share of the width. To show that the value is under a
        threshold costs far less than to find it, and leaves a bound. Returns whether it came to its end."""
        proven, last = self.proven, solver.nodes + nodes
        while solver.nodes < last and not proven.exact:
            width = proven.upper - proven.lower
            above = 0 if width == math.inf else max(width * (1 - step_share) - _LEAST_STEP, 0)
            threshold = proven.lower + above
            lower, upper, turn = yield from _sweep(
                solver, [], budget, last - solver.nodes, threshold=threshold
            )
            proven.narrow(lower, upper, turn)
            if solver.cut_short or upper > threshold + ROUNDING:
                return not solver.cut_short
        return proven.exact

    def best_lines(
        self, limits: Limits, question: Question, stop: Stop | None
    ) -> Slices[tuple[list[Line], bool]]:
        """Once the value is exact: the best turn for each of the best first moves, and whether those are all
        there. If the limits are reached, only the turns that are known to be best are given."""
        [budget] = replace(limits, threads=1).budgets()
        return (yield from run_long_jobs([self._best_lines(budget, question)], [budget], stop))[0]

    def _best_lines(self, budget: Budget, question: Question) -> Slices[tuple[list[Line], bool]]:
        best = Line(list(self.proven.turn), self.proven.lower)
        lines, top, seen = [best], question.top, {question.first_move_key(best.codes[0])}
        for move in self._position.legal_moves() if top > 1 else []:
            if (key := question.first_move_key(move)) in seen:
                continue
            seen.add(key)
            threshold = lines[-1].value if len(lines) == top else -math.inf
            lower, upper, rest = yield from _sweep(self._solvers[0], [move], budget, threshold=threshold)
            require_ordered(lower, best.value)
            if upper <= threshold + ROUNDING:
                continue
            if upper - lower > ROUNDING:
                return [line for line in lines if line.value >= best.value - ROUNDING], False
            lines.append(Line([move, *rest], min(lower, best.value)))
            lines = sorted(lines, key=lambda line: -round(line.value, 8))[:top]
        return lines, True

    def best_after(
        self, start: list[int], limits: Limits, stop: Stop | None, threshold: float = -math.inf
    ) -> Slices[Line | None]:
        """The best turn that begins with `start`, if it is above `threshold` and can be solved."""
        [budget] = replace(limits, threads=1).budgets()
        sweep = _sweep(self._solvers[0], start, budget, threshold=threshold)
        [(lower, upper, rest)] = yield from run_long_jobs([sweep], [budget], stop)
        require_ordered(lower, self.proven.upper)
        return Line([*start, *rest], lower) if upper - lower <= ROUNDING else None

    def quick_bounds(self, path: list[int], limits: Limits, stop: Stop | None) -> Slices[tuple[float, float]]:
        """Bounds on the value after the moves `path`, with no search past the next draw. Here the limit on
        nodes is for this call alone."""
        [budget], solver = replace(limits, threads=1, work=None).budgets(), self._solvers[0]

        def both() -> Slices[tuple[float, float]]:
            lower, _, _ = yield from _sweep(solver, path, budget, 1, 0, Aim.LOWER_BOUND)
            _, upper, _ = yield from _sweep(solver, path, budget, limits.work or 0, 0, threshold=math.inf)
            return lower, upper

        return (yield from run_long_jobs([both()], [budget], stop))[0]
