"""Reading text as people save it, and writing files without ever leaving half of one."""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import get_ident
from typing import BinaryIO

from gourdian.errors import GourdianError, shown

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000
ZIP_SIGNATURE = b"PK\3\4"

# These are tried in order, after any that a byte order mark names. Latin-1 accepts all bytes, which keeps the
# library from going on to guess; a text that gets that far is refused.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_LONGEST_NAME = 255  # bytes


def checked_path(path: StrPath, error: type[GourdianError] = GourdianError) -> Path:
    """Refuses what the system would not even look for."""
    try:
        if b"\0" not in os.fsencode(path):
            return Path(path)
    except (TypeError, UnicodeError):
        pass
    raise error(f"{shown(path)} cannot be a file's name")


@contextmanager
def explaining_failure(path: StrPath, to: str, error: type[GourdianError] = GourdianError) -> Iterator[None]:
    """Turns the system's faults into a message like "PATH: cannot read it: REASON"."""
    try:
        yield
    except OSError as cause:
        raise error(f"{path}: cannot {to}: {cause.strerror}") from None


def read_past(path: StrPath, limit: int, error: type[GourdianError]) -> bytes:
    """The whole file, or if it is over the limit, just enough of it to show that."""
    with explaining_failure(path, "read it", error), checked_path(path, error).open("rb") as stream:
        return stream.read(limit + 1)


def read_bytes(path: StrPath, limit: int, error: type[GourdianError]) -> bytes:
    check_size(data := read_past(path, limit, error), limit, str(path), error)
    return data


def read_text(path: StrPath, error: type[GourdianError]) -> str:
    return decode_text(read_past(path, MAX_TEXT_BYTES, error), str(path), error)


def read_stream(stream: BinaryIO, name: str, error: type[GourdianError]) -> str:
    return decode_text(stream.read(MAX_TEXT_BYTES + 1), name, error)


def check_size(data: bytes, limit: int, name: str, error: type[GourdianError]) -> None:
    if len(data) > limit:
        raise error(f"{name}: the file is over the limit of {limit:,} bytes")


def decode_text(data: bytes, name: str, error: type[GourdianError]) -> str:
    """The one way from bytes to text."""
    import logging

    from bs4 import UnicodeDammit

    if data.startswith(ZIP_SIGNATURE):
        raise error(
            f"{name}: this is a zip archive, not a text file; `gourdian rules use` takes shared cards"
        )
    check_size(data, MAX_TEXT_BYTES, name, error)
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty text
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    if decoded.original_encoding == _ENCODINGS[-1] or "\0" in text:
        raise error(f"{name}: this is not a text file, or its encoding is not known; save it as UTF-8")
    return text


def write_atomically(path: StrPath, data: bytes) -> None:
    """Afterwards the file holds either what it held before or all of `data`."""
    with _scratch_for(path) as (scratch, target):
        if scratch is None:
            target.write_bytes(data)
            return
        with scratch.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # there is no earlier file, or no permissions on this disk
            shutil.copymode(target, scratch)
        scratch.replace(target)


def create_if_free(path: Path, fill: Callable[[], object]) -> bool:
    """Takes the name by making an empty file, which only one of several processes can do, and then calls
    `fill` to put the real one there. Returns False if the name was taken already."""
    with explaining_failure(path, "write it"):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            return False
    try:
        fill()
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return True


def check_writable(path: StrPath) -> None:
    """Refuses now what `write_atomically` would refuse later. It changes nothing."""
    with _scratch_for(path) as (scratch, _):
        if scratch is not None:
            scratch.touch()


@contextmanager
def _scratch_for(path: StrPath) -> Iterator[tuple[Path | None, Path]]:
    """A temporary name, and the file that it is to replace. A device or a pipe is written to directly, and
    has no temporary name."""
    named, mode = checked_path(path), stat.S_IFREG
    with explaining_failure(path, "write it"):
        with suppress(FileNotFoundError):
            mode = named.stat().st_mode
            if not os.access(named, os.W_OK):
                raise OSError(errno.EACCES, "it is read-only")
        if not stat.S_ISREG(mode):
            yield None, named
            return
        target = Path(os.path.realpath(named))
        scratch = target.with_name(f".gourdian-{os.getpid()}-{get_ident()}.tmp")
        try:
            yield scratch, target
        finally:
            scratch.unlink(missing_ok=True)


def companion_path(path: Path, suffix: str, prefix: str = "") -> Path:
    """A file beside `path`, named after it. If that name would be too long, a hash stands for its end."""
    name = f"{prefix}{path.name}{suffix}"
    if len(os.fsencode(name)) > _LONGEST_NAME:
        name = f"{prefix}{path.name[:40]}-{sha256(os.fsencode(path.name)).hexdigest()[:16]}{suffix}"
    return path.with_name(name)


def make_folder(path: Path) -> None:
    with explaining_failure(path, "make this folder"):
        path.mkdir(parents=True, exist_ok=True)
