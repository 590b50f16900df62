"""Choosing a search for a position."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Protocol

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.expectimax import ExpectimaxSearch, TranspositionTable
from gourdian.engine.hidden import HiddenSearch, Method
from gourdian.engine.ismcts import RootParallelIsmcts
from gourdian.engine.learned_ismcts import LearnedSearch
from gourdian.engine.solitaire import SolitaireSearch, prover_for_hints
from gourdian.engine.trading import Trading
from gourdian.errors import GourdianError, UnknownCardsError, shown, suggestion
from gourdian.formats.files import StrPath
from gourdian.model.evaluators import Evaluator, Library
from gourdian.model.ranking import Question, Ranking
from gourdian.model.trails import Trail
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits, Stop, TimeManager
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.search import Belief, Policy

ENGINES = ("auto", "ismcts", "expectimax")
ROLLOUTS = ("simple", "random", "learned")


class Search(Protocol):
    """The search of one position. Each run goes on from where the last one stopped."""

    def run(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[None]:
        """Whenever it yields and `can_rank`, its `ranking` may be read."""

    @property
    def can_rank(self) -> bool:
        """Whether it has got far enough to have an answer."""

    def ranking(self, question: Question) -> Slices[Ranking]:
        """The answer so far to the question of the last run."""


def check_method(name: str, rollout: str | None, weights: StrPath | None) -> None:
    """Refuses a way of searching that suits no game."""
    if name not in ENGINES:
        raise GourdianError(f"there is no engine {shown(name)}; {suggestion(str(name), ENGINES)}")
    if rollout is not None and name != "ismcts":
        raise GourdianError("rollout is only for the engine ismcts")
    if rollout not in (None, *ROLLOUTS):
        raise GourdianError(f"there is no rollout {shown(rollout)}; {suggestion(str(rollout), ROLLOUTS)}")
    if weights is not None and name == "ismcts" and rollout != "learned":
        raise GourdianError("ismcts uses weights only with the rollout 'learned'")


@dataclass(frozen=True)
class Searcher:
    """A way to rank the turns in any position of one variant."""

    variant: Variant
    name: str = "auto"
    rollout: str | None = None
    weights: StrPath | None = None
    library: Library = field(default_factory=Library, compare=False)

    def __post_init__(self) -> None:
        check_method(self.name, self.rollout, self.weights)
        if self.name == "expectimax" and self.variant.seats > 1:
            raise GourdianError("expectimax is only for solitaire; with hidden hands use auto or ismcts")

    @property
    def is_learned(self) -> bool:
        return self.name != "ismcts" or self.rollout == "learned"

    @cached_property
    def evaluator(self) -> Evaluator:
        return self.library.evaluator(self.variant, self.weights)

    def read_weights(self) -> Evaluator | None:
        """Now, and not in the middle of some other step."""
        return self.evaluator if self.is_learned else None

    def default_policy(self, seed: int) -> DefaultPolicy:
        if self.is_learned:
            return DefaultPolicy.learned(self.variant, self.evaluator.network)
        policy = Policy(self.variant.engine) if self.rollout == "random" else self.variant.simple_policy()
        return DefaultPolicy.rolling_out(self.variant, policy, seed)

    def solves(self, view: Timeline) -> bool:
        """Whether the position goes to expectimax and the solver, and not to a search that samples cards."""
        return self.name != "ismcts" and self.variant.seats == 1 and not view.has_unknown_cards

    def search(
        self, view: Timeline, limits: Limits, seed: int, transpositions: TranspositionTable, trail: Trail = ()
    ) -> Search:
        """`view` is at a decision, and holds nothing that the mover has not seen. `limits` are those of
        the first run. `transpositions` may be kept from searches of other positions."""
        if self.name == "expectimax" and view.has_unknown_cards:
            raise UnknownCardsError("expectimax needs every discarded card; give them, or use auto or ismcts")
        if not self.solves(view):
            default_policy = self.default_policy(seed)
            method = self._sampling_method(view, default_policy, seed, trail)
            return HiddenSearch(view, method, Trading(view, default_policy, seed), limits)
        network = self.evaluator.network
        if self.name == "auto" and (prover := prover_for_hints(self.variant, view, network, limits)):
            return SolitaireSearch(self.variant, view, network, transpositions, limits, prover)
        return ExpectimaxSearch(view, network, transpositions)

    def _sampling_method(self, view: Timeline, policy: DefaultPolicy, seed: int, trail: Trail) -> Method:
        if not self.is_learned:
            return partial(RootParallelIsmcts, policy, seed)
        network = self.evaluator.network
        belief = Belief(trail, view, network(), seed) if trail else None

        def search(start: Timeline, memory: int, opening: list[int]) -> LearnedSearch:
            """One that starts midway through the turn, to finish it, goes without the belief."""
            return LearnedSearch(
                network, policy, seed, start, memory, opening, belief if start is view else None
            )

        return search

    def rank(
        self, view: Timeline, clock: TimeManager, top: int, seed: int, stop: Stop | None, trail: Trail = ()
    ) -> Slices[Ranking]:
        """By a search whose tables are then dropped."""
        self.read_weights()
        yield None
        search = self.search(view, clock.limits, seed, TranspositionTable(clock.limits.threads), trail)
        yield None
        yield from search.run(clock, Question(top), stop)
        return (yield from search.ranking(Question(top)))
