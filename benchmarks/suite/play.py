"""Strength, from matches. Each is played once, and its errors are over deals."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import gourdian
from benchmarks.strength import Runner
from benchmarks.suite.figures import Figure
from benchmarks.suite.workload import Workload, crows_of, subject
from gourdian.model.variant import Variant

STRENGTH = "strength"

_DEALS_BY_SECONDS = {0.001: 24, 0.004: 12, 0.016: 6}  # by the seconds for a turn
_DUEL_SECONDS = 0.05  # for a turn
_DUEL_DEALS = {"pumpkin": 3, "farmageddon": 2}


def strength(workload: Workload) -> Iterator[Figure]:
    """With the luck of the draws taken out, which shrinks the errors. A given agent has its own limits, so it
    has one figure where `auto` has a curve."""
    for variant in workload.variants:
        rivals = ["instant"] * (variant.seats - 1)
        if workload.agent is not None:
            yield _adjusted(workload, variant, [workload.agent, *rivals], max(_DEALS_BY_SECONDS.values()))
            continue
        for seconds, deals in _DEALS_BY_SECONDS.items():
            figure = _adjusted(workload, variant, [f"auto:time={seconds}", *rivals], deals)
            yield replace(figure, curve=STRENGTH, x=seconds)


def openspiel_strength(workload: Workload) -> Iterator[Figure]:
    agents = [workload.agent or f"auto:time={_DUEL_SECONDS}", f"openspiel:time={_DUEL_SECONDS}"]
    for variant in (one for one in workload.variants if one.seats == 2 and one.game in _DUEL_DEALS):
        result = _match(workload, variant, agents, _DUEL_DEALS[variant.game], luck=False)
        yield _figure(variant, result, result.agents[0].win_rate, result.agents[0].win_stderr)


def _adjusted(workload: Workload, variant: Variant, agents: list[str], deals: int) -> Figure:
    result = _match(workload, variant, agents, deals, luck=True)
    figure = _figure(variant, result, result.agents[0].adjusted, result.agents[0].adjusted_stderr)
    return replace(figure, name=f"{figure.name}, luck-adjusted")


def _match(
    workload: Workload, variant: Variant, agents: list[str], deals: int, luck: bool
) -> gourdian.MatchResult:
    with TemporaryDirectory() as folder:
        runner = Runner(workload.jobs, workload.deals, Path(folder), workload.scheduler)
        return runner.match(agents, deals, crows_of(variant), variant.game, variant.rules.overlay(), luck)


def _figure(
    variant: Variant, result: gourdian.MatchResult, mean: float | None, error: float | None
) -> Figure:
    assert mean is not None
    name = " against ".join(agent.name for agent in result.agents)
    factor, unit = (1, "seeds") if variant.seats == 1 else (100, "% wins")
    stderr = error and factor * error
    return Figure(subject(variant), name, factor * mean, unit, stderr=stderr, samples=result.deals)
