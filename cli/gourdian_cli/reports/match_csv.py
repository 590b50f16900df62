"""The table of a match or a tournament as CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

import gourdian
from gourdian.games import game_named, load_rules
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
_Result: TypeAlias = "gourdian.MatchResult | gourdian.TournamentResult"


def match_rows(result: gourdian.MatchResult) -> Rows:
    """A row for each agent, and one for each difference: first over all the variants, and then in each."""
    rules = _rules_by_agent(result)
    yield *MATCH_CSV.first_columns, *_RUN
    tables = [(_name_of_whole(result), result.agents, result.differences)]
    tables += [(one.name, one.agents, one.differences) for one in result.variants if len(result.variants) > 1]
    for variant, agents, differences in tables:
        for agent, own in zip(agents, rules, strict=True):
            yield agent.name, variant, None, *_figures(agent.mean_score, agent), *_run(result, own)
        for gap, both in zip(differences, combinations(rules, 2), strict=True):
            yield gap.a, variant, gap.b, *_figures(gap.mean, gap), *_run(result, *both)


def tournament_rows(result: gourdian.TournamentResult) -> Rows:
    """A row for each agent, best first, with its row of the cross-table; then its means by variant."""
    runs, places = [_run(result, own) for own in _rules_by_agent(result)], range(1, len(result.ratings) + 1)
    yield *TOURNAMENT_CSV.first_columns, *(f"v_{place}" for place in places), *_RUN
    for rating, shares in zip(result.ratings, result.cross_table, strict=True):
        agent, elo = result.agents[rating.agent], (rating.elo, rating.low, rating.high, rating.forfeits)
        figures = _figures(agent.mean_score, agent)
        yield agent.name, _name_of_whole(result), *elo, *figures, *shares, *runs[rating.agent]
    for variant in result.variants if len(result.variants) > 1 else ():
        for agent, run in ((variant.agents[one.agent], runs[one.agent]) for one in result.ratings):
            figures = _figures(agent.mean_score, agent)
            yield agent.name, variant.name, *[None] * 4, *figures, *[None] * len(places), *run


def _rules_by_agent(result: _Result) -> list[Rules]:
    return [load_rules(game_named(result.game), keys) for keys in result.agent_rules]


def _run(result: _Result, *rules: Rules) -> tuple[object, ...]:
    """The last columns. A difference between agents with different rules has both hashes."""
    caveat = max(rules, key=lambda one: len(one.assumed)).caveat
    return result.deals, " ".join(dict.fromkeys(one.hash for one in rules)), caveat


def _name_of_whole(result: _Result) -> str:
    return "all" if len(result.variants) > 1 else result.variants[0].name


def _figures(score: float | None, of: gourdian.AgentResult | gourdian.Difference) -> Sequence[float | None]:
    wins = of.win_rate, of.win_stderr, *(of.win_interval or (None, None))
    return score, of.stderr, *wins, of.adjusted, of.adjusted_stderr
