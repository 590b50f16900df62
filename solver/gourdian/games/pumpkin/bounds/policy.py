"""The policy whose games give the low end. It never sees the deal.

The low end needs thousands of games, so this is made for strength at a few thousand evaluations a turn. There
it beats expectimax, whose first iterations barely look past the draw.
"""

from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import PrunedValues
from gourdian_ext.pumpkin_bounds import StratifiedRollouts
from gourdian_ext.search import Planner, ValueFunction

VERSION = 3  # a stored run records it, and stays valid when it changes

_MARGIN = 3.0  # the planner's, in seeds, as are the next two
_ALIKE = 1e-3  # turns this close in value are nearly always mirror images
_FIRST_WINDOW = 1.6  # a turn that trails the best by more is dropped; the evaluator is often a seed out
_NARROWING = 1.35
_FIRST_PATHS, _GROWTH = 4, 1.8
_USUAL_COST = 20.0  # evaluations for one turn of a rollout
_MOST_RIVALS = 8  # after the first round
_STEP = 0.7  # a later round is sampled, so it moves a value only this much of the way


class RolloutPolicy:
    """For one game, since its rollouts remember the moves that did poorly."""

    def __init__(self, network: ValueFunction, evaluations: int) -> None:
        self._planner, self._rollouts = Planner(network), StratifiedRollouts(PrunedValues(network))
        self._evaluations = evaluations

    def turn(self, position: Timeline) -> list[int]:
        """Successive halving: each round looks a turn further, along more paths, from fewer candidates. A
        round is played only if it is likely to fit in the evaluations that are left."""
        listed = self._planner.good_turns(position, _MARGIN)
        turns = [turn for i, turn in enumerate(listed) if i == 0 or listed[i - 1][0] - turn[0] > _ALIKE]
        left, cost_each = self._evaluations, _USUAL_COST
        depth, paths = 1, float(_FIRST_PATHS)
        while True:
            window = _FIRST_WINDOW / depth**_NARROWING
            turns = [turn for turn in turns if turn[0] > turns[0][0] - window]
            affordable = int(left / (cost_each * paths * depth))
            del turns[max(1, affordable if depth == 1 else min(affordable, _MOST_RIVALS)) :]
            if len(turns) == 1:
                return turns[0][1]
            before, step = self._rollouts.evaluations, 1 if depth == 1 else _STEP
            turns = [(v + step * (self._value(position, t, paths, depth) - v), t) for v, t in turns]
            turns.sort(key=lambda turn: -turn[0])
            spent = self._rollouts.evaluations - before
            left, cost_each = left - spent, max(spent / (len(turns) * paths * depth), 1)
            depth, paths = depth + 1, paths * _GROWTH

    def _value(self, position: Timeline, turn: list[int], paths: float, depth: int) -> float:
        end = position.snapshot()
        for move in turn:
            end.push(move)
        return self._rollouts.value(end, paths, depth, seed=1000 * depth + position.scores()[0])
