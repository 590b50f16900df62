"""A pool of processes on this machine.

It is not loky's or the standard library's, whose workers outlive a parent that is killed, and are interrupted
by Ctrl-C in the middle of a batch. Bots need `children.py` in any case, and this adds little to that.
"""

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from traceback import format_exc
from typing import Any

from gourdian.errors import GourdianError
from gourdian.runtime.batches import Batch, Pool, Worker, open_worker, run_batch
from gourdian.runtime.children import Child, Parent, next_pickle, python_child
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS
from gourdian.runtime.threads import start_thread

_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # or NumPy starts one for every core, in every process


@contextmanager
def process_pool(make_worker: Callable[[], Worker[Any, Any]], jobs: int) -> Iterator[Pool]:
    with ExitStack() as stack:
        pool = _Processes(pickle.dumps(make_worker), jobs, stack)
        try:
            yield pool
        finally:
            pool.abandon()


class _Processes:
    """A process is started when there is a batch for it, and has one batch at a time."""

    def __init__(self, make_worker: bytes, workers: int, stack: ExitStack) -> None:
        self._make_worker, self.workers, self._stack = make_worker, workers, stack
        self._waiting: deque[list[Any]] = deque()
        self._idle: list[Child] = []
        self._busy: dict[Future[Batch | None], Child] = {}

    @property
    def outstanding(self) -> int:
        return len(self._waiting) + len(self._busy)

    def submit(self, tasks: list[Any]) -> None:
        self._waiting.append(tasks)
        self._hand_out()

    def collect(self) -> list[Batch]:
        self._hand_out()
        batches = []
        for future in wait(self._busy, SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
            child = self._busy.pop(future)
            if (batch := future.result()) is None:
                cause = (
                    f"a worker process {child.close()}, perhaps for lack of memory; the run can be resumed"
                )
                batch = Batch.failed(GourdianError(cause))
            else:
                self._idle.append(child)
            batches.append(batch)
        return batches

    def abandon(self) -> None:
        self._waiting.clear()
        for child in (*self._idle, *self._busy.values()):
            child.end_input()

    def _hand_out(self) -> None:
        while self._waiting and len(self._busy) < self.workers:
            child = self._idle.pop() if self._idle else self._start()
            child.send(pickle.dumps(pickle.dumps(self._waiting.popleft())))
            self._busy[child.receive(next_pickle)] = child

    def _start(self) -> Child:
        try:
            child = python_child(work, _ONE_THREAD | dict(os.environ))
        except GourdianError as cause:
            raise GourdianError(f"{self.workers} jobs cannot be run: {cause}") from None
        self._stack.callback(child.close)
        child.send(pickle.dumps(self._make_worker))
        return child


def work() -> None:
    """A worker process's main function. It is sent `make_worker`, and then batches until its input ends."""
    parent, abandoned = Parent(), threading.Event()
    inbox: SimpleQueue[bytes | None] = SimpleQueue()

    def listen() -> None:
        for message in iter(parent.receive, None):
            inbox.put(message)
        abandoned.set()
        inbox.put(None)

    messages = map(pickle.loads, iter(inbox.get, None))
    try:
        start_thread(listen)
        with open_worker(next(messages)) as worker:
            for tasks in messages:
                parent.send(run_batch(worker, tasks, abandoned))
    except Exception as error:
        if not isinstance(error, GourdianError):
            error.add_note(f"In a worker process:\n{format_exc()}")
        parent.send(Batch.failed(error))
    os._exit(0)  # the interpreter's clean-up would only keep the parent waiting
