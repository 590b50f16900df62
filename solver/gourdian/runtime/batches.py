"""What every way of running tasks has in common."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeVar

from gourdian.errors import GourdianError
from gourdian.runtime.limits import Stop, is_set

Task = TypeVar("Task")
Result = TypeVar("Result")

Worker = Callable[[Task, Stop | None], Result | None]
"""Does one task. If it is stopped, it returns a partial result or None.

If it has a method `close`, that is called when it is no longer needed.
"""


class Batch(NamedTuple):
    """What came of some tasks: the results up to the first failure, if there was one."""

    results: list[Any]
    seconds: float
    failure: Exception | None

    @classmethod
    def failed(cls, failure: Exception) -> "Batch":
        return cls([], 1, failure)


class Pool(Protocol):
    """Workers outside this process."""

    @property
    def workers(self) -> int:
        """How many batches can run at once; at least 1."""

    @property
    def outstanding(self) -> int:
        """The batches submitted and not yet collected."""

    def submit(self, tasks: list[Any]) -> None: ...

    def collect(self) -> list[Batch]:
        """The batches that have finished, each only once. It waits a moment at most."""

    def abandon(self) -> None:
        """Tell the workers to stop. What they have so far can still be collected."""


def close_worker(worker: Worker[Any, Any]) -> None:
    if hasattr(worker, "close"):
        worker.close()


@contextmanager
def open_worker(make_worker: Callable[[], Worker[Task, Result]]) -> Iterator[Worker[Task, Result]]:
    worker = make_worker()
    try:
        yield worker
    finally:
        close_worker(worker)


def run_each(worker: Worker[Task, Result], tasks: Iterable[Task], stop: Stop | None) -> Iterator[Result]:
    for task in tasks:
        if is_set(stop):
            return
        if (result := worker(task, stop)) is not None:
            yield result


def run_batch(worker: Worker[Task, Any], tasks: list[Task], stop: Stop) -> Batch:
    started, results, failure = monotonic(), [], None
    try:
        for result in run_each(worker, tasks, stop):
            results.append(result)
    except GourdianError as error:
        failure = error
    return Batch(results, max(monotonic() - started, 1e-6), failure)
