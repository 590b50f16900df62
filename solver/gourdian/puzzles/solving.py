"""The exact values of the whole turns in a solitaire endgame."""

import math

from gourdian.engine.turns import after, first_turn
from gourdian.model.evaluators import find_evaluator
from gourdian.model.prover import ROUNDING
from gourdian.model.ranking import Line
from gourdian.model.state import State, as_moves
from gourdian.model.variant import Variant
from gourdian.puzzles.results import Puzzle, theme_of
from gourdian.runtime.limits import Limits, Stop, is_set
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

MAX_CARDS = 10
NODES = 2_000_000  # for all the turns of one position. A limit on work gives the same puzzles on any machine.

_MEGABYTES = 64


class UnsolvedError(Exception):
    """The solver cannot settle the position within its limit, or was stopped."""


class Endgame:
    """Call `solve` first. Every method may raise UnsolvedError."""

    def __init__(self, variant: Variant, view: Timeline, stop: Stop | None, nodes: int = NODES) -> None:
        self._variant, self._view, self._stop, self._nodes = variant, view, stop, nodes
        self._limits = Limits(None, nodes, megabytes=_MEGABYTES)
        if variant.seats > 1 or view.has_unknown_cards or variant.cards_left(view) > MAX_CARDS:
            raise UnsolvedError
        if (prover := variant.prover(view, self._limits, find_evaluator(variant, None).network)) is None:
            raise UnsolvedError
        self._prover = prover

    def solve(self) -> Slices[None]:
        yield from self._prover.solve_in_slices(self._limits, self._stop)
        if not self._prover.proven.exact:
            raise UnsolvedError

    @property
    def best(self) -> Line:
        return Line(first_turn(self._variant, self._prover.proven.turn), self._prover.proven.lower)

    def best_after(self, start: list[int], threshold: float = -math.inf) -> Slices[Line]:
        """The best turn that begins so. If its value is not above the threshold, that may be all it says."""
        line = yield from self._prover.best_after(start, self._limits, self._stop, threshold)
        if line is None and (self._prover.nodes >= self._nodes or is_set(self._stop)):
            raise UnsolvedError
        return (
            Line(start, threshold)
            if line is None
            else Line(first_turn(self._variant, line.codes), line.value)
        )

    def is_best(self, line: Line) -> bool:
        return line.value >= self.best.value - ROUNDING

    def runner_up(self, known: Line, least_gap: float = 0, start: tuple[int, ...] = ()) -> Slices[Line]:
        """The best turn that is worse than the best, or `known` if none beats that. Such a turn leaves a best
        one at some move, and goes on as well as it can. A gap under `least_gap` ends the search."""
        position = after(self._view, start)
        if start and (position.ends_plan(0) or self._variant.ends_turn(start[-1])):
            return known
        for move in position.legal_moves():
            if self.best.value - known.value < least_gap:
                break
            line = yield from self.best_after([*start, move], known.value)
            if self.is_best(line):
                known = yield from self.runner_up(known, least_gap, (*start, move))
            elif line.value > known.value:
                known = line
        return known

    def puzzle(self, tempting: list[int], runner_up: Line) -> Slices[Puzzle]:
        """Its answer is the same as the `tempting` turn for as long as that is right."""
        best = self.best
        for length in range(1, len(tempting)):
            if not self.is_best(line := (yield from self.best_after(tempting[:length], runner_up.value))):
                break
            best = line
        moves, worse = tuple(as_moves(self._variant, best.codes)), tuple(as_moves(self._variant, tempting))
        position, gap = State(self._variant, self._view), round(best.value - runner_up.value, 8)
        return Puzzle(position, moves, self.best.value, gap, True, theme_of(moves, worse), worse)
