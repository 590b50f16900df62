"""Processes that we talk to through pipes, and that do not outlive us.

They are started afresh, never by `multiprocessing`. So they behave alike whatever its start method is, the
caller's script is not run again, and Windows's limit on the size of a pool does not apply.
"""

import errno
import os
import pickle
import select
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import IO, Any, TypeVar

from gourdian.errors import GourdianError, shown
from gourdian.runtime.process_groups import start_in_group
from gourdian.runtime.threads import Background

_SECONDS_TO_EXIT = 1.0

_Answer = TypeVar("_Answer")


class Child:
    """Reads and writes are made on threads, so they never block. Ctrl-C reaches only the parent."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        with ExitStack() as stack:
            self._writer = Background("gourdian-writer")
            stack.callback(self._writer.close)
            self._reader = Background("gourdian-reader")
            stack.callback(self._reader.close)
            # We keep the child's end of its input open too, to see whether anything is left in it.
            reading, writing = os.pipe()
            self._input = os.fdopen(writing, "wb")
            stack.callback(self.end_input)
            self._unread = stack.enter_context(os.fdopen(reading, "rb"))
            try:
                self._process = start_in_group(
                    command, stack, stdin=reading, stdout=subprocess.PIPE, env=environment
                )
            except OSError as cause:
                raise _failure_to_start(cause.filename or command[0], cause) from None
            assert self._process.stdout is not None
            self._output = self._process.stdout
            stack.callback(self._reader.submit, self._output.close)
            self._sent: Future[None] = Future()
            self._cleanup = stack.pop_all()

    def send(self, data: bytes) -> None:
        """A process that has gone is noticed when its output ends, not here."""
        self._writer.submit(lambda: self._input.write(data))
        self._sent = self._writer.submit(self._input.flush)

    def has_read_input(self) -> bool:
        """Whether it is known to have read all that was sent. On Windows that is never known."""
        if sys.platform == "win32" or not self._sent.done():
            return False
        pipe = select.poll()
        pipe.register(self._unread, select.POLLIN)
        return not pipe.poll(0)

    def receive(self, read: Callable[[IO[bytes]], _Answer]) -> Future[_Answer]:
        return self._reader.submit(lambda: read(self._output))

    def end_input(self) -> None:
        self._writer.submit(self._input.close)

    def close(self) -> str:
        """End its input, give it a moment to exit, and then kill it. The result says how it ended."""
        self.end_input()
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        finally:
            self.kill()
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"

    def kill(self) -> None:
        """Kill it, and every process that it started."""
        self._cleanup.close()


def _failure_to_start(program: str, cause: OSError) -> GourdianError:
    """The system reports "no such file" also for a script that exists but whose interpreter does not."""
    reason = cause.strerror
    if cause.errno in (errno.ENOENT, errno.ENOEXEC) and os.path.isfile(program):  # noqa: PTH113 (never raises)
        reason = "it must be built for this system, or start with #! and an interpreter, with Unix line ends"
    return GourdianError(f"cannot start {shown(program)}: {reason}")


def python_child(main: Callable[[], None], environment: Mapping[str, str] | None = None) -> Child:
    """A new interpreter that calls `main`, and finds modules where this one does."""
    program = (
        "import sys; sys.path[:], sys.argv[1:] = sys.argv[1:], []; "
        f"from {main.__module__} import {main.__name__} as main; main()"
    )
    return Child([sys.executable, "-u", "-c", program, *map(str, sys.path)], environment)


class Parent:
    """The other end, in a `python_child`. It takes over standard input and output, so that whatever else
    is printed, by Python or by C, goes to standard error."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> Any:
        return next_pickle(self._input)

    def send(self, message: object) -> None:
        with suppress(BrokenPipeError):
            self._output.write(pickle.dumps(message))
            self._output.flush()


def next_pickle(stream: IO[bytes]) -> Any:
    """None once the stream has ended."""
    try:
        return pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return None
