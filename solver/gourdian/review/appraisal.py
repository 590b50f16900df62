"""Valuing two turns against each other, and a draw against the others that could have come.

Everything here is given a view, so nothing that the player could not see can affect it.
"""

import math
from collections.abc import Sequence
from itertools import islice
from statistics import fmean, stdev
from typing import NamedTuple

from gourdian.engine.searcher import INSTANT_MARGIN, Searcher
from gourdian.engine.solving import solve
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Allowance, Limits, Stop, derived_seed
from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner

_TURNS_PLAYED_OUT = 2  # of the seat's own: this one and the next
_LUCK_WORLDS, _MOST_WORLDS_TRIED = 8, 200
_ROUNDING = 1e-6
_LEVEL_SEEDS, _LEVEL_CHANCE = 0.05, 0.0005  # estimates this close are taken as equal


class Verdict(NamedTuple):
    best: list[int]  # the turn played, if nothing beats it
    value: float  # of `best`
    cost: float
    stderr: float | None  # of a sampled cost
    exact: bool


class Appraiser:
    def __init__(self, variant: Variant, limits: Limits, samples: int, seed: int, stop: Stop | None) -> None:
        self._variant, self._limits, self._samples = variant, limits, samples
        self._seed, self._stop = seed, stop
        self._engine = Searcher(variant)
        self._network = self._engine.evaluator.network()
        self._planner = Planner(self._network)
        self.notes = self._engine.evaluator.notes

    def verdict(self, view: Timeline, played: list[int]) -> Verdict:
        """The search only proposes the best turn. Both turns are then valued by one method, solved or else
        played out on the same cards, so that the cost is no difference between two ways of looking."""
        ranking = self._engine.rank(view, Allowance(self._limits), 1, self._seed, self._stop)
        rival = ranking.lines[0].codes
        ends = _after(view, rival), _after(view, played)
        alike = len({self._variant.write_position(end) for end in ends}) == 1
        if ranking.exact:
            value = ranking.lines[0].value
            own = value if alike else self._solved(ends[1])
            if own is not None:
                cost = value - own if value - own > _ROUNDING else 0.0
                return Verdict(rival if cost else played, value, cost, None, True)
        own_values = self._played_out(view, played)
        if not alike:
            rival_values = self._played_out(view, rival)
            gains = [theirs - ours for theirs, ours in zip(rival_values, own_values, strict=True)]
            if fmean(gains) > (_LEVEL_SEEDS if self._variant.seats == 1 else _LEVEL_CHANCE):
                stderr = stdev(gains) / math.sqrt(len(gains))
                return Verdict(rival, self._bounded(fmean(rival_values)), fmean(gains), stderr, False)
        return Verdict(played, self._bounded(fmean(own_values)), 0.0, None, False)

    def luck(self, view: Timeline, draw: int) -> float:
        """What the drawer's position is worth after the draw, less what it was expected to be worth."""
        if not view.has_unknown_cards:
            return self._planner.lucks(view)[draw]
        worlds = (view.sample(view.mover, derived_seed(self._seed, n)) for n in range(_MOST_WORLDS_TRIED))
        possible = islice((world for world in worlds if world.is_legal(draw)), _LUCK_WORLDS)
        return fmean([self._planner.lucks(world)[draw] for world in possible] or [0.0])

    def _bounded(self, value: float) -> float:
        return value if self._variant.seats == 1 else min(max(value, 0.0), 1.0)

    def _solved(self, position: Timeline) -> float | None:
        limits = self._limits.scaled(4)  # a poor turn can leave a harder position than the best one does
        solution = solve(
            State(self._variant, position), time=limits.seconds, nodes=limits.work, stop=self._stop
        )
        return solution.lower if solution.exact else None

    def _played_out(self, view: Timeline, turn: Sequence[int]) -> list[float]:
        seeds = (derived_seed(self._seed, sample) for sample in range(self._samples))
        return [self._play_out(view.sample(view.mover, seed), turn, seed) for seed in seeds]

    def _play_out(self, world: Timeline, turn: Sequence[int], deal: int) -> float:
        """The mover's value once every seat has played on without search. The luck of its draws is taken
        out, which changes no mean and removes most of the noise."""
        seat, turns, luck = world.mover, 0, 0.0
        while True:
            for code in turn:
                turns += world.mover == seat and self._variant.ends_turn(code)
                world.push(code)
            if world.is_over:
                return world.payoffs()[seat] - luck
            if world.mover == seat and turns >= _TURNS_PLAYED_OUT:
                return self._network.value_of(world) - luck
            if (draw := world.dealt_move(deal)) is None:
                turn = self._planner.best_turn(world.view(world.mover), INSTANT_MARGIN)
            else:
                luck += self._planner.lucks(world)[draw] if world.mover == seat else 0.0
                turn = [draw]


def _after(view: Timeline, turn: Sequence[int]) -> Timeline:
    end = view.snapshot()
    for code in turn:
        end.push(code)
    return end.view(view.mover)
