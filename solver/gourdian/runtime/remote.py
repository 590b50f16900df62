"""The part of a cluster's run that is in a Dask worker."""

import pickle
import threading
import weakref
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gourdian.errors import GourdianError
from gourdian.runtime.batches import Batch, Worker, close_worker, run_batch


@dataclass(frozen=True)
class _Run:
    abandoned: threading.Event = field(default_factory=threading.Event)
    idle: deque[Worker[Any, Any]] = field(default_factory=deque)  # kept between batches, with their tables

    def __post_init__(self) -> None:
        weakref.finalize(self, _close_all, self.idle)


def _close_all(idle: deque[Worker[Any, Any]]) -> None:
    with suppress(IndexError):  # other threads take from it too
        while True:
            close_worker(idle.pop())


@lru_cache(maxsize=4)  # so that the runs of clients that were killed do not pile up
def _run_named(name: str) -> _Run:
    return _Run()


def serve(name: str, make_worker: bytes | None, tasks: bytes) -> bytes | None:
    """One batch of the run `name`. The bytes are pickles; several threads may call this at once.

    None means that nothing was done, and that the batch must come again with `make_worker`.
    """
    run = _run_named(name)
    try:
        worker = run.idle.pop()
    except IndexError:
        if make_worker is None:
            return None
        try:
            worker = pickle.loads(make_worker)()
        except GourdianError as error:
            return pickle.dumps(Batch.failed(type(error)(f"on a worker of the cluster: {error}")))
    try:
        return pickle.dumps(run_batch(worker, pickle.loads(tasks), run.abandoned))
    finally:
        run.idle.append(worker)
        if run.abandoned.is_set():
            _close_all(run.idle)


def abandon(name: str) -> None:
    """Stop the run's batches, and free its memory."""
    run = _run_named(name)
    run.abandoned.set()
    _close_all(run.idle)
