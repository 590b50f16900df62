"""Valuing two turns against each other, and a draw against the others that could have come.

Everything here is given a view, so nothing that the player could not see can affect it.
"""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from gourdian.engine.clamping import ProvenBounds, Range
from gourdian.engine.explanations import Effort, Explanations
from gourdian.engine.rollouts import play_on
from gourdian.engine.searcher import Searcher
from gourdian.engine.solitaire import prover_for_hints
from gourdian.engine.turns import after, first_turn
from gourdian.model.ranking import Line, Ranking
from gourdian.model.samples import Samples
from gourdian.model.variant import Variant
from gourdian.review.results import is_mistake
from gourdian.runtime.limits import Limits, Stop, TimeManager, derived_seed, is_set
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner

_TURNS_PLAYED_OUT = 2  # of the seat's own: this one and the next
_LUCK_SAMPLES, _MOST_SAMPLES_TRIED = 8, 200
_ROUNDING = 1e-6
_LEVEL_SCORE, _LEVEL_CHANCE = 0.05, 0.0005  # estimates this close are taken as equal
_CLAMPED = "Where an estimate was not provably possible, the nearest value that is possible is given."


class Verdict(NamedTuple):
    best: list[int]  # the turn played, if nothing beats it
    value: float  # of `best`
    cost: float
    stderr: float | None  # of a sampled cost
    exact: bool
    why: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Appraiser:
    def __init__(self, variant: Variant, limits: Limits, samples: int, seed: int, stop: Stop | None) -> None:
        self._variant, self._limits, self._samples = variant, limits, samples
        self._seed, self._stop = seed, stop
        self._searcher = Searcher(variant)
        self._network = self._searcher.evaluator.network()
        self._planner, self._plan = Planner(self._network), self._searcher.default_policy(seed).finish_turn
        self.notes = (*self._searcher.evaluator.notes, *variant.notes)

    def verdict(self, view: Timeline, played: list[int]) -> Slices[Verdict]:
        """The search only proposes the best turn. Both turns are then valued by one method, solved or else
        played out on the same cards, so that the cost is no difference between two ways of looking."""
        ranking = yield from self._searcher.rank(view, TimeManager(self._limits), 1, self._seed, self._stop)
        explanations = Explanations(self._searcher, view, self._seed)
        best, own = Line(first_turn(self._variant, ranking.lines[0].codes), 0), Line(played, 0)
        rival = played if explanations.table_after(best) == explanations.table_after(own) else best.codes
        verdict = (yield from self._exact(view, ranking, rival, played)) or (
            yield from self._estimated(view, ranking, rival, played)
        )
        if not is_mistake(verdict.cost, verdict.stderr, verdict.exact, self._variant.seats):
            return verdict
        best = Line(rival, verdict.value, exact=verdict.exact)
        own = Line(played, verdict.value - verdict.cost, exact=verdict.exact)
        reasons = yield from explanations.of([best, own], [], [], Effort.within(self._limits))
        return verdict._replace(why=reasons[1])

    def luck(self, view: Timeline, draw: int) -> Slices[float]:
        """What the drawer's position is worth after the draw, less what it was expected to be worth."""
        if not view.has_unknown_cards:
            return self._planner.lucks(view)[draw]
        samples = (view.sample(view.mover, derived_seed(self._seed, n)) for n in range(_MOST_SAMPLES_TRIED))
        lucks = []
        for sample in islice((sample for sample in samples if sample.is_legal(draw)), _LUCK_SAMPLES):
            lucks.append(self._planner.lucks(sample)[draw])
            yield None
        return fmean(lucks or [0.0])

    def _exact(
        self, view: Timeline, ranking: Ranking, rival: list[int], played: list[int]
    ) -> Slices[Verdict | None]:
        if not ranking.exact:
            return None
        value = ranking.lines[0].value
        own = value if rival == played else (yield from self._solved(after(view, played).view(view.mover)))
        if own is None:
            return None
        cost = value - own if value - own > _ROUNDING else 0.0
        return Verdict(rival if cost else played, value, cost, None, True)

    def _estimated(
        self, view: Timeline, ranking: Ranking, rival: list[int], played: list[int]
    ) -> Slices[Verdict]:
        own_values = yield from self._played_out(view, played)
        rival_values = own_values if rival == played else (yield from self._played_out(view, rival))
        own, other = Line(played, fmean(own_values)), Line(rival, fmean(rival_values))
        bounds = ProvenBounds(self._searcher, view)
        yield from bounds.tighten(None, self._stop)
        yield from bounds.prove_after(sorted([own, other], key=lambda line: -line.value))
        shift = bounds.shift(max(own, other, key=lambda line: line.value), Range(*ranking.bounds))
        own, other = bounds.clamped(own, shift), bounds.clamped(other, shift)
        notes = (_CLAMPED,) if bounds.notes(shift) else ()
        if other.value - own.value <= (_LEVEL_SCORE if self._variant.seats == 1 else _LEVEL_CHANCE):
            return Verdict(played, own.value, 0.0, None, False, notes=notes)
        gains = Samples.of(theirs - ours for theirs, ours in zip(rival_values, own_values, strict=False))
        return Verdict(rival, other.value, other.value - own.value, gains.stderr, False, notes=notes)

    def _solved(self, position: Timeline) -> Slices[float | None]:
        limits = self._limits.scaled(4)  # a poor turn can leave a harder position than the best one does
        if (
            prover := prover_for_hints(self._variant, position, self._searcher.evaluator.network, limits)
        ) is None:
            return None
        yield from prover.solve_in_slices(limits, self._stop)
        return prover.proven.lower if prover.proven.exact else None

    def _played_out(self, view: Timeline, turn: Sequence[int]) -> Slices[list[float]]:
        values = []
        for sample in range(self._samples):
            seed = derived_seed(self._seed, sample)
            values.append(self._play_out(view.sample(view.mover, seed), turn, seed))
            yield None
            if is_set(self._stop):
                break
        return values

    def _play_out(self, sampled: Timeline, turn: Sequence[int], seed: int) -> float:
        """The mover's value once every seat has played on without search. The luck of its draws is taken
        out, which changes no mean and removes most of the noise."""
        seat, luck = sampled.mover, 0.0
        for step in play_on(self._variant, sampled, turn, seed, self._plan):
            if step.before.mover == seat and step.own_turn >= _TURNS_PLAYED_OUT:
                return self._network.value_of(step.before) - luck
            if step.before.mover == seat and step.before.is_chance:
                luck += self._planner.lucks(step.before)[step.code]
        return sampled.payoffs()[seat] - luck
