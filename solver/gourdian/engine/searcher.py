"""Choosing a search for a position, and sharing out the time."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from gourdian.engine import expectimax, ismcts
from gourdian.errors import GourdianError, UnknownCardsError, shown, suggestion
from gourdian.formats.files import StrPath
from gourdian.model.evaluators import Evaluator, Library
from gourdian.model.prover import SOLVER_MEMORY
from gourdian.model.ranking import Ranking
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Allowance, Stop
from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner, Policy, Rollout

ENGINES = ("auto", "ismcts", "expectimax")
ROLLOUTS = ("simple", "random", "learned")

INSTANT_MARGIN = 1.5  # how far the planner looks beyond its first choice, in the value function's units

_SOLVER_FIRST_TRY = 0.03  # of the limits
_MOST_TURNS_FOR_SOLVER = 8


@dataclass(frozen=True)
class Searcher:
    """A way to rank the turns in any position of one variant."""

    variant: Variant
    name: str = "auto"
    rollout: str | None = None
    weights: StrPath | None = None
    library: Library = field(default_factory=Library, compare=False)

    def __post_init__(self) -> None:
        if self.name not in ENGINES:
            raise GourdianError(
                f"there is no engine {shown(self.name)}; {suggestion(str(self.name), ENGINES)}"
            )
        if self.rollout is not None and self.name != "ismcts":
            raise GourdianError("rollout is only for the engine ismcts")
        if self.rollout not in (None, *ROLLOUTS):
            raise GourdianError(
                f"there is no rollout {shown(self.rollout)}; {suggestion(str(self.rollout), ROLLOUTS)}"
            )
        if self.name == "expectimax" and self.variant.seats > 1:
            raise GourdianError("expectimax is only for solitaire; with hidden hands use auto or ismcts")
        if self.weights is not None and not self.is_learned:
            raise GourdianError("ismcts uses weights only with the rollout 'learned'")

    @property
    def is_learned(self) -> bool:
        return self.name != "ismcts" or self.rollout == "learned"

    @cached_property
    def evaluator(self) -> Evaluator:
        return self.library.evaluator(self.variant, self.weights)

    def rank(self, view: Timeline, allowance: Allowance, top: int, seed: int, stop: Stop | None) -> Ranking:
        """`view` is at a decision, and holds nothing that the mover has not seen."""
        if not self.is_learned:
            policy = Policy(self.variant.engine) if self.rollout == "random" else self.variant.simple_policy()
            finish_turn = partial(policy.finish_turn, seed=seed)
            return ismcts.search(
                view, partial(Rollout, policy), finish_turn, allowance.part(), top, seed, stop
            )
        evaluator = self.evaluator
        if self.name == "expectimax" and view.has_unknown_cards:
            raise UnknownCardsError("expectimax needs every discarded card; give them, or use auto or ismcts")
        if self.name == "ismcts" or self.variant.seats > 1 or view.has_unknown_cards:
            planner = Planner(evaluator.network())
            ranking = ismcts.search(
                view,
                evaluator.network,
                lambda at, _: planner.best_turn(at, INSTANT_MARGIN),
                allowance.part(),
                top,
                seed,
                stop,
            )
        else:
            ranking = self._rank_solitaire(view, allowance, top, stop)
        return ranking if ranking.exact else replace(ranking, notes=ranking.notes + evaluator.notes)

    def _rank_solitaire(self, view: Timeline, allowance: Allowance, top: int, stop: Stop | None) -> Ranking:
        """The solver goes first, briefly. If that is not enough, an estimate is made to fall back on,
        and near the end of the game the solver then gets the rest of the time."""
        limits = allowance.limits.with_memory(SOLVER_MEMORY)
        prover = self.variant.prover(view, limits, self.evaluator.network, _MOST_TURNS_FOR_SOLVER)
        if prover is None:
            return expectimax.search(view, self.evaluator.network, allowance.part(), top, stop)
        prover.solve(allowance.part(_SOLVER_FIRST_TRY), stop)
        if not prover.proven.exact:
            share = allowance.part(_estimate_share(prover.turns_left)).with_memory(1 - SOLVER_MEMORY)
            estimate = expectimax.search(view, self.evaluator.network, share, top, stop)
            if prover.turns_left <= _MOST_TURNS_FOR_SOLVER:
                prover.solve(allowance.part(), stop)
            if not prover.proven.exact:
                return estimate
        lines, complete = prover.best_lines(allowance.part(), top, stop)
        notes = () if complete else ("The search ended before it had exact values for the other plays.",)
        return Ranking(lines, "solver", prover.nodes, exact=True, notes=notes + prover.notes)


def _estimate_share(turns_left: int) -> float:
    """The shorter the game, the less an estimate needs and the likelier the solver is to finish."""
    return 1 if turns_left > _MOST_TURNS_FOR_SOLVER else 0.5 if turns_left > 5 else 0.2
