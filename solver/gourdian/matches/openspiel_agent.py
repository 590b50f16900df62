"""OpenSpiel's ISMCTS as an agent."""

from gourdian.engine.agents import Agent
from gourdian.model.state import State, View
from gourdian.runtime.limits import Limits, Stop


class OpenSpielAgent(Agent):
    """It searches each decision apart. To use a turn's limits on average, it divides them by the mean
    number of decisions in its turns so far."""

    def __init__(self, limits: Limits) -> None:
        from gourdian.adapters.openspiel.ismcts import search

        self._search, self._limits = search, limits

    def start_game(self, seed: int) -> None:
        super().start_game(seed)
        self._turns, self._decisions = 1, 2  # a prior of two decisions in a turn

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        if len(legal := view._timeline.legal_moves()) == 1:
            return legal
        share = self._limits.scaled(self._turns / self._decisions)
        self._turns += 1
        sampled = view._timeline.sample(view.viewer, self._next_seed())
        while not (sampled.length and sampled.ends_plan(view.viewer)):
            move, *others = sampled.legal_moves()
            if others:
                move, _ = self._search(State(view._variant, sampled), share, self._next_seed(), stop)
                self._decisions += 1
            sampled.push(move)
        return sampled.history()
