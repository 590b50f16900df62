"""The reasons for each turn of a hint, from the search's values and from play-outs on the same deals."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple, Self

from gourdian.engine.rollouts import play_on
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import after, first_turn
from gourdian.model.explainer import Case, PlayOut, Prospect, Rival
from gourdian.model.ranking import Line
from gourdian.runtime.limits import Limits, TimeManager, derived_seed
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

_SHARE, _MOST_SECONDS, _HURRIED_SECONDS = 0.15, 0.3, 0.02
_FOR_WORDING = 0.15  # of the time for reasons: what is kept back to put them into words
_FEWEST_PLAY_OUTS, _MOST_PLAY_OUTS = 8, 100  # fewer would say next to nothing
_MOST_TURNS_PLAYED_OUT = 5  # of the ranked ones
_LESSER_SHARE = 0.4  # of the play-outs, for a turn that is neither the best, the next best nor asked about
_MOST_REASONS = 4

_Codes = tuple[int, ...]
_Reasons = tuple[str, ...]


class Effort(NamedTuple):
    play_outs: int  # for each turn
    seconds: float | None

    @classmethod
    def within(cls, limits: Limits) -> Self:
        """With a limit on work alone it reads no clock, so that the reasons repeat with the hint."""
        wanted = (
            _MOST_PLAY_OUTS if limits.work is None else min(math.isqrt(limits.work // 2), _MOST_PLAY_OUTS)
        )
        if limits.seconds is None:
            return cls(wanted, _MOST_SECONDS if limits.work is None else None)
        return cls(wanted, min(_SHARE * limits.seconds, _MOST_SECONDS))

    def hurried(self) -> Self:
        return self._replace(seconds=_HURRIED_SECONDS)

    def by_the_end_of(self, clock: TimeManager) -> Self:
        left = clock.part().seconds
        if left is None or self.seconds is None:
            return self
        return self._replace(seconds=min(left - _FOR_WORDING * self.seconds, self.seconds))


class Explanations:
    """For one position. It keeps its play-outs, so each later hint needs only those of new turns."""

    def __init__(self, searcher: Searcher, view: Timeline, seed: int) -> None:
        self._variant, self._view, self._seed = searcher.variant, view, seed
        self._explainer, self._plan = (
            searcher.variant.explainer(view),
            searcher.default_policy(seed).finish_turn,
        )
        self._play_outs = defaultdict[_Codes, list[PlayOut]](list)
        self._ends: dict[_Codes, Timeline] = {}
        self._tables: dict[_Codes, Hashable] = {}

    def table_after(self, line: Line) -> Hashable:
        """Equal for turns that come to the same, such as two orders of the same moves."""
        if (turn := self._turn(line.codes)) not in self._tables:
            self._tables[turn] = self._explainer.table_key(self._end(turn))
        return self._tables[turn]

    def of(
        self, lines: list[Line], asked: list[Line], others: list[Line], effort: Effort
    ) -> Slices[list[_Reasons]]:
        """For `lines`, which are ranked, then `asked`, and then the `others`."""
        best, everything = lines[0], [*lines, *asked, *others]
        second = next((line for line in everything if self.table_after(line) != self.table_after(best)), None)
        chief = [self._turn(line.codes) for line in (best, *asked)]
        omissions = {turn: omission for turn in chief if (omission := self._omission(turn))}
        chief += [self._turn((second or best).codes), *(without for _, without in omissions.values())]
        lesser = [self._turn(line.codes) for line in (*lines[:_MOST_TURNS_PLAYED_OUT], *others)]
        counts = yield from self._play_out(chief, lesser, effort)

        @cache
        def prospect(turn: _Codes) -> Prospect:
            return Prospect(list(turn), self._end(turn), self._play_outs[turn][: counts.get(turn, 0)])

        def reasons(line: Line) -> Iterator[str]:
            turn, is_best = self._turn(line.codes), self.table_after(line) == self.table_after(best)
            if is_best and turn != self._turn(best.codes):
                yield "Comes to the same as the best turn, by another way."
                return
            other = second if is_best else best
            rival = other and Rival(self._name(other, best), prospect(self._turn(other.codes)), other.value)
            left_out = Rival(omissions[turn][0], prospect(omissions[turn][1])) if turn in omissions else None
            case = Case(prospect(turn), line.value, line.exact, is_best, rival, left_out)
            yield from islice(self._explainer.reasons(case), _MOST_REASONS)
            if following := self._turn(line.codes[len(turn) :]):
                moves = ", ".join(map(self._variant.move_text, following))
                yield f"No card is drawn, and the search goes on with {moves}."

        found = []
        for line in everything:
            found.append(tuple(reasons(line)))
            yield None
        return found

    def _turn(self, codes: Sequence[int]) -> _Codes:
        return tuple(first_turn(self._variant, codes))

    def _end(self, turn: _Codes) -> Timeline:
        if turn not in self._ends:
            self._ends[turn] = after(self._view, turn).view(self._view.mover)
        return self._ends[turn]

    def _name(self, line: Line, best: Line) -> str:
        """Any other turn goes by the first of its moves that the best does not make."""
        if line is best:
            return "the best turn"
        own = next((code for code in self._turn(line.codes) if code not in best.codes), None)
        return "the next best turn" if own is None else f"'{self._variant.move_text(own)}'"

    def _omission(self, turn: _Codes) -> tuple[str, _Codes] | None:
        """The name of a move, and the whole turn without it. None if that turn makes it after all."""
        if (omission := self._explainer.omission(turn)) is None:
            return None
        (name, start), seat = omission, self._view.mover
        end = after(self._view, start)
        rest = [] if start and end.ends_plan(seat) else self._plan(end, seat)
        left_out = next(code for code, kept in zip_longest(turn, start) if code != kept)
        return None if left_out in rest else (name, self._turn(start + rest))

    def _play_out(
        self, chief: list[_Codes], lesser: list[_Codes], effort: Effort
    ) -> Slices[dict[_Codes, int]]:
        """How many play-outs each turn is to be judged by. They are made a deal at a time, so that all have
        had their share whenever the time is up. Any more that an update has made are left out, or they would
        change a hint that should repeat."""
        clock, counts = TimeManager(Limits(effort.seconds, None)), dict[_Codes, int]()
        for count in range(_FEWEST_PLAY_OUTS, effort.play_outs + 1):
            due = dict.fromkeys(chief, count)
            if (share := int(count * _LESSER_SHARE)) >= _FEWEST_PLAY_OUTS:
                due |= {turn: share for turn in lesser if turn not in due}
            for turn, wanted in due.items():
                made = self._play_outs[turn]
                while len(made) < wanted and not (clock.time_is_up or self._end(turn).is_over):
                    made.append(self._play_one(turn, len(made)))
                    yield None
                if len(made) >= wanted:
                    counts[turn] = wanted
        return counts

    def _play_one(self, turn: _Codes, number: int) -> PlayOut:
        seed, horizon = derived_seed(self._seed, number, 0), self._explainer.horizon
        steps = play_on(self._variant, self._view.sample(self._view.mover, seed), turn, seed, self._plan)
        return self._explainer.observe(
            self._end(turn), list(takewhile(lambda s: s.own_turn <= horizon, steps))
        )
