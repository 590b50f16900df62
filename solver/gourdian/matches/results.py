"""A match's statistics. The games of one deal share their cards, so the deal is the unit of every error."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gourdian.matches.runner import Run
from gourdian.matches.setup import Setup
from gourdian.matches.tally import Deal
from gourdian.model.statistics import Numbers, bounded_interval, mean_and_error

Verdict = Literal["better", "not_better", "undecided"]


@dataclass(frozen=True, eq=False)
class AgentResult:
    """Means are None with no deals. An error is None if all the deals ended alike, but `win_interval` is
    still given."""

    name: str
    scores: Numbers  # by deal, and also by seat with several players, or by pair with all the crows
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
class VariantResult:
    """The figures of one variant alone, such as one pair of crows."""

    name: str
    options: dict[str, Any]  # the game's own
    agents: tuple[AgentResult, ...]
    differences: tuple[Difference, ...]  # none in a tournament


@dataclass(frozen=True, eq=False)
class RunResult:
    """What the results of matches and tournaments share."""

    game: str
    players: int
    rules: dict[str, Any]  # that it was played by, as the keys of a rules file
    agent_rules: tuple[dict[str, Any], ...]  # the same for each agent, which in solitaire may have its own
    deals: int  # those with every game finished; no other game counts
    agents: tuple[AgentResult, ...]  # as given, over all the variants; a forfeited game's score is NaN
    variants: tuple[VariantResult, ...]
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class MatchResult(RunResult):
    deal_numbers: NDArray[np.int64]
    differences: tuple[Difference, ...]  # for each pair, in the order of the agents
    verdict: Verdict | None = None  # on the first agent against the second, if a margin was given


def result_of(run: Run) -> RunResult:
    setup, variants = run.setup, []
    for place, (start, *_) in enumerate(setup.starts):
        outcomes, variant = Outcomes(setup, run.deals, place), start._variant
        differences = () if setup.is_tournament else outcomes.differences()
        variants.append(VariantResult(variant.label, variant.options, outcomes.agents(), differences))
    return RunResult(
        game=setup.game,
        players=setup.seats,
        rules=setup.variants[0].rules,
        agent_rules=tuple(start._variant.rules.overlay() for start in setup.starts[0]),
        deals=len(run.deals),
        agents=variants[0].agents if len(variants) == 1 else Outcomes(setup, run.deals).agents(),
        variants=tuple(variants),
        interrupted=run.interrupted,
        seconds=run.seconds,
        notes=run.notes,
    )


class Outcomes:
    """How each agent did, as arrays by agent, deal and game. An agent's games of a deal are in the order of
    its seats, and then of the variants. A forfeited game has no scores, so NaN stands for them."""

    def __init__(self, setup: Setup, deals: Sequence[Deal], variant: int | None = None) -> None:
        """With a `variant`, only its games count."""
        self._setup, agents = setup, len(setup.agents)
        per_deal = setup.games_per_deal // (1 if variant is None else len(setup.variants))
        self.scores, self.payoffs, self.luck = np.zeros(
            (3, agents, len(deals), per_deal * setup.seats // agents)
        )
        for row, games in enumerate(deals):
            columns = [0] * agents
            for seat in range(setup.seats):
                for game in (game for game in games if variant in (None, game.fixture.variant)):
                    agent = game.fixture.seating[seat]
                    place = agent, row, columns[agent]
                    self.scores[place] = np.nan if game.fault else game.scores[seat]
                    self.payoffs[place] = self.scores[place] if setup.seats == 1 else game.payoffs[seat]
                    self.luck[place] = game.luck[seat] if game.luck else 0
                    columns[agent] += 1
        self.scores.flags.writeable = False

    def agents(self) -> tuple[AgentResult, ...]:
        scores = self.scores[:, :, 0] if self.scores.shape[2] == 1 else self.scores
        return tuple(
            AgentResult(name, scores[agent], *self._figures(agent))
            for agent, name in enumerate(self._setup.names)
        )

    def differences(self) -> tuple[Difference, ...]:
        return tuple(
            Difference(first, second, *self._figures(a, b))
            for (a, first), (b, second) in combinations(enumerate(self._setup.names), 2)
        )

    def _figures(self, a: int, b: int | None = None) -> tuple[Any, ...]:
        """The fields that an agent's result and a difference share, in their order."""

        def by_deal(measure: Numbers) -> Numbers:
            games = np.ma.masked_invalid(measure[a] if b is None else measure[a] - measure[b])
            return np.asarray(games.mean(axis=1).compressed())

        has_wins, least = self._setup.seats > 1, 0.0 if b is None else -1.0
        wins = by_deal(self.payoffs) if has_wins else None
        less_luck = by_deal(self.payoffs - self.luck) if self._setup.luck else None
        return (
            *mean_and_error(by_deal(self.scores)),
            *mean_and_error(wins),
            *adjusted_mean(less_luck, least if has_wins else None),
            bounded_interval(wins, least, 1.0),
        )


def adjusted_mean(less_luck: Numbers | None, least: float | None) -> tuple[float | None, float | None]:
    """The mean and its error. A win rate is clamped between `least` and 1, since taking out the luck can
    push it beyond them."""
    mean, error = mean_and_error(less_luck)
    return mean if mean is None or least is None else min(max(mean, least), 1.0), error
