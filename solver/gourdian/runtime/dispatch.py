"""Handing out tasks in batches, to whichever workers there are."""

import os
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from time import monotonic

from gourdian.errors import GourdianError, whole_number
from gourdian.runtime.batches import Pool, Result, Task, Worker, open_worker, run_each
from gourdian.runtime.extras import needing_extra
from gourdian.runtime.limits import MAX_THREADS, Stop, is_set
from gourdian.runtime.processes import process_pool

_SECONDS_PER_BATCH = 0.2  # long enough to hide the cost of sending it, short enough to lose little
_SECONDS_TO_STOP = 5.0  # after which the batches of an abandoned run are given up


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_jobs(jobs: object, scheduler: str | None) -> int:
    count = whole_number("jobs", jobs, 1, MAX_THREADS)
    if count > 1 and scheduler is not None:
        raise GourdianError("give jobs or a scheduler, not both: a run uses all of a cluster's workers")
    return count


def run_tasks(
    make_worker: Callable[[], Worker[Task, Result]],
    tasks: Iterator[Task],
    jobs: int,
    scheduler: str | None,
    stop: Stop | None,
) -> Generator[Result, None, None]:
    """Yields results as they come, in no fixed order. Tasks are taken only as they are needed.

    `make_worker` is called once in each process, or each thread of the cluster at `scheduler`. So it and
    the tasks must pickle, and must not count on this machine's files.
    """
    if scheduler is not None:
        with needing_extra("cluster", "a scheduler"):
            from gourdian.runtime.cluster import cluster_pool
        with cluster_pool(make_worker, scheduler) as pool:
            yield from _run_in(pool, tasks, stop)
    elif jobs > 1:
        with process_pool(make_worker, jobs) as pool:
            yield from _run_in(pool, tasks, stop)
    else:
        with open_worker(make_worker) as worker:
            yield from run_each(worker, tasks, stop)


def _run_in(pool: Pool, tasks: Iterator[Task], stop: Stop | None) -> Iterator[Result]:
    batch_size = 1
    while not is_set(stop):
        while pool.outstanding < 2 * pool.workers and (batch := list(islice(tasks, batch_size))):
            try:
                pool.submit(batch)
            except GourdianError:
                if not is_set(stop):  # the signal can reach a worker as it starts, and fail that
                    raise
                break
        if not pool.outstanding:
            return
        batches = pool.collect()
        yield from (result for done in batches for result in done.results)
        for results, seconds, failure in batches:
            if failure is not None and not is_set(stop):  # the signal may have reached the workers too
                raise failure
            batch_size = max(1, min(2 * batch_size, int(len(results) * _SECONDS_PER_BATCH / seconds)))
    pool.abandon()
    deadline = monotonic() + _SECONDS_TO_STOP
    while pool.outstanding and monotonic() < deadline:
        yield from (result for done in pool.collect() for result in done.results)
