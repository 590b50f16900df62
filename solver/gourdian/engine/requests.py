"""Requests for hints as JSON lines, read ahead so that one can be cancelled while it is being answered."""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import IO, Any

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS, Stop
from gourdian.runtime.threads import start_thread

MAX_LINE_BYTES = 2**21
MAX_ID_LENGTH = 1000  # as JSON

_SEARCH_KEYS = ("time", "iterations", "moves", "top", "seed")
_KEYS = ("id", "position", *_SEARCH_KEYS, "updates", "cancel")


@dataclass(eq=False)
class Request:
    """One line. It is also the `Stop` of its own search."""

    id: object = None
    error: str | None = None  # why the line is no request
    position: str = ""
    search: dict[str, Any] = field(default_factory=dict)  # arguments for `analyse`, which checks them
    wants_updates: bool = False
    is_cancelled: bool = False
    stop: Stop | None = None  # of all requests

    def is_set(self) -> bool:
        return self.is_cancelled or (self.stop is not None and self.stop.is_set())


class Requests:
    """Those of a stream, in order, until it ends or `stop` is set and none is left."""

    def __init__(self, stream: IO[bytes], stop: Stop) -> None:
        self._stream, self._stop = stream, stop
        self._queue = SimpleQueue[Request | None]()
        self._pending: dict[Request, str] = {}  # with their ids as JSON
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[Request]:
        start_thread(self._read)
        while True:
            try:
                request = self._queue.get(timeout=SECONDS_BETWEEN_CHECKS)
            except Empty:
                if self._stop.is_set():
                    return
                continue
            if request is None:
                return
            yield request
            with self._lock:
                del self._pending[request]

    def _read(self) -> None:
        try:
            while not self._stop.is_set() and (line := self._stream.readline(MAX_LINE_BYTES + 1)):
                rest = line
                while rest and not rest.endswith(b"\n"):  # of a line that is too long
                    rest = self._stream.readline(MAX_LINE_BYTES)
                if line.strip() or len(line) > MAX_LINE_BYTES:
                    self._take(line)
        except OSError as fault:
            self._add(Request(error=f"the input cannot be read: {fault.strerror}"))
        finally:
            self._queue.put(None)

    def _take(self, line: bytes) -> None:
        request = Request(stop=self._stop)
        try:
            keys = _parsed(line)
            request.id = _checked_id(keys.get("id"))
            if keys.get("cancel", False) is not False:
                self._cancel(request.id if keys["cancel"] is True else _checked_id(keys["cancel"]))
                return
            _fill_in(request, keys)
        except GourdianError as fault:
            request.error = str(fault)
        self._add(request)

    def _add(self, request: Request) -> None:
        with self._lock:
            self._pending[request] = json.dumps(request.id)
        self._queue.put(request)

    def _cancel(self, cancelled: object) -> None:
        """An id that is not pending is ignored, since its answer may already have been sent."""
        wanted = json.dumps(cancelled)
        with self._lock:
            for request, name in self._pending.items():
                request.is_cancelled |= name == wanted


def _parsed(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise GourdianError(f"the line is longer than {MAX_LINE_BYTES:,} bytes")
    try:
        keys = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as fault:
        raise GourdianError(f"the line is not UTF-8, at byte {fault.start + 1}") from None
    except json.JSONDecodeError as fault:
        raise GourdianError(f"the line is not JSON: {fault.msg} (character {fault.pos + 1})") from None
    except RecursionError:
        raise GourdianError("the line is nested too deeply") from None
    except ValueError:
        raise GourdianError("the line has a number with too many digits") from None
    if not isinstance(keys, dict):
        raise GourdianError(f'a request is an object like {{"id": 1, "position": "..."}}, not {shown(keys)}')
    return keys


def _checked_id(value: object) -> object:
    """It has to go back out as JSON."""
    try:
        if len(json.dumps(value, allow_nan=False)) <= MAX_ID_LENGTH:
            return value
    except (ValueError, RecursionError):
        pass
    raise GourdianError(
        f"an id must be plain JSON of at most {MAX_ID_LENGTH:,} characters, not {shown(value)}"
    )


def _fill_in(request: Request, keys: dict[str, Any]) -> None:
    """A key whose value is null counts as left out."""
    keys = {key: value for key, value in keys.items() if value is not None}
    for key in keys:
        if key not in _KEYS:
            raise GourdianError(f"a request has no key {shown(key)}; {suggestion(key, _KEYS)}")
    if "position" not in keys:
        raise GourdianError("a request needs a position, which is the text of a position file or a record")
    for key, kind, wanted in (
        ("position", str, "the text of a position file"),
        ("moves", list, 'a list of turns, like ["a move, the next"]'),
        ("updates", bool, "true or false"),
    ):
        if key in keys and not isinstance(keys[key], kind):
            raise GourdianError(f"{key} must be {wanted}, not {shown(keys[key])}")
    request.position, request.wants_updates = keys["position"], keys.get("updates", False)
    request.search = {key: keys[key] for key in _SEARCH_KEYS if key in keys}
