"""Calls that may never return, made so that their caller can give up on them."""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import Any, TypeVar

from gourdian.errors import GourdianError
from gourdian.runtime.limits import Stop, is_set

SECONDS_BETWEEN_CHECKS = 0.05

_LONGEST_CHECK = 0.5  # a longer gap means that this process was suspended, which is not the callee's fault

_Result = TypeVar("_Result")


class Background:
    """Makes calls in order, on one thread. Unlike an executor's, that thread never holds up Python's exit."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        try:
            self._thread.start()
        except RuntimeError:
            raise GourdianError("the system will not start another thread; try fewer jobs") from None

    def submit(self, call: Callable[[], _Result]) -> Future[_Result]:
        future: Future[_Result] = Future()
        self._calls.put((call, future))
        return future

    def close(self) -> None:
        """The thread ends after the calls submitted so far."""
        self._calls.put(None)

    def interrupt(self) -> None:
        """Raise SystemExit in the call being made, once it next runs a line of Python."""
        ident = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))

    def _work(self) -> None:
        try:
            for call, future in iter(self._calls.get, None):
                try:
                    future.set_result(call())
                except BaseException as error:
                    future.set_exception(error)
        except SystemExit:  # an interruption that came just as its call returned
            return


def finishes(future: Future[Any], seconds: float, stop: Stop | None) -> bool:
    """Whether it does so within that time, and before `stop` is set."""
    while seconds > 0 and not future.done() and not is_set(stop):
        before = monotonic()
        with suppress(TimeoutError):
            future.exception(min(seconds, SECONDS_BETWEEN_CHECKS))
        seconds -= min(monotonic() - before, _LONGEST_CHECK)
    return future.done()
