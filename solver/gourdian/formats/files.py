"""Reading text as people save it, and writing files without ever leaving half of one."""

import codecs
import os
import shutil
from contextlib import suppress
from pathlib import Path
from threading import get_ident
from typing import BinaryIO

from gourdian.errors import GourdianError, shown

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000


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
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise error(f"{name}: the file is over the limit of {MAX_TEXT_BYTES:,} bytes")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise error(f"{name}: this is not a text file")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def check_output(path: StrPath, kind: str, opening: bytes) -> None:
    """Before long work. It may replace only an earlier `kind` of file, which begins with `opening`."""
    named = checked_path(path)
    if not os.path.isdir(named.parent) or os.path.isdir(named):  # noqa: PTH112 (never raises)
        raise GourdianError(f"{path}: cannot write it: it must be a file in a folder that exists")
    if os.path.isfile(named):  # noqa: PTH113
        with suppress(OSError), named.open("rb") as stream:
            if stream.read(len(opening)) not in (b"", opening):
                raise GourdianError(f"{path} exists, and is not {kind}; choose another name")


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
