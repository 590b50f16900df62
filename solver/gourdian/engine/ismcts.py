"""ISMCTS, with rollouts or the value function."""

from gourdian.engine.branching import Branch, BranchingSearch
from gourdian.model.ranking import Line
from gourdian.model.samples import Samples
from gourdian.runtime.limits import Limits
from gourdian_ext.search import Ismcts, LearnedIsmcts, ValueFunction

_ROLLOUT_EXPLORATION = 0.3  # a share of the range of rewards
_LEAST_VISITS = 16  # for the search's choice in the middle of a turn to be trusted over the default policy's


class RootParallelIsmcts(BranchingSearch[Ismcts | LearnedIsmcts]):
    """Each thread grows its own trees for the position, and their statistics are pooled."""

    name = "ismcts"

    def opening_line(self) -> Line:
        rewards = Samples()
        for tree in self._workers:
            rewards.add(tree.iterations, tree.total, tree.squares)
        return Line(self._opening, rewards.mean, rewards.stderr)

    def _new_worker(self, seed: int, limits: Limits) -> Ismcts | LearnedIsmcts:
        evaluator = self._default_policy.make_evaluator()
        if isinstance(evaluator, ValueFunction):
            return LearnedIsmcts(self._view, evaluator, seed, self._worker_memory, self._opening)
        return Ismcts(self._view, evaluator, seed, self._worker_memory, _ROLLOUT_EXPLORATION, self._opening)

    def _choice(self, branches: list[Branch]) -> Branch | None:
        trusted = (branch for branch in branches if branch.visits >= _LEAST_VISITS)
        return max(trusted, key=lambda branch: (branch.visits, branch.value), default=None)

    def _branches(self, path: list[int]) -> list[Branch]:
        """Until a move has been tried often, it is taken to gain over its prior what its siblings have."""
        priors, gains, siblings = dict[int, float](), dict[int, Samples](), Samples()
        for tree in self._workers:
            for move, visits, prior, total, squares in tree.branches(path):
                priors.setdefault(move, prior)
                gains.setdefault(move, Samples()).add(visits, total, squares)
                siblings.add(visits, total, squares)
        weight = self._workers[0].prior_visits if isinstance(self._workers[0], LearnedIsmcts) else 0
        drift = siblings.total / max(siblings.count, 1)

        def branch(move: int, own: Samples) -> Branch:
            value = priors[move] + (own.total + weight * drift) / (own.count + weight)
            return Branch(move, own.count, value, own.stderr)

        branches = [branch(move, own) for move, own in gains.items() if own.count + weight]
        return sorted(branches, key=lambda one: -one.visits)
