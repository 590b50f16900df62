"""The results of matches and tournaments, as tables, as JSON and as a figure."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import gourdian
from gourdian.errors import counted
from gourdian_cli.reports.cells import one_line, percent_range, with_error
from gourdian_cli.terminal.output import columns, figure, wrapped

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    Result = gourdian.MatchResult | gourdian.TournamentResult

_LONGEST_LABEL = 40


def agent_fields(agents: Sequence[gourdian.AgentResult]) -> list[dict[str, object]]:
    return [{key: value for key, value in vars(agent).items() if key != "scores"} for agent in agents]


def variant_fields(result: Result) -> list[dict[str, object]]:
    return [
        vars(one) | {"agents": agent_fields(one.agents), "differences": list(map(vars, one.differences))}
        for one in result.variants
    ]


def match_lines(result: gourdian.MatchResult, luck: bool) -> list[str]:
    def table(
        heading: str, agents: Sequence[gourdian.AgentResult], gaps: Sequence[gourdian.Difference]
    ) -> list[str]:
        rows = [[heading, *_headings(solitaire, luck)]]
        rows += [
            [f"{number}. {one_line(agent.name)}", *_cells(agent.mean_score, agent, "", solitaire, luck)]
            for number, agent in enumerate(agents, 1)
        ]
        pairs = combinations(range(1, len(agents) + 1), 2)
        rows += [
            [f"{a} less {b}", *_cells(gap.mean, gap, "+", solitaire, luck)]
            for (a, b), gap in zip(pairs, gaps, strict=True)
        ]
        return [*columns(rows), ""]

    solitaire, parts = result.players == 1, result.variants if len(result.variants) > 1 else ()
    played = "each played alone by every agent" if solitaire else "each played in every rotation of seats"
    return [
        *(line for one in parts for line in table(one.name, one.agents, one.differences)),
        *table(f"All {len(parts)} together" if parts else "Agent", result.agents, result.differences),
        *wrapped(f"Means ± standard errors over {counted(result.deals, 'deal')}, {played}."),
    ]


def verdict_lines(result: gourdian.MatchResult, margin: float, error_rate: float) -> list[str]:
    by = f"{margin:g} points" if result.players == 1 else f"{100 * margin:g}% in win rate"
    risk = f"at an error rate of {100 * error_rate:g}%"
    sentences = {
        "better": f"Agent 1 is better than agent 2, {risk}.",
        "not_better": f"Agent 1 is not better than agent 2 by {by}, {risk}.",
    }
    return wrapped(sentences.get(str(result.verdict), "There is no verdict yet: it needs more deals."))


def _headings(solitaire: bool, luck: bool) -> list[str]:
    return ["Score", *["Wins", "95% interval"] * (not solitaire), *["Luck-adjusted"] * luck]


def _cells(
    score: float | None,
    of: gourdian.AgentResult | gourdian.Difference,
    sign: str,
    solitaire: bool,
    luck: bool,
) -> list[str]:
    cells = [with_error(score, of.stderr, sign)]
    if not solitaire:
        cells += [figure(of.win_rate, None, sign, percent=True), percent_range(of.win_interval, sign)]
    return cells + [with_error(of.adjusted, of.adjusted_stderr, sign, percent=not solitaire)] * luck


def tournament_lines(result: gourdian.TournamentResult, luck: bool) -> list[str]:
    solitaire, has_forfeits = result.players == 1, bool(result.forfeits)
    ratings = [["Agent", "Elo", "95% interval", *["Forfeits"] * has_forfeits]]
    cross_table = [["", *(f"v {place}" for place in range(1, len(result.ratings) + 1))]]
    means = [["", *_headings(solitaire, luck)]]
    for place, (rating, shares) in enumerate(zip(result.ratings, result.cross_table, strict=True), 1):
        elo = f"{round(rating.elo):+}", f"{math.floor(rating.low):+} to {math.ceil(rating.high):+}"
        ratings.append([f"{place}. {one_line(rating.name)}", *elo, *[f"{rating.forfeits:,}"] * has_forfeits])
        cross_table.append([f"{place}.", *(figure(share, None, percent=True) for share in shares)])
        agent = result.agents[rating.agent]
        means.append([f"{place}.", *_cells(agent.mean_score, agent, "", solitaire, luck)])
    explanation = (
        f"Over {counted(result.deals, 'deal')}. The cross-table gives how often the row finished ahead of "
        "the column, counting a tie as a half. Means are ± standard errors."
    )
    by_variant = [_scores_by_variant(result)] * (len(result.variants) > 1)
    tables = (line for table in (ratings, cross_table, means, *by_variant) for line in (*columns(table), ""))
    return [*tables, *wrapped(explanation), *_forfeit_lines(result)]


def _scores_by_variant(result: gourdian.TournamentResult) -> list[list[str]]:
    rows = [["Score", *(f"{place}." for place in range(1, len(result.ratings) + 1))]]
    for variant in result.variants:
        agents = (variant.agents[rating.agent] for rating in result.ratings)
        rows.append([variant.name, *(with_error(agent.mean_score, agent.stderr) for agent in agents)])
    return rows


def _forfeit_lines(result: gourdian.TournamentResult) -> list[str]:
    """Report only each agent's first forfeit, since a broken bot forfeits every game."""
    lines = []
    for place, rating in enumerate(result.ratings, 1):
        if first := next((forfeit for forfeit in result.forfeits if forfeit.agent == rating.agent), None):
            account = (
                f"Agent {place} forfeited {counted(rating.forfeits, 'game')}, first in deal {first.deal}, "
                f"seat {first.seat}: {first.reason}"
            )
            lines += ["", *wrapped(account), "The position was:", first.position.rstrip()]
    return lines


def ratings_figure(result: gourdian.TournamentResult, caveat: str | None) -> Figure:
    from matplotlib.figure import Figure

    plot = Figure(figsize=(7.2, 1.3 + 0.35 * len(result.ratings)), layout="constrained")
    axes, labels = plot.subplots(), []
    for row, rating in enumerate(result.ratings):
        axes.plot([rating.low, rating.high], [row, row], "|-", color="#222222")
        axes.plot(rating.elo, row, "o", color="#0072b2")
        name = one_line(rating.name)
        labels.append(f"{row + 1}. {name if len(name) <= _LONGEST_LABEL else name[:_LONGEST_LABEL] + '…'}")
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_xlabel(f"Elo rating and 95% interval, over {counted(result.deals, 'deal')}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", color="#dddddd", linewidth=0.6)
    if caveat:
        plot.supxlabel(caveat, fontsize=8, wrap=True, parse_math=False)
    return plot
