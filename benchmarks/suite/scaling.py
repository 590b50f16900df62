"""What more threads, more jobs and more iterations bring. Both sides of a ratio are timed back to back."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from time import perf_counter

import gourdian
from benchmarks.suite.figures import Figure
from benchmarks.suite.workload import Workload, crows_of, subject
from gourdian.engine.speed import dealt_opening, grow_tree
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.dispatch import available_cores
from gourdian_ext.search import Budget, Policy

THREADS = "threads"

_JOB_AGENT = "auto:iterations=100"
_JOB_LENGTH = 6  # in short timings: long enough that starting the processes is a small part
_ITERATIONS_PER_SECOND = {"pumpkin": 60_000, "farmageddon": 10_000}  # of the workload, for the smaller search


def _counts_above_one() -> list[int]:
    """Powers of two up to the number of cores, and 2 in any case."""
    return [2**power for power in range(1, max(available_cores().bit_length(), 2))]


def threads(workload: Workload, seed: int) -> Iterator[Figure]:
    for variant in workload.timed:
        opening, rates = State(variant, dealt_opening(variant, seed)), {}
        for count in (1, *_counts_above_one()):
            hint = gourdian.hint(
                opening,
                time=2 * workload.seconds,
                engine="ismcts",
                rollout="random",
                threads=count,
                seed=seed,
                explain=False,
            )
            rates[count] = hint.iterations / hint.seconds
        for count in _counts_above_one():
            name = f"ISMCTS iterations, {count} threads over 1"
            yield Figure(subject(variant), name, rates[count] / rates[1], "times", curve=THREADS, x=count)


def jobs(workload: Workload, seed: int) -> Iterator[Figure]:
    """Every number of jobs plays the same games."""
    for variant in workload.timed:
        _match_seconds(variant, 1, 1, seed)  # reads the weights
        seconds_each = _match_seconds(variant, 4, 1, seed) / 4
        deals = max(round(_JOB_LENGTH * workload.seconds / seconds_each), 2 * _counts_above_one()[-1])
        alone = _match_seconds(variant, deals, 1, seed)
        for count in _counts_above_one():
            ratio = alone / _match_seconds(variant, deals, count, seed)
            yield Figure(subject(variant), f"games, {count} jobs over 1", ratio, "times")


def _match_seconds(variant: Variant, deals: int, jobs: int, seed: int) -> float:
    agents = [_JOB_AGENT] * variant.seats
    return gourdian.match(
        agents,
        game=variant.game,
        crows=crows_of(variant),
        rules=variant.rules.overlay(),
        deals=deals,
        jobs=jobs,
        seed=seed,
    ).seconds


def growth(workload: Workload, seed: int) -> Iterator[Figure]:
    """Each search has a new process, where no memory that was freed earlier can hide what it takes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for variant in workload.timed:
            iterations = max(round(_ITERATIONS_PER_SECOND[variant.game] * workload.seconds), 10)
            small, large = (
                pool.submit(
                    _search_costs, State(variant, variant.opening()), factor * iterations, seed
                ).result()
                for factor in (1, 10)
            )
            for cost in small:
                name = f"ISMCTS {cost}, {10 * iterations:,} iterations over {iterations:,}"
                yield Figure(subject(variant), name, large[cost] / small[cost], "times", "lower")


def _search_costs(opening: State, iterations: int, seed: int) -> dict[str, float]:
    import psutil

    variant, process = opening._variant, psutil.Process()
    position, policy = dealt_opening(variant, seed), Policy(variant.engine)
    resident, started = process.memory_info().rss, perf_counter()
    tree = grow_tree(position, policy, Budget(work=iterations), seed)
    seconds, memory = perf_counter() - started, process.memory_info().rss - resident
    return {"time": seconds, "memory": max(memory, 1), "nodes": tree.node_count}
