"""A pool of processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from gourdian.errors import GourdianError
from gourdian.runtime.batches import Batch, Pool, Worker, run_batch
from gourdian.runtime.limits import Stop

_process: tuple[Worker[Any, Any], Stop]  # set in each worker process


@contextmanager
def process_pool(make_worker: Callable[[], Worker[Any, Any]], jobs: int) -> Iterator[Pool]:
    abandoned = multiprocessing.Event()
    with ProcessPoolExecutor(jobs, initializer=_start_process, initargs=(make_worker, abandoned)) as executor:
        try:
            yield _Processes(executor, jobs, abandoned.set)
        except BrokenProcessPool:
            raise GourdianError(
                "a worker process died, perhaps for lack of memory; the run can be resumed"
            ) from None
        finally:
            abandoned.set()


class _Processes:
    def __init__(self, executor: ProcessPoolExecutor, workers: int, abandon: Callable[[], None]) -> None:
        self._executor, self.workers, self.abandon = executor, workers, abandon
        self._running: set[Future[Batch]] = set()

    @property
    def outstanding(self) -> int:
        return len(self._running)

    def submit(self, tasks: list[Any]) -> None:
        self._running.add(self._executor.submit(_run_batch, tasks))

    def collect(self) -> list[Batch]:
        done, self._running = wait(self._running, 0.05, FIRST_COMPLETED)
        return [future.result() for future in done]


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


def _run_batch(tasks: list[Any]) -> Batch:
    worker, abandoned = _process
    return run_batch(worker, tasks, abandoned)
