"""The table of a match or a tournament as CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import gourdian
from gourdian.model import Rules
from gourdian_cli.reports.csv_files import CsvKind

_FIGURES = (
    "mean_score",
    "stderr",
    "win_rate",
    "win_stderr",
    "win_low",
    "win_high",
    "adjusted",
    "adjusted_stderr",
)
_RATING = ("name", "variant", "elo", "low", "high", "forfeits")
_RUN = ("deals", "rules_hash", "caveat")

MATCH_CSV = CsvKind("match", ("name", "variant", "less", *_FIGURES))
TOURNAMENT_CSV = CsvKind("tournament", (*_RATING, *_FIGURES))

Rows = Iterator[Iterable[object]]


def match_rows(result: gourdian.MatchResult, rules: Rules) -> Rows:
    """A row for each agent, and one for each difference: first over all the variants, and then in each."""
    run = result.deals, rules.hash, rules.caveat
    yield *MATCH_CSV.first_columns, *_RUN
    tables = [(_name_of_whole(result), result.agents, result.differences)]
    tables += [(one.name, one.agents, one.differences) for one in result.variants if len(result.variants) > 1]
    for variant, agents, differences in tables:
        for agent in agents:
            yield agent.name, variant, None, *_figures(agent.mean_score, agent), *run
        for gap in differences:
            yield gap.a, variant, gap.b, *_figures(gap.mean, gap), *run


def tournament_rows(result: gourdian.TournamentResult, rules: Rules) -> Rows:
    """A row for each agent, best first, with its row of the cross-table; then its means by variant."""
    run, places = (result.deals, rules.hash, rules.caveat), range(1, len(result.ratings) + 1)
    yield *TOURNAMENT_CSV.first_columns, *(f"v_{place}" for place in places), *_RUN
    for rating, shares in zip(result.ratings, result.cross_table, strict=True):
        agent, elo = result.agents[rating.agent], (rating.elo, rating.low, rating.high, rating.forfeits)
        yield agent.name, _name_of_whole(result), *elo, *_figures(agent.mean_score, agent), *shares, *run
    for variant in result.variants if len(result.variants) > 1 else ():
        for agent in (variant.agents[rating.agent] for rating in result.ratings):
            figures = _figures(agent.mean_score, agent)
            yield agent.name, variant.name, *[None] * 4, *figures, *[None] * len(places), *run


def _name_of_whole(result: gourdian.MatchResult | gourdian.TournamentResult) -> str:
    return "all" if len(result.variants) > 1 else result.variants[0].name


def _figures(score: float | None, of: gourdian.AgentResult | gourdian.Difference) -> Sequence[float | None]:
    wins = of.win_rate, of.win_stderr, *(of.win_interval or (None, None))
    return score, of.stderr, *wins, of.adjusted, of.adjusted_stderr
