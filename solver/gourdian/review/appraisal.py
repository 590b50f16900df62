"""Judging one turn, as a hint does when it is asked about that turn, and valuing one draw.

Everything here is given a view, so nothing that the player could not see can affect it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from gourdian.engine.analysis import Analysis
from gourdian.engine.default_policy import INSTANT_MARGIN
from gourdian.engine.expectimax import TranspositionTable
from gourdian.engine.explanations import Explanations
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import after, first_turn
from gourdian.errors import capitalised
from gourdian.model.explainer import Reason, Slip
from gourdian.model.ranking import Question
from gourdian.model.state import State, as_moves
from gourdian.model.variant import Variant
from gourdian.review.results import JudgedTurn
from gourdian.runtime.limits import Limits, Stop, TimeManager, derived_seed
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner

# The default work for a turn. Each takes about a quarter of a second.
_EVALUATIONS, _SHORT_ROLLOUTS, _LONG_ROLLOUTS = 300_000, 6000, 2000
_MEGABYTES = 32  # for each thread, which is enough for that work

_FIRST_LOOK = 0.1  # of the work
_LUCK_SAMPLES, _MOST_SAMPLES_TRIED = 8, 200
_ROUNDING = 1e-6
_LEVEL_SCORE, _LEVEL_CHANCE = 0.05, 0.0005  # estimates this close are taken as equal
CLAMPED = "Where an estimate was not provably possible, the nearest value that is possible is given."
_WORTH_A_NOTE = 0.5  # seeds


def _errors_of_search(seats: int, cost: float, value: float) -> tuple[float, float]:
    """How far a longer search tends to move a cost and a value, which is far more than sampling does: it
    looks further, and may find another best turn. `python -m benchmarks.coaching reviews` checks these."""
    if seats == 1:
        return 0.15, 0.2
    return 0.005 + 0.25 * cost, 0.005 + 0.08 * value * (1 - value)


class Appraiser:
    def __init__(self, variant: Variant, limits: Limits, samples: int, seed: int, stop: Stop | None) -> None:
        """`limits` may have neither time nor work. The work is then a default that suits the position."""
        self._variant, self._limits, self._samples = variant, limits, samples
        self._seed, self._stop = seed, stop
        self._searcher = Searcher(variant)
        self._network = self._searcher.evaluator.network()
        self._planner = Planner(self._network)
        self.notes = [*self._searcher.evaluator.notes, *variant.notes]

    def judged(self, view: Timeline, played: list[int], least: float) -> Slices[JudgedTurn]:
        """The caller fills in the turn's number, draws and luck. With `least`, a short search comes first,
        and its verdict stands if the cost is under half of that."""
        limits = self._limits_for(view)
        if least:
            turn, *_ = yield from self._valued(view, played, limits.scaled(_FIRST_LOOK))
            if turn.cost < least / 2:
                return turn
        turn, better, explanations = yield from self._valued(view, played, limits)
        if not turn.is_mistake:
            return turn
        return (yield from self._explained(turn, view, played, better, explanations))

    def _valued(
        self, view: Timeline, played: list[int], limits: Limits
    ) -> Slices[tuple[JudgedTurn, list[int], Explanations]]:
        """With the best turn's codes, and what can explain the difference."""
        variant, clock = self._variant, TimeManager(limits)
        analysis = Analysis(self._searcher, view, (), self._seed, TranspositionTable(limits.threads), limits)
        yield None
        advice = yield from analysis.advise(clock, Question(1, [played]), self._stop)
        [best], [own] = advice.lines, advice.asked
        self.notes += [CLAMPED] * (variant.seats == 1 and abs(advice.shift) >= _WORTH_A_NOTE)
        exact, better = best.exact and own.exact, first_turn(variant, best.codes)
        level = _ROUNDING if exact else _LEVEL_SCORE if variant.seats == 1 else _LEVEL_CHANCE
        # In solitaire the two may differ only in a later turn that needs no draw.
        cost = best.value - own.value if best.value - own.value > level and better != played else 0.0
        cost_error, value_error = _errors_of_search(variant.seats, cost, best.value)
        turn = JudgedTurn(
            number=1,
            position=State(variant, view),
            drawn=(),
            luck=0.0,
            played=tuple(as_moves(variant, played)),
            best=tuple(as_moves(variant, better if cost else played)),
            value=best.value,
            cost=cost,
            stderr=math.hypot(own.gap_stderr or 0, best.gap_stderr or 0, cost_error)
            if cost and not exact
            else None,
            exact=exact,
            why=(),
            index=0,
            value_stderr=None if best.exact else math.hypot(best.stderr or 0, value_error) or None,
        )
        return turn, better, analysis.explanations

    def luck(self, view: Timeline, draw: int) -> Slices[float]:
        """What the drawer's position is worth after the draw, less what it was expected to be worth."""
        seeds = (derived_seed(self._seed, n) for n in range(_MOST_SAMPLES_TRIED))
        samples = (view.sample(view.mover, seed) for seed in seeds) if view.has_unknown_cards else [view]
        lucks = []
        for sample in islice((sample for sample in samples if sample.is_legal(draw)), _LUCK_SAMPLES):
            lucks.append(self._planner.lucks(sample)[draw])
            yield None
        return fmean(lucks or [0.0])

    def _limits_for(self, view: Timeline) -> Limits:
        if self._limits.seconds is not None or self._limits.work is not None:
            return self._limits
        rollouts = _SHORT_ROLLOUTS if self._variant.has_short_turns else _LONG_ROLLOUTS
        work = _EVALUATIONS if self._searcher.solves(view) else rollouts
        return replace(self._limits, work=work, megabytes=_MEGABYTES * self._limits.threads)

    def _explained(
        self, turn: JudgedTurn, view: Timeline, played: list[int], best: list[int], explanations: Explanations
    ) -> Slices[JudgedTurn]:
        slip = yield from self._costliest_slip(view, played, best, explanations)
        yield from explanations.play_out([played, best], [], Limits(None, self._samples), self._stop)
        comparison = explanations.compared(played, best, "the best turn", -1)
        reasons = [Reason(f"{capitalised(slip.kind)}: {slip.detail}.", slip.places)]
        reasons += explanations.reasons(comparison)
        return replace(
            turn,
            kind=slip.kind,
            why=tuple(reason.text for reason in reasons),
            places=tuple(reason.places for reason in reasons),
            breakdown=explanations.breakdown(comparison),
        )

    def _costliest_slip(
        self, view: Timeline, played: list[int], best: list[int], explanations: Explanations
    ) -> Slices[Slip]:
        """The move at which the turn leaves the best one, unless the evaluator finds that a later move of it
        gave away more. The better move there is then the evaluator's, and may not be in the best turn."""
        parting = next(
            index for index, pair in enumerate(zip(played, best, strict=False)) if pair[0] != pair[1]
        )
        slips, best_value = [], self._planned(view, best)[0]
        before = max(best_value, self._planned(view, played[:parting])[0])
        better = best[parting : parting + 1]
        for index in range(parting, len(played)):
            value, rest = self._planned(view, played[: index + 1])
            if better and better[0] != played[index]:
                slips.append((before - value, index, better[0]))
            before, better = value, rest
            yield None
        loss, index, move = max(slips, key=lambda entry: entry[0])
        if loss < self._network.unit / 4:
            _, index, move = slips[0]
        explainer, position = explanations.explainer, after(view, played[:index])
        # By its words, since the same move can be on another crop once the turns have parted.
        advised = [explainer.move_words(after(view, best[:at]), code) for at, code in enumerate(best)]
        return explainer.slip(position, played[index], move, explainer.move_words(position, move) in advised)

    def _planned(self, view: Timeline, start: Sequence[int]) -> tuple[float, list[int]]:
        """The evaluator's value of the turn that begins with `start`, and the rest of that turn."""
        position = after(view, start)
        if start and position.ends_plan(view.mover):
            return self._network.value_of(position, view.mover), []
        return self._planner.good_turns(position, INSTANT_MARGIN)[0]
