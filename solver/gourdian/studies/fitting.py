"""Weights for each variant, so that a rule is not judged by an agent that has learned only the old one."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from gourdian.matches.agents import AgentSpec
from gourdian.model.evaluators import cache_path, has_shipped_rules
from gourdian.runtime.limits import Stop, is_set
from gourdian.studies.variation import Table
from gourdian.training.self_play import train


def fitted_agents(
    agent: AgentSpec,
    tables: Sequence[Table],
    folder: Path,
    *,
    games: int,
    seed: int,
    progress: Callable[[int, int], None],
    stop: Stop | None,
) -> list[AgentSpec] | None:
    """By table, with their weights in `folder`; None if it was stopped.

    Every variant trains on the same training deals, the unchanged rules too. It takes one thread, so the
    weights do not depend on the number of cores.
    """
    distinct = {table.variant: table for table in tables}
    weights = {variant: _starting_weights(agent, table, tables) for variant, table in distinct.items()}
    for number, variant in enumerate(distinct if games else ()):
        progress(number * games, len(distinct) * games)
        weights[variant] = train(
            variant.game,
            players=variant.seats,
            rules=variant.rules.overlay(),
            games=games,
            threads=1,
            seed=seed,
            start=weights[variant],
            out=folder / f"{number}.npz",
            progress=lambda status: progress(number * games + status.games, len(distinct) * games),  # noqa: B023
            stop=stop,
            **variant.options,
        ).path
        if is_set(stop):
            return None
    return [
        replace(agent, options=agent.options | {"weights": str(weights[table.variant])}) for table in tables
    ]


def _starting_weights(agent: AgentSpec, table: Table, tables: Sequence[Table]) -> Path:
    """Never weights that were trained for just one of the values, which would favour it."""
    if "weights" in agent.options:
        return Path(agent.options["weights"])
    own = cache_path(table.unvaried)
    if not has_shipped_rules(table.unvaried) and os.path.isfile(own):  # noqa: PTH113 (never raises)
        return own
    shipped = {other.variant.shipped_weights for other in tables if other.unvaried == table.unvaried}
    return shipped.pop() if len(shipped) == 1 else table.variant.general_weights
