"""Running work on threads, so that it can be stopped and has all the stack that it needs."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from gourdian.errors import GourdianError
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS, Stop, is_set
from gourdian.runtime.slices import HAS_THREADS, Slices, finish, gather, may_use_a_thread, paused_seconds
from gourdian_ext.search import Budget

_STACK_BYTES = 16 * 2**20  # searches recurse deeply, and a platform's default can be as little as 128 KB

_Result = TypeVar("_Result")

_stack_size_lock = threading.Lock()  # the size is a setting of the whole process
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_stack_size_lock.acquire,
        after_in_parent=_stack_size_lock.release,
        after_in_child=_stack_size_lock.release,
    )


def start_thread(work: Callable[[], object], name: str = "gourdian") -> threading.Thread:
    """A thread with a large stack, which does not keep the program from ending."""
    thread = threading.Thread(target=work, name=name, daemon=True)
    with _stack_size_lock:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        except RuntimeError:
            raise GourdianError(
                "the system would not start another thread; ask for fewer threads or jobs, "
                "or raise its limits on processes and memory"
            ) from None
        finally:
            threading.stack_size(usual)
    return thread


class Background:
    """Makes calls in order, on one thread. Unlike an executor's, that thread never holds up Python's exit."""

    def __init__(self, name: str) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self.thread = start_thread(self._serve, name)

    def submit(self, call: Callable[[], _Result]) -> Future[_Result]:
        future = Future[_Result]()
        self._calls.put((call, future))
        return future

    def close(self) -> None:
        """The thread ends after the calls submitted so far."""
        self._calls.put(None)

    def _serve(self) -> None:
        for call, future in iter(self._calls.get, None):
            try:
                future.set_result(call())
            except BaseException as fault:
                future.set_exception(fault)
            del call, future  # or an idle thread would keep a search's tables alive


class Workers:
    """Threads that are kept from one job to the next, for one caller at a time."""

    def __init__(self) -> None:
        self._idle: list[Background] = []

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within this, `run_jobs` on the calling thread uses these threads."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def release(self) -> list[threading.Thread]:
        """Tell the threads to end, and return them."""
        leaving, self._idle = self._idle, []
        for worker in leaving:
            worker.close()
        return [worker.thread for worker in leaving]

    def close(self) -> None:
        for thread in self.release():
            thread.join()

    def run(
        self, jobs: Sequence[Callable[[], _Result]], budgets: Sequence[Budget], stop: Stop | None
    ) -> Slices[list[_Result]]:
        """It yields while it waits. The budgets are cancelled if it is stopped or closed, or a job fails."""
        self._idle = [worker for worker in self._idle if worker.thread.is_alive()]  # none is, after a fork
        while len(self._idle) < len(jobs):
            self._idle.append(Background("gourdian"))
        busy, futures = [self._idle.pop() for _ in jobs], list[Future[_Result]]()
        try:
            futures.extend(worker.submit(job) for worker, job in zip(busy, jobs, strict=True))
            while not is_set(stop):
                done, running = wait(futures, SECONDS_BETWEEN_CHECKS, FIRST_EXCEPTION)
                if not running or any(future.exception() for future in done):
                    break
                yield None
        finally:
            if not all(future.done() for future in futures):
                for budget in budgets:
                    budget.cancel()
                wait(futures)
            self._idle += busy
        return [future.result() for future in futures]


_in_use = ContextVar[Workers | None]("workers", default=None)


@contextmanager
def some_workers() -> Iterator[Workers]:
    """The workers that are in use, or else new ones that are closed at the end of the block."""
    if (workers := _in_use.get()) is not None:
        yield workers
    else:
        with closing(Workers()) as workers:
            yield workers


def finish_on_workers(work: Slices[_Result], on_report: Callable[[Any], object] | None = None) -> _Result:
    """As `finish`, with the same threads for all of the work's jobs."""
    with some_workers() as workers, workers.in_use():
        return finish(work, on_report)


def run_jobs(
    jobs: Sequence[Callable[[], _Result]], budgets: Sequence[Budget], stop: Stop | None
) -> list[_Result]:
    """Run each job on a thread. The caller's thread only waits, so it can see `stop` and Ctrl-C. Where there
    are no threads, it makes the jobs itself, in order."""
    if not HAS_THREADS:
        return [job() for job in jobs]
    with some_workers() as workers:
        return finish(workers.run(jobs, budgets, stop))


def run_short_jobs(jobs: Sequence[Callable[[], _Result]], budgets: Sequence[Budget]) -> list[_Result]:
    """Run jobs that each end within a slice."""
    return run_jobs(jobs, budgets, None) if len(jobs) > 1 or may_use_a_thread() else [jobs[0]()]


def run_long_jobs(
    jobs: Sequence[Slices[_Result]], budgets: Sequence[Budget], stop: Stop | None
) -> Slices[list[_Result]]:
    """Each job is itself in slices, and ends when its budget does."""
    if may_use_a_thread() or (HAS_THREADS and len(jobs) > 1):
        with some_workers() as workers:
            return (yield from workers.run([partial(finish, job) for job in jobs], budgets, stop))
    return (yield from gather(_on_calling_thread(job, budgets, stop) for job in jobs))


def _on_calling_thread(job: Slices[_Result], budgets: Sequence[Budget], stop: Stop | None) -> Slices[_Result]:
    paused = paused_seconds()
    with closing(job):
        while True:
            pause, paused = paused_seconds() - paused, paused_seconds()
            for budget in budgets:
                budget.postpone(pause)
                if is_set(stop):
                    budget.cancel()
            try:
                next(job)
            except StopIteration as end:
                result: _Result = end.value
                return result
            yield None
