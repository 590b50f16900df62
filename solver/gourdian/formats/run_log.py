"""A file of results that a long run adds to as it goes, one line of JSON each, and can be resumed from."""

import json
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from typing import Any, Generic, TypeVar

from gourdian.errors import GourdianError
from gourdian.formats.files import StrPath, checked_path, explaining_failure
from gourdian.formats.outputs import sole_writer

MAX_LINE_BYTES = 10_000_000

_LINE_START = b'{"format":'

Entry = TypeVar("Entry")
Fields = dict[str, Any]
Played = Mapping[str, str]
"""What produced some results: words for each thing, like "the weights", with its digest or version."""


class RunLog(Generic[Entry]):
    """Every line repeats the run's settings, under the key `kind`, and what played, so no two runs can be
    mixed. A file with other settings is refused. One in which something else played can be read, but not
    added to. No other process can open the file until it is closed."""

    def __init__(
        self,
        path: StrPath,
        kind: str,
        settings: Mapping[str, object],
        parse: Callable[[Fields], Entry],
        resume: bool,
        *,
        version: int,
        played: Played,
        played_in_format_1: Callable[[Fields], Played | None],
        translate: Callable[[Fields], Fields] = lambda fields: fields,
    ) -> None:
        """`played_in_format_1` is asked about lines that do not say what played; None means unknown.
        `translate` puts each earlier line into this run's terms, before it is compared with the run."""
        self._path, self._kind, self._settings, self._parse = checked_path(path), kind, settings, parse
        self._version, self._played, self._played_in_format_1 = version, played, played_in_format_1
        self._played_earlier: Played | None = None
        self.earlier: list[Entry] = []
        self.changed: str | None = None  # a clause that says why the file cannot be added to
        with ExitStack() as stack, explaining_failure(path, "use it"):
            stack.enter_context(sole_writer(path))
            self._holds_lines = self._path.is_file() and self._path.stat().st_size > 0
            if self._holds_lines:
                if not resume:
                    raise GourdianError(f"{path}: this file is not empty; resume its run, or name another")
                self.earlier += read_log(path, kind, version, lambda line: self._entry(translate(line)))
            if self.changed is None:
                self._stream = stack.enter_context(self._path.open("ab", buffering=0))
            self.close = stack.pop_all().close

    def require_unchanged(self, advice: str = "") -> None:
        if self.changed is not None:
            raise GourdianError(
                f"{self._path}: its results cannot be added to, because {self.changed}; "
                f"name another file{advice}"
            )

    def add(self, fields: Mapping[str, object]) -> None:
        self.require_unchanged()
        played = self._played_earlier or self._played
        line = {"format": self._version, **fields, self._kind: self._settings, "played": played}
        data = json.dumps(line).encode() + b"\n"
        with explaining_failure(self._path, "write it"):
            if self._holds_lines:
                data, self._holds_lines = self._mend_last_line() + data, False
            while data:
                data = data[self._stream.write(data) :]

    def _mend_last_line(self) -> bytes:
        """Drop the last line if a kill cut it short. Returns a line end to write first, if it lacks one."""
        with self._path.open("rb") as stream:
            [last] = deque(stream, maxlen=1)
            if _is_torn(last):
                self._stream.truncate(stream.tell() - len(last))
                return b""
        return b"" if last.endswith(b"\n") else b"\n"

    def _entry(self, fields: Fields) -> Entry:
        settings = {**fields[self._kind]}
        for key, value in self._settings.items():
            if (found := settings.get(key)) != value:  # an earlier format may lack a key
                raise GourdianError(f"this is from a run with {key} {found!r}, not {value!r}")
        earlier: Played | None
        if "played" in fields:
            earlier = self._played_earlier = dict(fields["played"])
        else:
            earlier = self._played_in_format_1(fields)
        self.changed = self.changed or _change(earlier, self._played)
        return self._parse(fields)


def _change(earlier: Played | None, now: Played) -> str | None:
    """What differs, as a clause. Files created after the run began, such as a bot's log, are ignored."""
    if earlier is None:
        return "they are in format 1, which does not record what played"
    changed = [thing for thing, digest in earlier.items() if now.get(thing) != digest]
    return f"{' and '.join(changed)} changed since they were played" if changed else None


def read_log(path: StrPath, kind: str, version: int, parse: Callable[[Fields], Entry]) -> Iterator[Entry]:
    """It leaves out a last line that a kill left unfinished, whose work must be done again."""
    with explaining_failure(path, "read it"), checked_path(path).open("rb") as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES), b""), start=1):
            if _is_torn(line) or not line.strip():
                continue
            try:
                if (fields := json.loads(line))["format"] > version:
                    raise GourdianError(
                        f"this release reads {kind} files up to format {version}; upgrade Gourdian"
                    )
                entry = parse(fields)
            except GourdianError as cause:
                raise GourdianError(f"{path}, line {number}: {cause}") from None
            except (LookupError, OverflowError, RecursionError, TypeError, ValueError):
                raise GourdianError(f"{path}, line {number}: this is not a line of a {kind} file") from None
            yield entry


def _is_torn(line: bytes) -> bool:
    """Whether a kill cut the line short. A line with a carriage return inside never counts: it may be many
    whole lines, with the line ends of an old Mac."""
    if line.endswith(b"\n") or b"\r" in line.rstrip() or not _LINE_START.startswith(line[: len(_LINE_START)]):
        return False
    try:
        json.loads(line)
    except (RecursionError, ValueError):
        return True
    return False


def finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(value)
    return number
