"""All that the engine knows about one position, and the hint that it makes of that."""

from collections.abc import Hashable, Iterator
from contextlib import closing
from dataclasses import replace

from gourdian.engine.alternatives import sensible_alternatives
from gourdian.engine.clamping import ProvenBounds, Range
from gourdian.engine.expectimax import Estimates
from gourdian.engine.explanations import Effort, Explanations
from gourdian.engine.hints import Hint, Turn, value_kind
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import first_turn, is_forced
from gourdian.model.ranking import Line, Question, Ranking, best_of_each_first_move
from gourdian.model.state import as_moves
from gourdian.model.trails import Trail
from gourdian.runtime.limits import Stop, TimeManager
from gourdian.runtime.slices import Slices, running_seconds
from gourdian_ext.core import Timeline

_FIRST_UPDATE_SECONDS, _UPDATE_SECONDS = 0.1, 0.2
_SPARE_LINES = 8  # ranked beyond those wanted, to stand in for turns that come to the same as a better one
_BOUNDS_SHARE = 0.7  # of the time, at the very most
_FORCED_ITERATIONS, _FORCED_SOLITAIRE_WORK = 200, 20_000  # only to put a value on the turn


class Analysis:
    def __init__(
        self,
        searcher: Searcher,
        view: Timeline,
        trail: Trail,
        seed: int,
        estimates: Estimates,
        clock: TimeManager,
    ) -> None:
        """`view` is the mover's, at a decision. `clock` is that of the first run."""
        self._searcher, self._variant, self._view = searcher, searcher.variant, view
        self._search = searcher.search(view, clock.limits, seed, estimates, trail)
        self._explanations = Explanations(searcher, view, seed)
        self._table_after = self._explanations.table_after
        self._bounds = ProvenBounds(searcher, view)

    def run(
        self, clock: TimeManager, question: Question, explain: bool, updates: bool, stop: Stop
    ) -> Slices[Hint]:
        """With `updates`, it reports the hint so far."""
        limits = clock.limits
        if is_forced(self._variant, self._view):
            most = _FORCED_SOLITAIRE_WORK if self._searcher.solves(self._view) else _FORCED_ITERATIONS
            limits = replace(limits, work=min(limits.work or most, most), threads=1)
        yield from self._bounds.tighten(clock.part(_BOUNDS_SHARE).seconds, stop)
        effort = Effort.within(limits)

        seconds = clock.part().seconds
        if explain and seconds and effort.seconds:
            seconds = max(seconds - effort.seconds, 0)
        due = running_seconds() + _FIRST_UPDATE_SECONDS
        with closing(
            self._search.run(TimeManager(replace(limits, seconds=seconds)), question, stop)
        ) as search:
            for _ in search:
                if (
                    updates
                    and (started := running_seconds()) >= due
                    and self._search.can_rank
                    and not stop.is_set()
                ):
                    yield (yield from self._hint(question, effort.hurried() if explain else None, clock))
                    # However slow the listener, the search gets some time between two updates.
                    due = max(started + _UPDATE_SECONDS, running_seconds() + _UPDATE_SECONDS / 2)
                else:
                    yield None
        effort = effort.hurried() if stop.is_set() else effort.by_the_end_of(clock)
        return (yield from self._hint(question, effort if explain else None, clock))

    def _hint(self, question: Question, effort: Effort | None, clock: TimeManager) -> Slices[Hint]:
        top, bounds = question.top, self._bounds
        ranking = yield from self._search.ranking(question._replace(top=top + _SPARE_LINES if top > 1 else 1))
        yield from bounds.prove_after([*ranking.lines, *ranking.asked])
        shift = bounds.shift(ranking.lines[0], Range(*ranking.bounds))
        lines = self._top([bounds.clamped(line, shift) for line in ranking.lines], top)
        best = lines[0]

        def beside_best(line: Line) -> Line:
            line = bounds.clamped(line, shift)
            is_as_good = line.value > best.value or self._table_after(line) == self._table_after(best)
            return line._replace(value=best.value) if is_as_good else line

        asked = [beside_best(line) for line in ranking.asked]
        others = [line for line in ranking.alternatives if line.codes[0] == best.codes[0]]
        yield from bounds.prove_after(others)
        others = sensible_alternatives(self._variant, best, map(beside_best, others), self._table_after)
        reasons = iter(
            [] if effort is None else (yield from self._explanations.of(lines, asked, others, effort))
        )

        def turn(line: Line) -> Turn:
            moves = tuple(as_moves(self._variant, first_turn(self._variant, line.codes)))
            return Turn(
                moves, line.value, best.value - line.value, line.stderr, next(reasons, ()), line.exact
            )

        return Hint(
            turns=tuple(map(turn, lines)),
            asked=tuple(map(turn, asked)),
            alternatives=tuple(map(turn, others)),
            value=best.value,
            value_kind=value_kind(self._variant),
            engine=ranking.engine,
            exact=ranking.exact,
            iterations=ranking.iterations,
            seconds=clock.seconds_used,
            notes=(*self._notes(ranking), *bounds.notes(shift), *self._variant.notes),
        )

    def _notes(self, ranking: Ranking) -> Iterator[str]:
        if forgotten := self._variant.forgotten_cards(self._view):
            yield f"{forgotten}, so the search samples the pile from the unseen cards."
        yield from ranking.notes
        if self._searcher.is_learned and not all(line.exact for line in (*ranking.lines, *ranking.asked)):
            yield from self._searcher.evaluator.notes

    def _top(self, lines: list[Line], top: int) -> list[Line]:
        """Best first. A turn that comes to the same as a better one is worth the same, and gets a place only
        if there are too few others."""
        firsts, repeats = dict[Hashable, Line](), list[Line]()
        for line in best_of_each_first_move(lines):
            first = firsts.setdefault(self._table_after(line), line)
            if first is not line:
                repeats.append(first._replace(codes=line.codes))
        return best_of_each_first_move([*firsts.values(), *repeats][:top])
