"""Running many small tasks, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from gourdian.errors import GourdianError
from gourdian.search.limits import Stop, is_set

_SECONDS_PER_BATCH = 0.2  # long enough to hide the cost of sending it, short enough to lose little

Task = TypeVar("Task")
Result = TypeVar("Result")

Worker = Callable[[Task, Stop | None], Result | None]
"""Does one task. Once it is stopped, it returns None or whatever it has that is still of use."""


class _Batch(NamedTuple, Generic[Result]):
    results: list[Result]
    seconds: float
    failure: GourdianError | None


_process: tuple[Worker[Any, Any], Stop]  # set in each worker process


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_tasks(
    make_worker: Callable[[], Worker[Task, Result]], tasks: Iterator[Task], jobs: int, stop: Stop | None
) -> Generator[Result, None, None]:
    """Yields results as they come, in no fixed order. Tasks are taken only as they are needed.

    `make_worker` is called once in each process, so it and the tasks must pickle.
    """
    if jobs == 1:
        yield from _run_here(make_worker(), tasks, stop)
        return
    abandoned = multiprocessing.Event()
    running: set[Future[_Batch[Result]]] = set()
    batch_size = 1
    with ProcessPoolExecutor(jobs, initializer=_start_process, initargs=(make_worker, abandoned)) as pool:
        try:
            while True:
                if is_set(stop):
                    abandoned.set()
                while (
                    not is_set(stop)
                    and len(running) < 2 * jobs
                    and (batch := list(islice(tasks, batch_size)))
                ):
                    running.add(pool.submit(_run_batch, batch))
                if not running:
                    return
                done, running = wait(running, 0.05, FIRST_COMPLETED)
                for future in done:
                    results, seconds, failure = future.result()
                    yield from results
                    if failure is not None:
                        raise failure
                    batch_size = max(1, min(2 * batch_size, int(len(results) * _SECONDS_PER_BATCH / seconds)))
        except BrokenProcessPool:
            raise GourdianError(
                "a worker process died, perhaps for lack of memory; the run can be resumed"
            ) from None
        finally:
            abandoned.set()


def _run_here(worker: Worker[Task, Result], tasks: Iterable[Task], stop: Stop | None) -> Iterator[Result]:
    for task in tasks:
        if is_set(stop):
            return
        if (result := worker(task, stop)) is not None:
            yield result


def _start_process(make_worker: Callable[[], Worker[Any, Any]], abandoned: Stop) -> None:
    global _process
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _process = make_worker(), abandoned


def _exit_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _run_batch(tasks: list[Any]) -> _Batch[Any]:
    started, results, failure = monotonic(), [], None
    worker, abandoned = _process
    try:
        for result in _run_here(worker, tasks, abandoned):
            results.append(result)
    except GourdianError as error:
        failure = error
    return _Batch(results, max(monotonic() - started, 1e-6), failure)
