"""The search of one position with hidden cards, with a fair comparison of the turns that are asked about.

The main search gives the turns that it likes more effort than the others, and values a first move by more
turns than one, so it cannot fairly be set beside a turn that is fixed in advance. The turns asked about and
the best one are therefore each searched from their own end, with equal effort, and only the differences are
used.
"""

import math
from collections.abc import Callable
from typing import Any

from gourdian.engine.branching import BranchingSearch
from gourdian.engine.trading import Trading
from gourdian.engine.turns import after
from gourdian.model.ranking import FirstMoveKey, Line, Question, Ranking, best_of_each_first_move
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.slices import Slices, gather
from gourdian_ext.core import Timeline

_COMPARING = 0.5  # the share of the time that goes into comparing whole turns
_MEMORY_FOR_ASKED = 0.125
_FIRST_LOOK = Limits(None, 16)  # at a turn, so that a comparison can be reported at any moment
_EVERY_LINE = 10_000

_SETTLED = (
    "The best turn was searched to the end of the game, in sampled deals of the unseen cards and with all "
    "hands open from then on."
)

_Codes = tuple[int, ...]
_Search = BranchingSearch[Any]
Method = Callable[[Timeline, int, list[int]], _Search]  # given a view, one thread's memory and an opening


class HiddenSearch:
    def __init__(self, view: Timeline, method: Method, trading: Trading, limits: Limits) -> None:
        self._view, self._method = view, method
        self._spare_memory = limits.with_memory(_MEMORY_FOR_ASKED / limits.threads).memory
        self._main = method(view, limits.memory // limits.threads - self._spare_memory, [])
        self._finishers: dict[_Codes, _Search] = {}  # by the start of a turn, from which each searches
        self._whole_turns: dict[_Codes, _Search] = {}
        self._trading, self._wanted = trading, 1

    @property
    def can_rank(self) -> bool:
        return self._main.iterations > 0 or self._main.is_finished

    def run(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[None]:
        self._wanted, question = question.top, self._without_offers(question)
        if not question.asked:
            yield from self._main.grow(clock.part(), stop)
            return
        yield from self._keep_finishers(question)
        for this_round in clock.rounds():
            choosers = [self._main, *self._finishers.values()]
            for search in choosers:
                yield from search.grow(this_round.part((1 - _COMPARING) / len(choosers)), stop)
            [best, *_] = yield from self._searched(1)
            turns = yield from self._searches_of(best.codes, (yield from self._finished(question)))
            for search in turns.values():
                yield from search.grow(this_round.part(_COMPARING / len(turns)), stop)
            if is_set(stop) or all(search.is_finished for search in (*choosers, *turns.values())):
                return

    def ranking(self, question: Question) -> Slices[Ranking]:
        searched, compared = (yield from self._searched(question.top, question.first_move_key)), []
        if (rest := self._without_offers(question)).asked:
            compared = yield from self._compared(searched[0], (yield from self._finished(rest)))
        trading = self._trading
        compared = [trading.vetted(line, searched) for line in compared]
        known, others = best_of_each_first_move([*searched, *compared]), iter(compared)
        asked = [
            trading.priced(start[0], known[0]) if trading.can_price(start) else next(others)
            for start in question.asked
        ]
        ranked = trading.with_offers(known, self._wanted)
        lines = best_of_each_first_move([*ranked, *asked], question.first_move_key)[: question.top]
        searches = [
            self._main,
            *([*self._finishers.values(), *self._whole_turns.values()] if compared else []),
        ]
        alternatives = []
        if question.wants_alternatives:
            alternatives = [*searched, *(yield from self._main.alternatives(lines[0]))]
        return Ranking(
            lines,
            "ismcts",
            sum(search.iterations for search in searches),
            notes=(_SETTLED,) * self._main.is_settled(lines[0]),
            asked=asked,
            alternatives=alternatives,
            without_offer=next((line for line in known if line.offer is None), None),
        )

    def _without_offers(self, question: Question) -> Question:
        """An offer that is asked about is priced as the search's own are, and needs no search."""
        return question._replace(
            asked=[start for start in question.asked if not self._trading.can_price(start)]
        )

    def _searched(self, top: int, key: FirstMoveKey = int) -> Slices[list[Line]]:
        """At least `top` of the main search's turns, if there are so many, best first."""
        lines = yield from self._main.lines(top, key)
        if all(self._trading.is_trade(line) for line in lines):
            lines = yield from self._main.lines(_EVERY_LINE, key)
        if top == 1:  # vetting is costly and only lowers a trade, so one that already trails is dropped
            merits = (line.merit for line in lines if not self._trading.is_trade(line))
            threshold = max(merits, default=-math.inf)
            lines = [line for line in lines if line.merit >= threshold or not self._trading.is_trade(line)]
        return best_of_each_first_move(self._trading.vetted(line, lines) for line in lines)

    def _compared(self, best: Line, turns: list[list[int]]) -> Slices[list[Line]]:
        searches = yield from self._searches_of(best.codes, turns)
        standard = searches[tuple(best.codes)]

        def line(codes: list[int]) -> Line:
            own = searches[self._as_searched(codes, best.codes)]
            gap, gap_stderr = (
                standard.opening_line().value - own.opening_line().value,
                own.stderr_of_gap(standard),
            )
            stderr = math.hypot(best.stderr or 0, gap_stderr or 0) or None
            found = Line(codes, best.value - gap, stderr, gap_stderr=gap_stderr)
            return found if own.is_finished else self._main.beside(found, best)

        return [best if codes == best.codes else line(codes) for codes in turns]

    def _keep_finishers(self, question: Question) -> Slices[None]:
        memory, finishers = self._spare_memory // (2 * len(question.asked)), {}
        for start in map(tuple, question.asked):
            if not (end := after(self._view, start)).ends_plan(self._view.mover):
                finishers[start] = self._finishers.get(start) or (
                    yield from self._new_search(end, memory, [])
                )
        self._finishers = finishers

    def _finished(self, question: Question) -> Slices[list[list[int]]]:
        """Each turn asked about, to its end. The start of the best turn is finished as the best turn."""
        best = (yield from self._searched(1))[0].codes

        def finished(start: list[int]) -> Slices[list[int]]:
            if best[: len(start)] == start:
                return best
            finisher = self._finishers.get(tuple(start))
            return start if finisher is None else start + (yield from finisher.lines(1))[0].codes

        return (yield from gather(map(finished, question.asked)))

    def _as_searched(self, turn: list[int], best: list[int]) -> _Codes:
        """Rollouts finish a turn greedily, which undervalues one that stops at once for a look at a hand. The
        best turn's moves can all be made after the look, so it is searched with them put before it."""
        if len(turn) > 1 or not self._view.game.shows_cards(turn[0]):
            return tuple(turn)
        starts = (best[:length] for length in reversed(range(len(best))))
        return next((*start, *turn) for start in starts if after(self._view, start).is_legal(turn[0]))

    def _searches_of(self, best: list[int], turns: list[list[int]]) -> Slices[dict[_Codes, _Search]]:
        """If any of the turns is new, all start again, so that none has had more effort than another."""
        wanted = dict.fromkeys([tuple(best), *(self._as_searched(turn, best) for turn in turns)])
        if wanted.keys() != self._whole_turns.keys():
            memory = self._spare_memory // (2 * len(wanted))
            searches = yield from gather(self._new_search(self._view, memory, list(turn)) for turn in wanted)
            self._whole_turns = dict(zip(wanted, searches, strict=True))
        return self._whole_turns

    def _new_search(self, view: Timeline, memory: int, opening: list[int]) -> Slices[_Search]:
        search = self._method(view, memory, opening)
        yield from search.grow(_FIRST_LOOK, None)
        return search
