"""A match's statistics. The games of one deal share their cards, so the deal is the unit of every error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gourdian.matches.runner import Deal
from gourdian.matches.setup import Setup
from gourdian.model.statistics import Numbers, bounded_interval, mean_and_error

Verdict = Literal["better", "not_better", "undecided"]


@dataclass(frozen=True, eq=False)
class AgentResult:
    """Means are None with no deals. An error is None unless two deals differ; `win_interval` is not."""

    name: str
    scores: Numbers  # by deal; with several players, by deal and seat
    mean_score: float | None
    stderr: float | None
    win_rate: float | None  # shared wins are split; None in solitaire
    win_stderr: float | None
    adjusted: float | None  # luck-adjusted, if luck was measured: the score in solitaire, else the win rate
    adjusted_stderr: float | None
    win_interval: tuple[float, float] | None = None  # at 95% confidence


@dataclass(frozen=True)
class Difference:
    """Agent `a` less agent `b`, paired by deal."""

    a: str
    b: str
    mean: float | None  # of the score
    stderr: float | None
    win_rate: float | None
    win_stderr: float | None
    adjusted: float | None
    adjusted_stderr: float | None
    win_interval: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class MatchResult:
    deals: int  # those with every game finished; no other game counts
    deal_numbers: NDArray[np.int64]
    agents: tuple[AgentResult, ...]
    differences: tuple[Difference, ...]  # for each pair, in the order of the agents
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]
    verdict: Verdict | None = None  # on the first agent against the second, if a margin was given


class Outcomes:
    """How each agent did, as arrays by agent, deal and game. An agent's games of a deal are in the order of
    its seats. A forfeited game has no scores, so NaN stands for them."""

    def __init__(self, setup: Setup, deals: Sequence[Deal]) -> None:
        self._setup, agents = setup, len(setup.agents)
        shape = agents, len(deals), setup.games_per_deal * setup.seats // agents
        self.scores, self.payoffs, self.luck = np.zeros((3, *shape))
        for row, games in enumerate(deals):
            columns = [0] * agents
            for seat in range(setup.seats):
                for game in games:
                    agent = game.fixture.seating[seat]
                    place = agent, row, columns[agent]
                    self.scores[place] = np.nan if game.fault else game.scores[seat]
                    self.payoffs[place] = self.scores[place] if setup.seats == 1 else game.payoffs[seat]
                    self.luck[place] = game.luck[seat] if game.luck else 0
                    columns[agent] += 1
        self.scores.flags.writeable = False

    def agents(self) -> tuple[AgentResult, ...]:
        scores = self.scores[:, :, 0] if self._setup.seats == 1 else self.scores
        return tuple(
            AgentResult(name, scores[agent], *self._figures(agent))
            for agent, name in enumerate(self._setup.names)
        )

    def difference(self, a: int, b: int) -> Difference:
        return Difference(self._setup.names[a], self._setup.names[b], *self._figures(a, b))

    def _figures(self, a: int, b: int | None = None) -> tuple[Any, ...]:
        """The fields that an agent's result and a difference share, in their order."""

        def by_deal(measure: Numbers) -> Numbers:
            games = np.ma.masked_invalid(measure[a] if b is None else measure[a] - measure[b])
            return np.asarray(games.mean(axis=1).compressed())

        has_wins, least = self._setup.seats > 1, 0.0 if b is None else -1.0
        wins = by_deal(self.payoffs) if has_wins else None
        adjusted, error = mean_and_error(by_deal(self.payoffs - self.luck) if self._setup.luck else None)
        if has_wins and adjusted is not None:
            adjusted = min(max(adjusted, least), 1.0)  # a little bad luck can carry a sweep past 100%
        return (
            *mean_and_error(by_deal(self.scores)),
            *mean_and_error(wins),
            adjusted,
            error,
            bounded_interval(wins, least, 1.0),
        )
