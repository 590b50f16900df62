"""A match's statistics. The games of one deal share their cards, so the deal is the unit of every error."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gourdian.matches.games import Fixture, GameResult, Setup
from gourdian.model.statistics import Numbers, mean_and_error


@dataclass(frozen=True, eq=False)
class AgentResult:
    """Means are None with no deals, and errors with fewer than two."""

    name: str
    scores: Numbers  # by deal; with several players, by deal and seat
    mean_score: float | None
    stderr: float | None
    win_rate: float | None  # shared wins are split; None in solitaire
    win_stderr: float | None
    adjusted: float | None  # if luck was measured: the mean score in solitaire, else the win rate, less luck
    adjusted_stderr: float | None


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


@dataclass(frozen=True, eq=False)
class MatchResult:
    deals: int  # those with every game finished; no other game counts
    deal_numbers: NDArray[np.int64]
    agents: tuple[AgentResult, ...]
    differences: tuple[Difference, ...]  # for each pair, in the order of the agents
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]


def summarise(
    setup: Setup, deals: range, games: Mapping[Fixture, GameResult], seconds: float, notes: tuple[str, ...]
) -> MatchResult:
    agents = range(len(setup.agents))
    started = sorted({fixture.deal for fixture in games})
    whole = [deal for deal in started if all(Fixture(deal, rotation) in games for rotation in agents)]
    scores, payoffs, luck = np.zeros((3, len(agents), len(whole), setup.seats))
    for row, deal in enumerate(whole):
        for rotation in agents:
            game = games[Fixture(deal, rotation)]
            for seat, agent in enumerate(setup.seating(game.fixture)):
                scores[agent, row, seat], payoffs[agent, row, seat] = game.scores[seat], game.payoffs[seat]
                luck[agent, row, seat] = game.luck[seat] if game.luck else 0
    scores.flags.writeable = False

    def figures(a: int, b: int | None = None) -> list[float | None]:
        """The means and errors of the score, the win rate and the adjusted payoff."""
        measures = [scores, None if setup.seats == 1 else payoffs, payoffs - luck if setup.luck else None]
        by_deal = [m if m is None else (m[a] if b is None else m[a] - m[b]).mean(axis=1) for m in measures]
        return [figure for measure in by_deal for figure in mean_and_error(measure)]

    return MatchResult(
        deals=len(whole),
        deal_numbers=np.array(whole, dtype=np.int64),
        agents=tuple(
            AgentResult(name, scores[a, :, 0] if setup.seats == 1 else scores[a], *figures(a))
            for a, name in enumerate(setup.agents)
        ),
        differences=tuple(
            Difference(setup.agents[a], setup.agents[b], *figures(a, b)) for a, b in combinations(agents, 2)
        ),
        interrupted=len(whole) < len(deals),
        seconds=seconds,
        notes=notes,
    )
