"""Filling in the tables of a selection, a pool at a time, on several threads."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from fractions import Fraction
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from gourdian.games.pumpkin.bounds.real_chance.count_graph import NO_NODE, STATES, CountGraph, Records
from gourdian.games.pumpkin.bounds.real_chance.selection import NO_PLACE, Numbers, Selection
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import RealChanceTables, solve_pool
from gourdian_ext.search import Budget

MOST_LOSS = 16383  # units, as in losses.h

# The structs of real_chance.pxi and table_lookup.pxi.
_STEP = np.dtype([("target", "i4"), ("loss", "i4"), ("card", "i2"), ("barred", "i2")])
_JOB = np.dtype(
    [
        ("table", "i8"),
        *((name, "i4") for name in ("slot", "first_step", "last_step")),
        *((name, "i2") for name in ("solved", "refreshed", "stop_loss")),
        *((name, "i2") for name in ("least_with_two", "least_with_three", "position_loss")),
    ]
)
_ENTRY = np.dtype([("states", STATES), ("table", "i8"), ("ceiling", "i4"), ("least_loss", "i4")])

_LEAST_RANGE = 31  # seeds of loss that a table can hold
_RANGE_SHARE = 1 / 7  # of the ceiling, if that is more
_POOLS_PER_THREAD = 4  # in hand at once


def units_per_seed(most_gain: int) -> int:
    return max(int(MOST_LOSS / max(_LEAST_RANGE, most_gain * _RANGE_SHARE)), 1)


class Tables:
    """Losses are in units of 1 / `unit` seeds."""

    def __init__(
        self, position: Timeline, graph: CountGraph, selection: Selection, discard_price: int | None
    ) -> None:
        self._position, self._selection = position, selection
        self.unit = units_per_seed(graph.ceiling)
        self._discard_loss = MOST_LOSS if discard_price is None else min(discard_price * self.unit, MOST_LOSS)
        self._pools = graph.nodes["pool"][selection.nodes[selection.first_nodes[:-1]]].tolist()
        self._work_done = np.append(0, np.cumsum(selection.work + 1))[selection.first_nodes]

        job_of = np.append(np.argsort(selection.nodes), NO_PLACE).astype(np.int32)  # NO_NODE has the last
        first_arcs = graph.arcs[graph.arcs["source"] == NO_NODE]
        self._first_reaches, self._first_jobs = first_arcs["reach"], job_of[first_arcs["target"]]
        self._steps, sources = self._list_steps(graph, job_of)
        self._blank_jobs = self._list_jobs(graph.nodes[selection.nodes], sources)
        self._waits_for = self._last_needed(sources)
        self._ring = np.empty(selection.ring_room, np.int16)
        self.digest = self._plan_digest()
        self.start_again()

    def start_again(self) -> None:
        self._jobs = self._blank_jobs.copy()
        self.done = 0  # pools

    @property
    def pools(self) -> int:
        return len(self._pools)

    @property
    def fraction_done(self) -> float:
        return float(self._work_done[self.done] / self._work_done[-1]) if self._pools else 1.0

    def results_in_use(self) -> Iterator[NDArray[np.uint8]]:
        """All that the pools which are not done will read of those that are."""
        yield self._jobs[: self._selection.first_nodes[self.done]].view(np.uint8)
        starts = self._selection.starts
        for pool in np.flatnonzero(self._selection.last_users[: self.done] >= self.done):
            place = starts[pool] % self._selection.ring
            yield self._ring[place : place + starts[pool + 1] - starts[pool]].view(np.uint8)

    def gain(self) -> Fraction:
        """Once all is done: the bound on the expected gain from the position."""
        losses = np.append(self._jobs["position_loss"], 0)[self._first_jobs]
        return Fraction(int((self._first_reaches.astype(np.int64) * self.unit - losses).max()), self.unit)

    def for_lookup(self, graph: CountGraph) -> RealChanceTables:
        """Once all is done, if the selection keeps its tables."""
        entries, nodes = np.zeros(len(self._jobs), _ENTRY), self._selection.nodes
        entries["states"], entries["ceiling"] = graph.states[nodes], graph.nodes["ceiling"][nodes]
        entries["table"], entries["least_loss"] = self._jobs["table"], self._jobs["least_with_two"]
        entries = entries[np.argsort(entries["states"]["key"])]
        return RealChanceTables(self._position, entries, self._ring, self.unit)

    def fill(self, threads: int, workspace_memory: int, budget: Budget) -> Generator[None, None, None]:
        """Yields often, and ends early if the budget runs out. At each yield `results_in_use` are safe to
        read, since no pool starts while one that is not done may need what it will overwrite."""
        needs = self._selection.workspaces
        running: deque[Future[bool]] = deque()
        with ThreadPoolExecutor(threads) as workers:
            while self.done < self.pools:
                pool = self.done + len(running)
                if not running or (
                    pool < min(self.pools, self.done + _POOLS_PER_THREAD * threads)
                    and self._waits_for[pool] < self.done
                    and np.sort(needs[self.done : pool + 1])[-threads:].sum() <= workspace_memory
                ):
                    running.append(workers.submit(self._solve, pool, budget))
                    continue
                if wait([running[0]], SECONDS_BETWEEN_CHECKS).done:
                    if not running.popleft().result():
                        return
                    self.done += 1
                yield

    def _solve(self, pool: int, budget: Budget) -> bool:
        return solve_pool(
            self._pools[pool],
            self._selection.first_nodes[pool],
            self._selection.first_nodes[pool + 1],
            self._jobs,
            self._steps,
            self._ring,
            np.empty(self._selection.workspaces[pool] + 1, np.uint8),
            self._discard_loss,
            self._position if pool == self.pools - 1 else None,
            budget,
        )

    def _list_steps(self, graph: CountGraph, job_of: NDArray[np.int32]) -> tuple[Records, NDArray[np.int32]]:
        """In the order of the jobs that they start from, which are given too."""
        arcs = graph.arcs[graph.arcs["source"] != NO_NODE]
        arcs = arcs[np.argsort(job_of[arcs["source"]], kind="stable")]
        steps = np.zeros(len(arcs), _STEP)
        steps["target"], steps["card"], steps["barred"] = job_of[arcs["target"]], arcs["card"], arcs["barred"]
        steps["loss"] = self._in_units(graph.nodes["ceiling"][arcs["source"]] - arcs["reach"])
        return steps, job_of[arcs["source"]]

    def _list_jobs(self, nodes: Records, sources: NDArray[np.int32]) -> Records:
        selection, jobs = self._selection, np.zeros(len(nodes), _JOB)
        jobs["table"], jobs["slot"], jobs["solved"] = selection.places, selection.slots, selection.solved
        jobs["refreshed"], jobs["stop_loss"] = nodes["refreshed"], self._in_units(nodes["ceiling"])
        edges = np.searchsorted(sources, np.arange(len(jobs) + 1))
        jobs["first_step"], jobs["last_step"] = edges[:-1], edges[1:]
        return jobs

    def _last_needed(self, sources: NDArray[np.int32]) -> Numbers:
        """For each pool, the last that must be done before it starts. It waits for the results that it reads,
        and for the readers of the tables that it overwrites."""
        selection = self._selection
        overwritten = np.searchsorted(selection.starts, selection.starts[1:] - selection.ring)
        last = np.append(NO_PLACE, np.maximum.accumulate(selection.last_users))[overwritten]
        pool_of = np.append(np.repeat(np.arange(self.pools), np.diff(selection.first_nodes)), NO_PLACE)
        readers, read = pool_of[sources], pool_of[self._steps["target"]]
        np.maximum.at(last, readers[read < readers], read[read < readers])
        return np.asarray(last)

    def _plan_digest(self) -> str:
        """Of all that decides the tables, and where they lie."""
        digest = sha256(repr((self._pools, self._discard_loss, self._selection.ring)).encode())
        digest.update(self._blank_jobs.data)
        digest.update(self._steps.data)
        return digest.hexdigest()

    def _in_units(self, seeds: NDArray[np.int32]) -> Numbers:
        """A loss under -MOST_LOSS acts as that does, since no table's loss can bring either above 0."""
        return np.asarray(np.clip(seeds.astype(np.int64) * self.unit, -MOST_LOSS, MOST_LOSS))
