"""Why one turn is better than another, from play-outs of both on the same deals."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, islice, zip_longest

from gourdian.engine.hints import Part
from gourdian.engine.rollouts import play_on
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import after, first_turn
from gourdian.model.explainer import LEAD, LOST, POINTS, WON, Comparison, PlayOut, Prospect, Reason
from gourdian.runtime.limits import Limits, Stop, TimeManager, derived_seed, is_set
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

_SHARE, _MOST_SECONDS = 0.15, 1.0  # of a hint's time
_SECONDS_IF_UNLIMITED = 0.3
_FEWEST_PLAY_OUTS, _MOST_PLAY_OUTS = 8, 200  # fewer would say next to nothing
_LESSER_SHARE = 0.3  # of the play-outs, for a turn of less interest
_MOST_REASONS = 3

_Codes = tuple[int, ...]


def limits_for_play_outs(search: Limits, seats: int) -> Limits:
    """Their work is the play-outs of each turn. If the search has only a limit on work, they read no clock,
    so that the reasons repeat with the hint."""
    if search.work is None:
        wanted = _MOST_PLAY_OUTS
    else:
        wanted = min(math.isqrt(search.work // (2 if seats > 1 else 20)), _MOST_PLAY_OUTS)
    if search.seconds is None:
        return Limits(_SECONDS_IF_UNLIMITED if search.work is None else None, wanted)
    return Limits(min(_SHARE * search.seconds, _MOST_SECONDS), wanted)


class Explanations:
    """For one position. It keeps its play-outs, so each later hint needs only those of new turns."""

    def __init__(self, searcher: Searcher, view: Timeline, seed: int) -> None:
        self._variant, self._view, self._seed = searcher.variant, view, seed
        self.explainer, self.default_policy = searcher.variant.explainer(view), searcher.default_policy(seed)
        self._play_outs = defaultdict[_Codes, list[PlayOut]](list)
        self._counts: dict[_Codes, int] = {}  # how many of them the last `play_out` vouches for
        self._ends: dict[_Codes, Timeline] = {}
        self._tables: dict[_Codes, Hashable] = {}

    def table_after(self, codes: Sequence[int]) -> Hashable:
        """Equal for turns that come to the same, such as mirror images or two orders of the same moves."""
        if (turn := self._turn(codes)) not in self._tables:
            self._tables[turn] = self.explainer.table_key(self._end(turn))
        return self._tables[turn]

    def play_out(
        self,
        chief: Iterable[list[int]],
        lesser: Iterable[list[int]],
        limits: Limits,
        stop: Stop | None = None,
    ) -> Slices[None]:
        """A deal at a time, so that all the turns have had their share whenever the time is up. Any
        beyond the limit, which an update has made, are not used: they would keep a hint from repeating."""
        shares = dict.fromkeys(map(self._turn, lesser), _LESSER_SHARE) | dict.fromkeys(
            map(self._turn, chief), 1
        )
        clock, self._counts = TimeManager(limits), {}
        for count in range(_FEWEST_PLAY_OUTS, (limits.work or 0) + 1):
            for turn, share in shares.items():
                made, wanted = self._play_outs[turn], int(count * share)
                while _FEWEST_PLAY_OUTS <= wanted > len(made) and not (clock.time_is_up or is_set(stop)):
                    made.append((yield from self._play_one(turn, len(made))))
                if _FEWEST_PLAY_OUTS <= wanted <= len(made):
                    self._counts[turn] = wanted
            if is_set(stop):
                return

    def compared(self, codes: list[int], other: list[int], other_name: str, sign: int) -> Comparison:
        return Comparison(self.prospect(codes), self.prospect(other), other_name, sign)

    def prospect(self, codes: list[int]) -> Prospect:
        turn = self._turn(codes)
        return Prospect(list(turn), self._end(turn), self._play_outs[turn][: self._counts.get(turn, 0)])

    def reasons(self, comparison: Comparison) -> list[Reason]:
        if ending := self.explainer.ending(comparison):
            return [ending]
        outcomes = map(comparison.event, comparison.causes([WON], [LOST])[:1])
        return list(islice(chain(outcomes, self.explainer.reasons(comparison)), _MOST_REASONS))

    def lead(self, codes: list[int], other: list[int]) -> float:
        """How much further ahead of the rivals the first turn's play-outs end. It is 0 without any."""
        comparison = self.compared(codes, other, "", 1)
        return comparison.difference(LEAD).mean if comparison.has_play_outs else 0

    def breakdown(self, comparison: Comparison) -> tuple[Part, ...]:
        return tuple(
            Part(one.figure.subject, self.explainer.sources[one.figure.subject], one.mean, one.stderr)
            for one in comparison.differences(POINTS)
            if one.mean or one.stderr
        )

    def without_odd_move(self, codes: list[int]) -> list[int] | None:
        """The whole turn without its least obvious move. None if it then makes that move after all."""
        turn, seat = self._turn(codes), self._view.mover
        if (start := self.explainer.odd_move(turn)) is None:
            return None
        end = after(self._view, start)
        rest = [] if start and end.ends_plan(seat) else self.default_policy.finish_turn(end, seat)
        left_out = next(code for code, kept in zip_longest(turn, start) if code != kept)
        return None if left_out in rest else start + rest

    def _turn(self, codes: Sequence[int]) -> _Codes:
        return tuple(first_turn(self._variant, codes))

    def _end(self, turn: _Codes) -> Timeline:
        if turn not in self._ends:
            self._ends[turn] = after(self._view, turn).view(self._view.mover)
        return self._ends[turn]

    def _play_one(self, turn: _Codes, number: int) -> Slices[PlayOut]:
        seed, steps = derived_seed(self._seed, number, 0), []
        for step in play_on(self._variant, self._view, turn, seed, self.default_policy.play_out_turn):
            steps.append(step)
            is_last = step.own_turn == self.explainer.horizon and step.before.mover == self._view.mover
            if is_last and self._variant.ends_turn(step.code):
                break
            if len(steps) % 4 == 0:  # about a turn
                yield None
        yield None
        return {**self.explainer.observe(steps), **self.explainer.outcome(steps)}
