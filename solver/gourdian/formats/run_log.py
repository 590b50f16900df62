"""A file of results that a long run adds to as it goes, one line of JSON each, and can be resumed from."""

import json
import math
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from gourdian.errors import GourdianError
from gourdian.formats.files import StrPath, checked_path

FORMAT = 1

_LINE_START = b'{"format":'

Entry = TypeVar("Entry")


class RunLog(Generic[Entry]):
    """Every line repeats the run's settings, under the key `kind`, so no two runs can be mixed."""

    def __init__(
        self,
        path: StrPath,
        kind: str,
        settings: Mapping[str, object],
        parse: Callable[[dict[str, Any]], Entry],
        resume: bool,
    ) -> None:
        self._path, self._kind, self._settings, self._parse = (
            checked_path(path, GourdianError),
            kind,
            settings,
            parse,
        )
        self.earlier: list[Entry] = []
        try:
            if self._path.is_file() and self._path.stat().st_size:
                if not resume:
                    raise GourdianError(f"{path}: this file is not empty; resume its run, or name another")
                self._read()
            self._stream = self._path.open("ab", buffering=0)
        except OSError as cause:
            raise GourdianError(f"{path}: cannot use it: {cause.strerror}") from None

    def close(self) -> None:
        self._stream.close()

    def add(self, fields: Mapping[str, object]) -> None:
        data = json.dumps({"format": FORMAT, **fields, self._kind: self._settings}).encode() + b"\n"
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as cause:
            raise GourdianError(f"{self._path}: cannot write it: {cause.strerror}") from None

    def _read(self) -> None:
        """A last line that a kill left unfinished is dropped, and its work is done again."""
        with self._path.open("r+b") as stream:
            whole_bytes = 0
            for number, line in enumerate(stream, start=1):
                if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                    break
                try:
                    self.earlier += [self._entry(json.loads(line))] if line.strip() else []
                except GourdianError as cause:
                    raise GourdianError(f"{self._path}, line {number}: {cause}") from None
                except (KeyError, OverflowError, RecursionError, TypeError, ValueError):
                    raise GourdianError(
                        f"{self._path}, line {number}: this is not a line of a {self._kind} file"
                    ) from None
                whole_bytes += len(line)
            stream.truncate(whole_bytes)

    def _entry(self, fields: dict[str, Any]) -> Entry:
        if fields["format"] > FORMAT:
            raise GourdianError(
                f"this release reads {self._kind} files up to format {FORMAT}; upgrade Gourdian"
            )
        for key, value in self._settings.items():
            if fields[self._kind][key] != value:
                raise GourdianError(f"this is from a run with {key} {fields[self._kind][key]}, not {value}")
        return self._parse(fields)


def finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(value)
    return number
