"""All that the engine knows about one position, and the turns that it advises."""

from collections.abc import Hashable, Iterator
from contextlib import closing
from dataclasses import replace

from gourdian.engine.advice import Advice, turns_of
from gourdian.engine.alternatives import sensible_alternatives
from gourdian.engine.clamping import ProvenBounds, Range
from gourdian.engine.expectimax import TranspositionTable
from gourdian.engine.explanations import Explanations, limits_for_play_outs
from gourdian.engine.hints import Hint, value_kind
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import is_forced
from gourdian.model.ranking import Line, Question, Ranking, best_of_each_first_move
from gourdian.model.trails import Trail
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.slices import Slices, running_seconds
from gourdian_ext.core import Timeline

_FIRST_UPDATE_SECONDS, _UPDATE_SECONDS = 0.1, 0.2
_HURRIED_SECONDS = 0.02  # for the play-outs of an update, or of a search that was stopped
_FOR_WORDING = 0.15  # of the time for reasons: what is kept back to put them into words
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
        transpositions: TranspositionTable,
        limits: Limits,
    ) -> None:
        """`view` is the mover's, at a decision. `limits` are those of the first run."""
        self._searcher, self._variant, self._view = searcher, searcher.variant, view
        self._search = searcher.search(view, limits, seed, transpositions, trail)
        self._bounds = ProvenBounds(searcher, view)
        self.explanations = Explanations(searcher, view, seed)

    def hint(
        self, clock: TimeManager, question: Question, explain: bool, updates: bool, stop: Stop
    ) -> Slices[Hint]:
        """With `updates`, it reports the hint so far."""
        play_outs = limits_for_play_outs(self._needed(clock.limits), self._variant.seats) if explain else None
        hurried = play_outs and replace(play_outs, seconds=_HURRIED_SECONDS)
        reserve = (play_outs and play_outs.seconds) or 0
        yield from self._bounds.tighten(clock.part(_BOUNDS_SHARE).seconds, stop)
        due = running_seconds() + _FIRST_UPDATE_SECONDS
        with closing(self._run(clock, reserve, question, stop)) as search:
            for _ in search:
                if (
                    updates
                    and (started := running_seconds()) >= due
                    and self._search.can_rank
                    and not stop.is_set()
                ):
                    yield (yield from self._hint(question, hurried, clock))
                    # However slow the listener, the search gets some time between two updates.
                    due = max(started + _UPDATE_SECONDS, running_seconds() + _UPDATE_SECONDS / 2)
                else:
                    yield None
        if play_outs and (left := clock.part().seconds) is not None:
            play_outs = replace(play_outs, seconds=min(left - _FOR_WORDING * reserve, reserve))
        return (yield from self._hint(question, hurried if is_set(stop) else play_outs, clock))

    def advise(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[Advice]:
        """The turns and values of a hint with no reasons."""
        yield from self._bounds.tighten(clock.part(_BOUNDS_SHARE).seconds, stop)
        yield from self._run(clock, 0, question, stop)
        return (yield from self._advice(question))

    def _needed(self, limits: Limits) -> Limits:
        if not is_forced(self._variant, self._view):
            return limits
        most = _FORCED_SOLITAIRE_WORK if self._searcher.solves(self._view) else _FORCED_ITERATIONS
        return replace(limits, work=min(limits.work or most, most), threads=1)

    def _run(self, clock: TimeManager, reserve: float, question: Question, stop: Stop | None) -> Slices[None]:
        """The search, which leaves `reserve` seconds of the time."""
        seconds = clock.part().seconds
        limits = replace(self._needed(clock.limits), seconds=seconds and max(seconds - reserve, 0))
        return self._search.run(TimeManager(limits), self._with_mirror_images(question), stop)

    def _with_mirror_images(self, question: Question) -> Question:
        if question.top == 1:
            return question
        return question._replace(first_move_key=lambda code: self.explanations.table_after([code]))

    def _hint(self, question: Question, play_outs: Limits | None, clock: TimeManager) -> Slices[Hint]:
        advice = yield from self._advice(question)
        turns, asked, alternatives = yield from turns_of(advice, self._view, self.explanations, play_outs)
        return Hint(
            turns=turns,
            asked=asked,
            alternatives=alternatives,
            value=turns[0].value,
            value_kind=value_kind(self._variant),
            engine=advice.ranking.engine,
            exact=advice.ranking.exact,
            iterations=advice.ranking.iterations,
            seconds=clock.seconds_used,
            notes=(*self._notes(advice.ranking), *self._bounds.notes(advice.shift), *self._variant.notes),
        )

    def _advice(self, question: Question) -> Slices[Advice]:
        top, bounds, question = question.top, self._bounds, self._with_mirror_images(question)
        ranking = yield from self._search.ranking(question._replace(top=top + _SPARE_LINES if top > 1 else 1))
        ranked = list(map(self._without_idle_cards, ranking.lines))
        ranked = [*filter(None, map(self._with_look_first, ranked)), *ranked]
        ranked.sort(key=lambda line: -line.merit)
        yield from bounds.prove_after([*ranked, *ranking.asked])
        shift = bounds.shift(ranked[0], Range(*ranking.bounds))
        lines = self._top([bounds.clamped(line, shift) for line in ranked], question)
        best = lines[0]

        def beside_best(line: Line) -> Line:
            line = bounds.clamped(line, shift)
            is_as_good = line.merit > best.merit or self._table_after(line) == self._table_after(best)
            return line._replace(value=best.value, gap_stderr=None) if is_as_good else line

        firsts = best.codes[0], ranking.lines[0].codes[0]
        others = [self._without_idle_cards(line) for line in ranking.alternatives if line.codes[0] in firsts]
        yield from bounds.prove_after(others)
        others = sensible_alternatives(self._variant, best, map(beside_best, others), self._table_after)
        return Advice(lines, list(map(beside_best, ranking.asked)), others, ranking, shift)

    def _with_look_first(self, line: Line) -> Line | None:
        """It is worth at least as much, though its own rollouts, which finish a turn greedily, say less."""
        codes = self.explanations.explainer.with_look_first(line.codes)
        return None if codes == line.codes else line._replace(codes=codes)

    def _without_idle_cards(self, line: Line) -> Line:
        return line._replace(codes=self.explanations.explainer.without_idle_cards(line.codes))

    def _table_after(self, line: Line) -> Hashable:
        return self.explanations.table_after(line.codes)

    def _notes(self, ranking: Ranking) -> Iterator[str]:
        if forgotten := self._variant.forgotten_cards(self._view):
            yield f"{forgotten}, so the search samples the pile from the unseen cards."
        yield from ranking.notes
        if self._searcher.is_learned and not all(line.exact for line in (*ranking.lines, *ranking.asked)):
            yield from self._searcher.evaluator.notes

    def _top(self, lines: list[Line], question: Question) -> list[Line]:
        """Best first. Another order of a better turn's moves is worth the same, and gets a place only if
        there are too few others. A mirror image gets none."""
        firsts, repeats = dict[Hashable, Line](), list[Line]()
        for line in best_of_each_first_move(lines, question.first_move_key):
            first = firsts.setdefault(self._table_after(line), line)
            if first is not line and sorted(first.codes) == sorted(line.codes):
                repeats.append(first._replace(codes=line.codes))
        return best_of_each_first_move([*firsts.values(), *repeats][: question.top])
