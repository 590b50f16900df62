"""`bounds --deep`: finding the real-chance bound with all the memory that is allowed, and keeping it."""

import math
from collections.abc import Callable

from gourdian.errors import counted
from gourdian.formats.outputs import sole_writer
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceBound, RealChanceRun
from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.runtime.limits import Limits, Stop
from gourdian_ext.core import Timeline

_SLACK = 24  # seeds; half as much takes half the time, and costs up to a tenth of a seed


def find_deep_bound(
    variant: PumpkinVariant,
    start: Timeline,
    store: Store,
    limits: Limits,
    announce: Callable[[str], None],
    progress: Callable[[float], None],
    stop: Stop | None,
) -> RealChanceBound | None:
    """None if it is stopped. Its progress is then in the cache, for the next call with the same memory."""
    store.prepare()
    with sole_writer(store.checkpoint_path):
        run = RealChanceRun(variant.rules, start, limits, stop, _SLACK)
        if run.is_planned:
            resumed = run.resume_from(store.checkpoint_path)
            announce(_forecast(variant, run, limits.threads, resumed))
        if (bound := run.finish(progress)) is not None:
            store.keep(bound)
    return bound


def _forecast(variant: PumpkinVariant, run: RealChanceRun, threads: int, resumed: bool) -> str:
    seconds = run.core_seconds * (1 - run.fraction_done) / threads
    time = counted(math.ceil(seconds), "second") if seconds < 90 else counted(round(seconds / 60), "minute")
    crows = " and ".join(crow.called for crow in variant.crows)
    return (
        f"The real-chance bound for {crows} will take about {time} on {counted(threads, 'idle core')}, with "
        f"{math.ceil(run.table_bytes / 2**20):,} MB for its tables and up to twice that on disk."
        + f" It resumes from {run.fraction_done:.0%}."
        * resumed
    )
