"""Strength, from matches. Here the errors are over deals, so nothing is repeated."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import gourdian
from benchmarks.strength import Runner
from benchmarks.suite.figures import Figure
from benchmarks.suite.plan import FARM_FOR_TWO, PUMPKIN_FOR_TWO, VARIANTS, Plan, crows_of, subject
from gourdian.model.variant import Variant

STRENGTH = "strength"

_DEALS_BY_SECONDS = {0.001: 24, 0.004: 12, 0.016: 6}  # by the seconds for a turn
_DUELS = ((PUMPKIN_FOR_TWO, 0.05, 3), (FARM_FOR_TWO, 0.05, 2))  # the seconds for a turn, and the deals


def strength(plan: Plan) -> Iterator[Figure]:
    """With the luck of the draws taken out, which shrinks the errors and can take a rate past 100%."""
    for variant in VARIANTS:
        for seconds, deals in _DEALS_BY_SECONDS.items():
            agents = [f"auto:time={seconds}", *["instant"] * (variant.seats - 1)]
            result = _match(plan, variant, agents, deals, luck=True)
            figure = _figure(variant, result, result.agents[0].adjusted, result.agents[0].adjusted_stderr)
            yield replace(figure, name=f"{figure.name}, luck-adjusted", curve=STRENGTH, x=seconds)


def openspiel_strength(plan: Plan) -> Iterator[Figure]:
    for variant, seconds, deals in _DUELS:
        result = _match(plan, variant, [f"auto:time={seconds}", f"openspiel:time={seconds}"], deals, False)
        yield _figure(variant, result, result.agents[0].win_rate, result.agents[0].win_stderr)


def _match(plan: Plan, variant: Variant, agents: list[str], deals: int, luck: bool) -> gourdian.MatchResult:
    with TemporaryDirectory() as folder:
        runner = Runner(plan.jobs, plan.deals, Path(folder), plan.scheduler)
        return runner.match(agents, deals, crows_of(variant), variant.game, luck=luck)


def _figure(
    variant: Variant, result: gourdian.MatchResult, mean: float | None, error: float | None
) -> Figure:
    assert mean is not None
    name = " against ".join(agent.name for agent in result.agents)
    factor, unit = (1, "seeds") if variant.seats == 1 else (100, "% wins")
    stderr = error and factor * error
    return Figure(subject(variant), name, factor * mean, unit, stderr=stderr, samples=result.deals)
