"""Long work as a generator that its caller advances, so that it can report and be stopped with no thread.

The work yields None wherever it can pause, or a report of its progress, and returns its result. `finish` runs
it to its end. A host with other things to do wraps it in `paced`, and calls `next` whenever it has time.
"""

import math
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar

SLICE_SECONDS = 0.02
HAS_THREADS = sys.platform != "emscripten"

_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")

Slices = Generator[Any, None, _Result]


@dataclass
class _Pace:
    paused: float = 0  # the seconds that have passed between slices
    slice_end: float = math.inf


_pace = ContextVar[_Pace | None]("pace", default=None)
_is_blocking = ContextVar("is_blocking", default=False)


def may_use_a_thread() -> bool:
    """Whether the work is being run by `finish` where there are threads. A long step may then be left whole,
    on a thread of its own. Otherwise it must be cut up, and made on the calling thread."""
    return HAS_THREADS and _is_blocking.get()


def paused_seconds() -> float:
    """The time that paced work has spent between its slices."""
    pace = _pace.get()
    return pace.paused if pace else 0


def running_seconds() -> float:
    """A steady clock for time limits. Within paced work it stands still between slices."""
    return monotonic() - paused_seconds()


def seconds_left_in_slice() -> float:
    """How long a step may take before the work should yield. It is infinite unless the work is paced."""
    pace = _pace.get()
    return max(pace.slice_end - monotonic(), 0) if pace else math.inf


def paced(work: Slices[_Result]) -> Slices[_Result]:
    """The same work in slices of about `SLICE_SECONDS`, however often it yields. A report ends its slice."""
    pace = _Pace()
    with closing(work):
        while True:
            pace.slice_end, token = monotonic() + SLICE_SECONDS, _pace.set(pace)
            try:
                while (report := next(work)) is None and monotonic() < pace.slice_end:
                    pass
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                _pace.reset(token)
            pause_start = monotonic()
            yield report
            pace.paused += monotonic() - pause_start


def pacing(work: Callable[_Arguments, Slices[_Result]]) -> Callable[_Arguments, Slices[_Result]]:
    """A decorator: the generators that the function makes are `paced`."""
    return wraps(work)(lambda *arguments, **options: paced(work(*arguments, **options)))


def with_reports(work: Slices[_Result], change: Callable[[Any], object] = lambda _: None) -> Slices[_Result]:
    """The same work with each of its reports changed, or by default dropped."""
    with closing(work):
        while True:
            try:
                report = next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            yield None if report is None else change(report)


def gather(works: Iterable[Slices[_Result]]) -> Slices[list[_Result]]:
    """Run the works one after another, and return their results."""
    results = []
    for work in works:
        results.append((yield from work))
        yield None
    return results


def finish(work: Slices[_Result], on_report: Callable[[Any], object] | None = None) -> _Result:
    """Run the work to its end. If `on_report` raises, the work is abandoned."""
    with closing(work):
        while True:
            token = _is_blocking.set(True)
            try:
                report = next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                _is_blocking.reset(token)
            if report is not None and on_report is not None:
                on_report(report)
