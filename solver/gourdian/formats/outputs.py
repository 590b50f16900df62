"""The one rule for output files: only our own earlier output of the same kind is ever replaced."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import BinaryIO, Self

from gourdian.errors import GourdianError
from gourdian.formats.files import (
    StrPath,
    check_writable,
    checked_path,
    companion_path,
    explaining_failure,
    write_atomically,
)

_MOST_BYTES_SEARCHED = 50_000_000


class BusyFileError(GourdianError):
    """Another run is writing the file."""


@dataclass(frozen=True)
class OutputKind:
    called: str  # as in "a weights file"
    recognises: Callable[[BinaryIO], bool]  # given a file that is not empty

    @classmethod
    def starting_with(cls, called: str, *openings: bytes) -> Self:
        return cls(called, lambda stream: stream.read(max(map(len, openings))).startswith(openings))

    @classmethod
    def marked_with(cls, called: str, mark: bytes) -> Self:
        return cls(called, lambda stream: mark in stream.read(_MOST_BYTES_SEARCHED))

    def check(self, path: StrPath) -> None:
        """Refuses now what `write` would refuse later. Call it before the work."""
        named = checked_path(path)
        if not os.path.isdir(named.parent) or os.path.isdir(named):  # noqa: PTH112 (never raises)
            raise GourdianError(f"{path}: cannot write it: it must be a file in a folder that exists")
        check_writable(path)
        with explaining_failure(path, "use it"):
            if named.is_file() and named.stat().st_size:
                with named.open("rb") as stream:
                    if not self.recognises(stream):
                        raise GourdianError(f"{path} exists, and is not {self.called}; choose another name")

    def write(self, path: StrPath, data: bytes) -> None:
        """It checks again, since another file may have taken the name during the work."""
        self.check(path)
        write_atomically(path, data)


def check_distinct(paths: Mapping[str, StrPath | None]) -> None:
    """No two of a command's files, by their flags, may be one file under any names."""
    given = [(flag, checked_path(path)) for flag, path in paths.items() if path is not None]
    for (flag, path), (other_flag, other) in combinations(given, 2):
        both_exist = os.path.exists(path) and os.path.exists(other)  # noqa: PTH110 (never raises)
        if path.samefile(other) if both_exist else os.path.realpath(path) == os.path.realpath(other):
            raise GourdianError(f"{flag} and {other_flag} both name {path}; give each its own file")


def earlier_versions(path: Path) -> list[Path]:
    """The copies that `keep_earlier` has made, oldest first."""
    numbered = re.compile(rf"{re.escape(path.stem)}\.earlier-([0-9]+){re.escape(path.suffix)}")
    copies = {
        int(found[1]): copy for copy in path.parent.glob("*") if (found := numbered.fullmatch(copy.name))
    }
    return [copies[number] for number in sorted(copies)]


def keep_earlier(path: Path, unless: bytes | None = None) -> Path | None:
    """Before a file is replaced, copy it to a numbered name beside it, `unless` it holds those bytes."""
    with explaining_failure(path, "read it"):
        if not path.exists() or (data := path.read_bytes()) == unless:
            return None
    last = max((int(copy.stem.rpartition("-")[2]) for copy in earlier_versions(path)), default=0)
    write_atomically(copy := path.with_stem(f"{path.stem}.earlier-{last + 1}"), data)
    return copy


@contextmanager
def sole_writer(path: StrPath) -> Iterator[None]:
    """Refuses a file that cannot be written, or that another run is writing. The system frees the lock of a
    run that is killed."""
    import portalocker

    named = checked_path(path)
    check_writable(path)
    with ExitStack() as stack:
        try:
            if named.is_file() or not named.exists():  # a device or a pipe keeps nothing
                lock = companion_path(Path(os.path.realpath(named)), ".gourdian-lock", prefix=".")
                stack.enter_context(portalocker.TemporaryFileLock(lock, timeout=0))
        except portalocker.AlreadyLocked:
            raise BusyFileError(
                f"{path}: another run is writing it; wait for that, or name another file"
            ) from None
        except portalocker.LockException as cause:
            raise GourdianError(f"{path}: cannot lock it: {cause}") from None
        except OSError as cause:
            raise GourdianError(f"{path}: cannot use it: {cause.strerror}") from None
        yield
