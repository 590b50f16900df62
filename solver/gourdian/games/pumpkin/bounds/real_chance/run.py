"""One computation of the real-chance bound, from the graph to the result."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

from gourdian.errors import GourdianError
from gourdian.games.pumpkin.bounds.real_chance.checkpoint import Checkpoint
from gourdian.games.pumpkin.bounds.real_chance.count_graph import build_graph
from gourdian.games.pumpkin.bounds.real_chance.selection import select
from gourdian.games.pumpkin.bounds.real_chance.tables import MOST_LOSS, Tables, units_per_seed
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import RealChanceTables
from gourdian_ext.search import Budget

WORK_PER_SECOND = 150_000_000  # on one core

_GRAPH_COPIES = 3  # the memory that planning takes, in graphs
_SPARE_SHARE = 1 / 32  # of the memory: for the workspaces of further threads, at the least
_DECIMALS = 4


@dataclass(frozen=True)
class RealChanceBound:
    value: float  # proven: no strategy's expected final score is higher
    ceiling: int  # proven: no game's is
    nodes: int  # in the graph
    nodes_solved: int
    megabytes: int  # that it was allowed

    def could_be_computed(self, score: int) -> bool:
        """For a position with this `score`. It stands in for the checksum that format 1 lacks: a value lies
        a whole number of units under its ceiling, and no more of them than a table holds."""
        unit = units_per_seed(self.ceiling - score)
        loss = round((self.ceiling - self.value) * unit)
        value = _rounded_up(self.ceiling - Fraction(loss, unit))
        return 0 <= loss <= MOST_LOSS and self.value == value >= 0 and self.megabytes >= 0


def _rounded_up(value: Fraction) -> float:
    return float(math.ceil(value * 10**_DECIMALS) / 10**_DECIMALS)


class RealChanceRun:
    """Making one does the planning, which takes seconds. `position` is solitaire without gourds, is not over,
    and has no unknown cards. The result depends on the memory and the work, but not on the threads."""

    def __init__(
        self,
        rules: PumpkinRules,
        position: Timeline,
        limits: Limits,
        stop: Stop | None,
        slack: float | None = None,
        keeps_tables: bool = False,
    ) -> None:
        self._clock, self._stop, self._score = TimeManager(limits), stop, int(position.scores()[0])
        budget = Budget(limits.seconds)
        [graph] = run_jobs([partial(build_graph, position, limits.memory, budget)], [budget], stop)
        self.is_planned = not budget.time_is_up  # otherwise it cannot be finished
        self._checkpoint: Checkpoint | None = None
        free = limits.memory - _GRAPH_COPIES * (graph.nodes.nbytes + graph.arcs.nbytes)
        selection = select(
            graph, int(free * (1 - _SPARE_SHARE)), limits.work or math.inf, slack, keeps_tables
        )
        try:
            self._tables = Tables(position, graph, selection, rules.extra_discard)
        except MemoryError:
            raise GourdianError(f"the system cannot give {limits.megabytes:,.0f} MB; ask for less") from None
        self._workspace_memory = free - selection.memory + int(selection.workspaces.max(initial=0))
        self._kept_graph = graph if keeps_tables else None
        self._ceiling = self._score + graph.ceiling
        self._nodes, self._nodes_solved = len(graph.nodes), int(selection.solved.sum())
        self.table_bytes = selection.memory
        self.core_seconds = float(selection.work.sum()) / WORK_PER_SECOND  # a rough forecast

    @property
    def fraction_done(self) -> float:
        return self._tables.fraction_done

    def resume_from(self, path: Path) -> bool:
        """Whether there was progress of this plan there. From now on its own is saved there, from time to
        time and when it is stopped."""
        self._checkpoint = Checkpoint(path, self._tables, self.table_bytes)
        return self._checkpoint.restore()

    def finish(self, progress: Callable[[float], None] | None = None) -> RealChanceBound | None:
        """None if it is stopped, or its time runs out."""
        if not self.is_planned:
            return None
        tables, checkpoint, limits = self._tables, self._checkpoint, self._clock.part()
        budget = Budget(limits.seconds)
        with closing(tables.fill(limits.threads, self._workspace_memory, budget)) as filling:
            for _ in filling:
                if progress is not None:
                    progress(tables.fraction_done)
                if is_set(self._stop):
                    budget.cancel()
                elif checkpoint is not None:
                    checkpoint.save_if_due()
        finished = tables.done == tables.pools
        if checkpoint is not None:
            (checkpoint.remove if finished else checkpoint.save)()
        return self._result() if finished else None

    def tables(self) -> RealChanceTables:
        """Of a finished run that `keeps_tables`."""
        assert self._kept_graph is not None
        return self._tables.for_lookup(self._kept_graph)

    def _result(self) -> RealChanceBound:
        value = _rounded_up(self._score + self._tables.gain())
        megabytes = int(self._clock.limits.megabytes)
        return RealChanceBound(value, self._ceiling, self._nodes, self._nodes_solved, megabytes)
