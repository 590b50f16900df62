"""Plain ISMCTS, which plays each game out and has no value function. It is the baseline."""

from gourdian.engine.branching import Branch, BranchingSearch
from gourdian.model.ranking import Line
from gourdian.model.samples import Samples
from gourdian.runtime.limits import Limits
from gourdian_ext.search import Ismcts

_EXPLORATION = 0.3  # a share of the range of rewards
_LEAST_VISITS = 16  # for the search's choice in the middle of a turn to be trusted over the default policy's


class RootParallelIsmcts(BranchingSearch[Ismcts]):
    """Each thread grows its own trees for the position, and their statistics are pooled."""

    def opening_line(self) -> Line:
        rewards = Samples()
        for tree in self._workers:
            rewards.add(tree.iterations, tree.total, tree.squares)
        return Line(self._opening, rewards.mean, rewards.stderr)

    def _new_worker(self, seed: int, limits: Limits) -> Ismcts:
        evaluator = self._default_policy.make_evaluator()
        return Ismcts(self._view, evaluator, seed, self._worker_memory, _EXPLORATION, self._opening)

    def _choice(self, branches: list[Branch]) -> Branch | None:
        trusted = (branch for branch in branches if branch.visits >= _LEAST_VISITS)
        return max(trusted, key=lambda branch: (branch.visits, branch.value), default=None)

    def _branches(self, path: list[int]) -> list[Branch]:
        handicaps, rewards = dict[int, float](), dict[int, Samples]()
        for tree in self._workers:
            for move, visits, handicap, total, squares in tree.branches(path):
                handicaps.setdefault(move, handicap)
                rewards.setdefault(move, Samples()).add(visits, total, squares)
        branches = [
            Branch(move, own.count, own.mean - handicaps[move], own.stderr)
            for move, own in rewards.items()
            if own.count
        ]
        return sorted(branches, key=lambda one: -one.visits)
