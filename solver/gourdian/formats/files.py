"""Reading text as people save it, and writing files without ever leaving half of one."""

import math
import os
import shutil
from contextlib import suppress
from pathlib import Path
from threading import get_ident
from typing import BinaryIO

from gourdian.errors import GourdianError, shown

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]  # those that editors save in


def checked_path(path: StrPath, error: type[GourdianError] = GourdianError) -> Path:
    """Refuses what the system would not even look for."""
    try:
        if b"\0" not in os.fsencode(path):
            return Path(path)
    except (TypeError, UnicodeError):
        pass
    raise error(f"{shown(path)} cannot be a file's name")


def read_text(path: StrPath, error: type[GourdianError]) -> str:
    try:
        with checked_path(path, error).open("rb") as stream:
            return read_stream(stream, str(path), error)
    except OSError as cause:
        raise error(f"{path}: cannot read it: {cause.strerror}") from None


def read_stream(stream: BinaryIO, name: str, error: type[GourdianError]) -> str:
    from charset_normalizer import from_bytes

    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise error(f"{name}: the file is over the limit of {MAX_TEXT_BYTES:,} bytes")
    # No text is too messy, since a table of cards reads like no language.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise error(f"{name}: this is not a text file")
    return str(found)


def write_atomically(path: StrPath, data: bytes) -> None:
    """Afterwards the file holds either what it held before or all of `data`."""
    named = checked_path(path)
    try:
        if named.exists() and not named.is_file():  # a device or a pipe is written to, not replaced
            named.write_bytes(data)
            return
        target = Path(os.path.realpath(named))
        scratch = target.with_name(f".gourdian-{os.getpid()}-{get_ident()}.tmp")
        try:
            with scratch.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):  # there is no earlier file, or no permissions on this disk
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as cause:
        raise GourdianError(f"{path}: cannot write it: {cause.strerror}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise GourdianError(f"{path}: cannot make this folder: {cause.strerror}") from None
