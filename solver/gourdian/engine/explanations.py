"""The reasons for each turn of a hint, from the search's values and from play-outs on the same deals."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple, Self

from gourdian.engine.playouts import play_on
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import after, first_turn
from gourdian.model.explainer import Case, Prospect, Rival
from gourdian.model.ranking import Line
from gourdian.runtime.limits import Allowance, Limits, derived_seed
from gourdian_ext.core import Timeline

_SHARE, _MOST_SECONDS, _HURRIED_SECONDS = 0.15, 0.3, 0.02
_FOR_WORDING = 0.15  # of the time for reasons: what is kept back to put them into words
_FEWEST_PLAY_OUTS, _MOST_PLAY_OUTS = 8, 100  # fewer would say next to nothing
_MOST_TURNS_PLAYED_OUT = 5  # of the ranked ones
_LESSER_SHARE = 0.4  # of the play-outs, for a turn that is neither the best, the next best nor asked about
_MOST_OMISSIONS, _MOST_REASONS = 1, 4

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

    def by_the_end_of(self, allowance: Allowance) -> Self:
        left = allowance.part().seconds
        if left is None or self.seconds is None:
            return self
        return self._replace(seconds=min(left - _FOR_WORDING * self.seconds, self.seconds))


class Explanations:
    """For one position. It keeps its play-outs, so each later hint needs only those of new turns."""

    def __init__(self, searcher: Searcher, view: Timeline, seed: int) -> None:
        self._variant, self._view, self._seed = searcher.variant, view, seed
        self._explainer, self._plan = searcher.variant.explainer(view), searcher.guide(seed).finish_turn
        self._prospects: dict[_Codes, Prospect] = {}
        self._tables: dict[_Codes, Hashable] = {}

    def table_after(self, line: Line) -> Hashable:
        """Equal for turns that come to the same, such as two orders of the same moves."""
        if (key := tuple(line.codes)) not in self._tables:
            self._tables[key] = self._explainer.table_key(self._prospect(line.codes).end)
        return self._tables[key]

    def of(self, lines: list[Line], asked: list[Line], others: list[Line], effort: Effort) -> list[_Reasons]:
        """For `lines`, which are ranked, then `asked`, and then the `others`."""
        best, everything = lines[0], [*lines, *asked, *others]
        unlike = (line for line in everything if self.table_after(line) != self.table_after(best))
        second = next(unlike, None)
        questioned = [best, *asked]
        omissions = {tuple(line.codes): self._omissions(line) for line in questioned}
        self._play_out(
            [self._prospect(line.codes) for line in [*questioned, second or best]]
            + [rival.turn for rivals in omissions.values() for rival in rivals],
            [self._prospect(line.codes) for line in [*lines[:_MOST_TURNS_PLAYED_OUT], *others]],
            effort,
        )

        def reasons(line: Line) -> Iterator[str]:
            is_best = self.table_after(line) == self.table_after(best)
            if is_best and self._turn(line) != self._turn(best):
                yield "Comes to the same as the best turn, by another way."
                return
            rival = second and self._rival(second, best) if is_best else self._rival(best)
            left_out = [r._replace(turn=_if_played(r.turn)) for r in omissions.get(tuple(line.codes), ())]
            turn = _if_played(self._prospect(line.codes))
            case = Case(turn, line.value, line.exact, is_best, rival, left_out)
            yield from islice(self._explainer.reasons(case), _MOST_REASONS)
            if rest := line.codes[len(turn.codes) :]:
                following = ", ".join(map(self._variant.move_text, first_turn(self._variant, rest)))
                yield f"No card is drawn, and the search goes on with {following}."

        return [tuple(reasons(line)) for line in everything]

    def _turn(self, line: Line) -> list[int]:
        return first_turn(self._variant, line.codes)

    def _prospect(self, codes: Sequence[int]) -> Prospect:
        turn = first_turn(self._variant, codes)
        if (key := tuple(turn)) not in self._prospects:
            self._prospects[key] = Prospect(turn, after(self._view, turn).view(self._view.mover))
        return self._prospects[key]

    def _rival(self, line: Line, best: Line | None = None) -> Rival:
        """Beside `best`, it goes by the first of its moves that `best` does not make."""
        name = "the best turn"
        if best is not None:
            own = next((code for code in self._turn(line) if code not in best.codes), None)
            name = "the next best turn" if own is None else f"'{self._variant.move_text(own)}'"
        return Rival(name, _if_played(self._prospect(line.codes)), line.value)

    def _omissions(self, line: Line) -> list[Rival]:
        rivals, seat = [], self._view.mover
        for name, start in islice(self._explainer.omissions(self._turn(line)), _MOST_OMISSIONS):
            end = after(self._view, start)
            codes = start if start and end.ends_plan(seat) else start + self._plan(end, seat)
            rivals.append(Rival(name, self._prospect(codes)))
        return rivals

    def _play_out(self, chief: list[Prospect], lesser: list[Prospect], effort: Effort) -> None:
        """A deal at a time, so that all have had their share whenever the time is up."""
        if effort.play_outs < _FEWEST_PLAY_OUTS:
            return
        allowance = Allowance(Limits(effort.seconds, None))
        for count in range(1, effort.play_outs + 1):
            due = [(prospect, count) for prospect in chief]
            if (share := int(count * _LESSER_SHARE)) >= _FEWEST_PLAY_OUTS:
                due += [(prospect, share) for prospect in lesser]
            for prospect, wanted in due:
                while prospect.play_outs < wanted and not prospect.end.is_over:
                    if allowance.time_is_up:
                        return
                    self._play_one(prospect)

    def _play_one(self, prospect: Prospect) -> None:
        seed = derived_seed(self._seed, prospect.play_outs, 0)
        world, horizon = self._view.sample(self._view.mover, seed), self._explainer.horizon
        steps = play_on(self._variant, world, prospect.codes, seed, self._plan)
        seen = list(takewhile(lambda step: step.own_turn <= horizon, steps))
        events, figures = self._explainer.observe(prospect.end, seen)
        prospect.events.update(events)
        prospect.figures.append(figures)


def _if_played(prospect: Prospect) -> Prospect:
    """Too few play-outs count as none."""
    return prospect if prospect.play_outs >= _FEWEST_PLAY_OUTS else Prospect(prospect.codes, prospect.end)
