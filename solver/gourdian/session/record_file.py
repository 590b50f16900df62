"""The file that a game is saved in, which another process may have open too."""

import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import Self

from gourdian.errors import GourdianError, PositionError
from gourdian.formats.files import (
    MAX_TEXT_BYTES,
    StrPath,
    checked_path,
    create_if_free,
    decode_text,
    read_past,
    write_atomically,
)
from gourdian.formats.outputs import BusyFileError, sole_writer
from gourdian.games.catalogue import RulesSource
from gourdian.games.positions import read_record
from gourdian.model.record import Record
from gourdian.model.rules_files import saved_if_any

_TRIES_FOR_THE_LOCK, _SECONDS_BETWEEN_TRIES = 10, 0.02
_COMMENT = re.compile(r'(?m)^[^"#\n]*+(?:"[^"\n]*+"[^"#\n]*+)*+#')  # a # that is not within quotes


class SaveError(GourdianError):
    """A game can no longer be saved. Unlike a bad move, this is a reason not to go on."""


def is_as_saved(text: str, record: Record) -> bool:
    """Whether `text` is the record as this release or an earlier one saved it, with nothing typed into it."""
    return _without_layout(text) == _without_layout(record.dumps()) and not _COMMENT.search(text)


def _without_layout(text: str) -> list[str]:
    """Releases differ in the format's number, the moves' line breaks, and the defaults that they state."""
    return re.split(", |\n", re.sub(r"(?ms)^(format = \d+|turn = 0|rules = \{\})\n|\n\[rules.*", "", text))


class RecordFile:
    """A save replaces only what this object last read or wrote, and only if a session wrote that. Otherwise
    the game moves to a new file beside it, and `path` changes, so that nobody's moves or notes are lost."""

    def __init__(
        self, path: Path, record_text: str, data: bytes | None = None, *, is_replaceable: bool = True
    ) -> None:
        """`data` is what the file holds, if that is not `record_text`, the same game as it would be saved."""
        self.path, self.is_replaceable, self._record_text = path, is_replaceable, record_text
        self._data = record_text.encode() if data is None else data
        self._notice: str | None = None

    @classmethod
    def open(
        cls,
        path: StrPath,
        rules: RulesSource = None,
        usual_rules: Callable[[str], RulesSource] = saved_if_any,
    ) -> tuple[Self, Record]:
        """The rules are chosen as by `read_record`."""
        data = read_past(path, MAX_TEXT_BYTES, PositionError)
        text = decode_text(data, str(path), PositionError)
        record = read_record(text, str(path), rules, usual_rules)
        own = record if rules is None else _as_it_says(text)
        is_replaceable = own is not None and own.variant == record.variant and is_as_saved(text, record)
        return cls(Path(path), record.dumps(), data, is_replaceable=is_replaceable), record

    @classmethod
    def create(cls, record: Record, folder: StrPath = "") -> Self:
        """Under the first free name, such as pumpkin-3.toml."""
        text = record.dumps()
        return cls(_write_new(checked_path(folder), record.variant.game, text), text)

    @classmethod
    def create_as(cls, record: Record, path: StrPath) -> Self:
        named, text = checked_path(path), record.dumps()
        if _is_device(named):
            write_atomically(named, text.encode())
        elif not _write_if_free(Path(os.path.realpath(named)) if os.path.islink(named) else named, text):  # noqa: PTH114
            resume = f"gourdian play {shlex.quote(str(path))}"
            raise GourdianError(f"{path} exists; resume it with `{resume}`, or choose another")
        return cls(named, text)

    @property
    def is_stale(self) -> bool:
        """Whether someone else has written the file since this object read or wrote it."""
        if _is_device(self.path) or not os.path.lexists(self.path):
            return False
        try:
            return read_past(self.path, MAX_TEXT_BYTES, PositionError) != self._data
        except PositionError:
            return True

    def check_writable(self) -> None:
        """Call it before going on with a game that was opened, so that no move is made and then lost."""
        self._replace(self._data)

    def take_notice(self) -> str | None:
        """If a save has moved the game to a new file, the sentences that say so. They are given only once."""
        notice, self._notice = self._notice, None
        return notice

    def save(self, record: Record) -> None:
        """Nothing is written unless the game has changed."""
        text = record.dumps()
        if text == self._record_text:
            return
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise SaveError(f"{self.path}: the record would be over the limit of {MAX_TEXT_BYTES:,} bytes")
        try:
            if not (self.is_replaceable and self._replace(text.encode())):
                self._move(record.variant.game, text)
        except GourdianError as cause:
            raise SaveError(str(cause)) from None
        self._data, self._record_text, self.is_replaceable = text.encode(), text, True

    def _move(self, game: str, text: str) -> None:
        cause = (
            "Something else has written {}, which" if self.is_replaceable else "{} was edited by hand, so it"
        )
        left, self.path = self.path, _write_new(self.path.parent, game, text)
        self._notice = f"{cause.format(left)} is left as it is. This game goes on in {self.path}."

    def _replace(self, data: bytes) -> bool:
        """The lock keeps another session from saving between the look and the write."""
        for _ in range(_TRIES_FOR_THE_LOCK):
            with suppress(BusyFileError), sole_writer(self.path):
                if self.is_stale:
                    return False
                write_atomically(self.path, data)
                return True
            sleep(_SECONDS_BETWEEN_TRIES)
        return False


def _as_it_says(text: str) -> Record | None:
    """The record under the rules that it carries, if it can be read so."""
    with suppress(GourdianError):
        return read_record(text, "", None)
    return None


def _is_device(path: Path) -> bool:
    """Whether it is a device, a pipe or anything else that does not keep what is written to it."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (never raises)


def _write_new(folder: Path, game: str, text: str) -> Path:
    return next(path for n in count(1) if _write_if_free(path := folder / f"{game}-{n}.toml", text))


def _write_if_free(path: Path, text: str) -> bool:
    return create_if_free(path, lambda: write_atomically(path, text.encode()))
