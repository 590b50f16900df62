"""Solitaire with every discard known: exact if the solver can finish, and otherwise by expectimax."""

import math
from collections.abc import Callable
from dataclasses import replace

from gourdian.engine.alternatives import SENSIBLE_SCORE
from gourdian.engine.expectimax import ExpectimaxSearch, TranspositionTable
from gourdian.engine.turns import first_turn
from gourdian.model.prover import NODES_PER_SECOND, SOLVER_MEMORY, Prover
from gourdian.model.ranking import Line, Question, Ranking
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.slices import Slices, gather
from gourdian_ext.core import Timeline
from gourdian_ext.search import ValueFunction

_SOLVER_FIRST_TRY = 0.03  # of the limits
_MOST_TURNS_FOR_SOLVER = 8
_OUTGROWN = 4  # with this many times the work that its tables were made for, the solver starts anew
_LEAST_ALTERNATIVE_NODES = 100_000


def prover_for_hints(
    variant: Variant, view: Timeline, make_network: Callable[[], ValueFunction], limits: Limits
) -> Prover | None:
    """None if nothing can be proven under these rules."""
    return variant.prover(view, limits.with_memory(SOLVER_MEMORY), make_network, _MOST_TURNS_FOR_SOLVER)


class SolitaireSearch:
    can_rank = True

    def __init__(
        self,
        variant: Variant,
        view: Timeline,
        make_network: Callable[[], ValueFunction],
        transpositions: TranspositionTable,
        limits: Limits,
        prover: Prover,
    ) -> None:
        """`limits` are those of the first run, which `prover` was made for."""
        self._variant, self._view, self._make_network = variant, view, make_network
        self._estimate = ExpectimaxSearch(view, make_network, transpositions)
        self._prover, self._prover_work = prover, limits.likely_work(NODES_PER_SECOND)
        self._lines: list[Line] = []  # these and what follows are exact
        self._is_complete = False
        self._asked: dict[tuple[int, ...], Line] = {}
        self._alternatives: list[Line] = []

    def run(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[None]:
        work = clock.limits.likely_work(NODES_PER_SECOND)
        if work > _OUTGROWN * self._prover_work and not self._prover.proven.exact:
            larger = prover_for_hints(self._variant, self._view, self._make_network, clock.limits)
            self._prover, self._prover_work = larger or self._prover, work
        nodes = self._prover.nodes
        for this_round in clock.rounds():
            if (
                self._prover.proven.exact
                or (yield from self._run_round(this_round, question, stop))
                or is_set(stop)
            ):
                break
        if self._prover.proven.exact:
            yield from self._solve_turns(clock, nodes, question, stop)

    def ranking(self, question: Question) -> Slices[Ranking]:
        proven = self._prover.proven
        if not proven.exact:
            return replace((yield from self._estimate.ranking(question)), bounds=(proven.lower, proven.upper))
        asked = yield from gather(map(self._asked_line, question.asked))
        lines = self._lines or [Line(list(proven.turn), proven.lower)]
        unsolved = "The search ended before it had exact values for the other plays."
        return Ranking(
            [line._replace(exact=True) for line in lines[: question.top]],
            "solver",
            self._prover.nodes,
            exact=True,
            notes=() if self._is_complete else (unsolved,),
            asked=asked,
            alternatives=self._alternatives if question.wants_alternatives else (),
            bounds=(proven.lower, proven.lower),
        )

    def _run_round(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[bool]:
        """The solver goes first, briefly. If that is not enough, an estimate is made to fall back on, and
        near the end of the game the solver then gets the rest. Returns whether more time would be no use."""
        prover, nodes = self._prover, self._prover.nodes
        yield from prover.solve_in_slices(clock.part(_SOLVER_FIRST_TRY).after(nodes), stop)
        if prover.proven.exact:
            return True
        if prover.turns_left > _MOST_TURNS_FOR_SOLVER:
            return (yield from self._estimate.deepen(clock.part(), question, stop))
        # The shorter the game, the less an estimate needs and the likelier the solver is to finish.
        share = clock.part(0.5 if prover.turns_left > 5 else 0.2).with_memory(1 - SOLVER_MEMORY)
        yield from self._estimate.deepen(share, question, stop)
        yield from prover.solve_in_slices(clock.part().after(nodes), stop)
        return prover.proven.exact

    def _solve_turns(
        self, clock: TimeManager, nodes: int, question: Question, stop: Stop | None
    ) -> Slices[None]:
        """Once the best turn is known: the turns asked about, the other plays, and the alternatives."""
        for start in question.asked:
            if line := (yield from self._prover.best_after(start, clock.part().after(nodes), stop)):
                self._asked[tuple(start)] = line._replace(exact=True)
        if not self._is_complete or len(self._lines) < question.top:
            self._lines, self._is_complete = yield from self._prover.best_lines(
                clock.part().after(nodes), question, stop
            )
        if question.wants_alternatives and self._is_complete and not self._alternatives:
            self._alternatives = yield from self._solve_alternatives(clock, nodes, stop)

    def _solve_alternatives(self, clock: TimeManager, nodes: int, stop: Stop | None) -> Slices[list[Line]]:
        """They may use as many nodes as the solver has so far. The turn's last decisions go first."""
        most = min(
            self._prover.nodes + max(self._prover.nodes, _LEAST_ALTERNATIVE_NODES),
            clock.limits.after(nodes).work or math.inf,
        )
        best, position, starts = self._lines[0], self._view.snapshot(), []
        for index, code in enumerate(first_turn(self._variant, best.codes)):
            starts += [
                [*best.codes[:index], move] for move in position.legal_moves() if index and move != code
            ]
            position.push(code)
        found = []
        for start in reversed(starts):
            if clock.time_is_up or is_set(stop) or self._prover.nodes >= most:
                break
            limits = replace(clock.part(), work=int(most))
            if line := (yield from self._prover.best_after(start, limits, stop, best.value - SENSIBLE_SCORE)):
                found.append(line._replace(exact=True))
        return found

    def _asked_line(self, start: list[int]) -> Slices[Line]:
        """Exact if the solver got that far."""
        best = self._prover.proven
        if list(best.turn[: len(start)]) == start:
            return Line(list(best.turn), best.lower, exact=True)
        if line := self._asked.get(tuple(start)):
            return line
        estimate = yield from self._estimate.ranking(Question(1, [start]))
        [line] = estimate.asked
        return line._replace(value=best.lower - (estimate.lines[0].value - line.value))
