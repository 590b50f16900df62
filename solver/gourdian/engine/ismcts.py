"""Running ISMCTS on several threads, and reading whole turns out of its trees."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gourdian.model.ranking import Line, Ranking
from gourdian.runtime.limits import Limits, Stop, derived_seed
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.search import Evaluator, Ismcts, ValueFunction

_ROLLOUT_EXPLORATION = 0.3  # a share of the range of rewards
_LEARNED_EXPLORATION = 2  # in the value function's units
_PRIOR_VISITS = 8
_LEAST_VISITS = 16  # for the search's choice in the middle of a turn to be trusted over the fallback's

FinishTurn = Callable[[Timeline, int], list[int]]
"""Given a position and a seat, the rest of that seat's turn."""


@dataclass
class _Branch:
    move: int
    prior: float
    prior_visits: float
    visits: int = 0
    total: float = 0
    squares: float = 0
    drift: float = 0  # what it and its siblings have gained over their priors, on average

    @property
    def value(self) -> float:
        return self.prior + (self.total + self.prior_visits * self.drift) / (self.visits + self.prior_visits)

    @property
    def stderr(self) -> float | None:
        if self.visits < 2:
            return None
        variance = max(self.squares - self.total**2 / self.visits, 0) / (self.visits - 1)
        return math.sqrt(variance / self.visits)


def search(
    view: Timeline,
    make_evaluator: Callable[[], Evaluator],
    finish_turn: FinishTurn,
    limits: Limits,
    top: int,
    seed: int,
    stop: Stop | None,
) -> Ranking:
    """Each thread grows its own trees, and their statistics are pooled at the end."""
    budgets = limits.budgets()
    trees = []
    for thread in range(len(budgets)):
        evaluator = make_evaluator()
        learned = isinstance(evaluator, ValueFunction)
        tuning = (_LEARNED_EXPLORATION, _PRIOR_VISITS) if learned else (_ROLLOUT_EXPLORATION, 0)
        trees.append(
            Ismcts(view, evaluator, derived_seed(seed, thread), limits.memory // len(budgets), *tuning)
        )
    run_jobs([partial(tree.run, budget) for tree, budget in zip(trees, budgets, strict=True)], budgets, stop)

    world = view.sample(view.mover, seed)
    firsts = sorted(_branches(trees, []), key=lambda branch: (-branch.value, -branch.visits))[:top]
    lines = [
        Line(_turn(trees, world, first.move, finish_turn), first.value, first.stderr) for first in firsts
    ]
    return Ranking(lines, "ismcts", sum(tree.iterations for tree in trees))


def _branches(trees: Sequence[Ismcts], path: list[int]) -> list[_Branch]:
    """The moves after `path` that have a value."""
    pooled: dict[int, _Branch] = {}
    for tree in trees:
        for move, visits, prior, total, squares in tree.branches(path):
            branch = pooled.setdefault(move, _Branch(move, prior, tree.prior_visits))
            branch.visits += visits
            branch.total += total
            branch.squares += squares
    drift = sum(branch.total for branch in pooled.values()) / max(sum(b.visits for b in pooled.values()), 1)
    return [replace(branch, drift=drift) for branch in pooled.values() if branch.visits + branch.prior_visits]


def _turn(trees: Sequence[Ismcts], start: Timeline, first: int, finish_turn: FinishTurn) -> list[int]:
    """Follow the trees while they have seen enough to choose, and leave the rest to `finish_turn`."""
    seat, position, codes = start.mover, start.copy(), [first]
    position.push(first)
    while not position.ends_plan(seat):
        branches = _branches(trees, codes)
        best = max(branches, key=lambda branch: (branch.visits, branch.value), default=None)
        if best is None or best.visits < _LEAST_VISITS:
            return codes + finish_turn(position, seat)
        codes.append(best.move)
        position.push(best.move)
    return codes
