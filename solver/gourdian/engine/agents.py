"""The engine as a player of whole games. An agent is only ever given a view."""

from abc import ABC, abstractmethod

from gourdian.engine.default_policy import INSTANT_MARGIN, with_tie_break
from gourdian.engine.searcher import Searcher
from gourdian.engine.trading import best_offer, can_help_both
from gourdian.model.evaluators import Evaluator
from gourdian.model.state import State, View
from gourdian.model.trails import trail_of
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits, Stop, TimeManager, derived_seed
from gourdian.runtime.slices import Slices, paced
from gourdian.runtime.threads import finish_on_workers
from gourdian_ext.search import Planner, Policy, Trader


class Agent(ABC):
    notes: tuple[str, ...] = ()
    _seed = 0

    def start_game(self, seed: int) -> None:
        """Nothing carries over from game to game, so results do not depend on which process plays which."""
        self._seed = seed

    def _next_seed(self) -> int:
        self._seed = derived_seed(self._seed)
        return self._seed

    def view_of(self, state: State) -> View:
        """What it is given as the mover."""
        return state.view(state.player)

    @abstractmethod
    def moves(self, view: View, stop: Stop | None) -> list[int]:
        """One or more moves of the viewer's turn."""

    def moves_in_slices(self, view: View, stop: Stop | None) -> Slices[list[int]]:
        """As `moves`. An agent that does not search takes one slice."""
        yield from ()
        return self.moves(view, stop)


class PolicyAgent(Agent):
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        return self._policy.finish_turn(view._timeline, view.viewer, self._next_seed())


class InstantAgent(Agent):
    def __init__(self, evaluator: Evaluator) -> None:
        values, self.notes = with_tie_break(evaluator.network()), evaluator.notes
        self._planner, self._trader = Planner(values), Trader(values, values)

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        timeline = view._timeline
        if can_help_both(timeline) and (offer := best_offer(self._trader, timeline)) is not None:
            return [offer]
        return self._planner.best_turn(timeline, INSTANT_MARGIN)


class SearchAgent(Agent):
    def __init__(self, searcher: Searcher, limits: Limits) -> None:
        self._searcher, self._limits = searcher, limits
        self.notes = searcher.evaluator.notes if searcher.is_learned else ()

    def view_of(self, state: State) -> View:
        variant, timeline, seat = state._variant, state._timeline, state.player
        trail = trail_of(timeline.last_steps(variant.trail_length), seat)
        return View(variant, timeline.view(seat), seat, trail)

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        return finish_on_workers(self._search(view, stop))

    def moves_in_slices(self, view: View, stop: Stop | None) -> Slices[list[int]]:
        return paced(self._search(view, stop))

    def _search(self, view: View, stop: Stop | None) -> Slices[list[int]]:
        if len(legal := view._timeline.legal_moves()) == 1:
            return legal
        clock, seed = TimeManager(self._limits), self._next_seed()
        ranking = yield from self._searcher.rank(view._timeline, clock, 1, seed, stop, view._trail)
        return self._plainest(view, ranking.lines[0].codes)

    def _plainest(self, view: View, codes: list[int]) -> list[int]:
        return self._searcher.variant.explainer(view._timeline).plainest(codes)


def policy_agent(kind: str, variant: Variant) -> Agent:
    """`kind` is "random", "simple" or "guide"."""
    if kind == "guide":
        return PolicyAgent(variant.guide_policy(variant.strategy.rules))
    return PolicyAgent(Policy(variant.engine) if kind == "random" else variant.simple_policy())


def agent_at_level(level: str, variant: Variant) -> Agent:
    """An opponent for people, at one of a record's `LEVELS`."""
    if level in ("random", "easy", "guide"):
        return policy_agent("simple" if level == "easy" else level, variant)
    searcher = Searcher(variant)
    return InstantAgent(searcher.evaluator) if level == "medium" else SearchAgent(searcher, Limits(1.0, None))
