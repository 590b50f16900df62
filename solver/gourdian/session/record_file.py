"""The file that a game is saved in, which another process may have open too."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import Self

from gourdian.errors import GourdianError, PositionError
from gourdian.formats.files import MAX_TEXT_BYTES, StrPath, checked_path, read_text, write_atomically
from gourdian.formats.outputs import BusyFileError, sole_writer
from gourdian.games.catalogue import RulesSource
from gourdian.games.positions import read_record
from gourdian.model.record import Record

_TRIES_FOR_THE_LOCK, _SECONDS_BETWEEN_TRIES = 10, 0.02


class SaveError(GourdianError):
    """A game can no longer be saved. Unlike a bad move, this is a reason not to go on."""


class RecordFile:
    """A save replaces only what this object last read or wrote, and only if a session wrote that. Otherwise
    the game moves to a new file beside it, and `path` changes, so that nobody's moves or notes are lost."""

    def __init__(self, path: Path, text: str, record_text: str) -> None:
        """`text` is what the file holds, and `record_text` the same game as it would be saved."""
        self.path, self._text, self._record_text = path, text, record_text

    @classmethod
    def open(
        cls, path: StrPath, rules: RulesSource = None, usual_rules: Callable[[str], RulesSource] | None = None
    ) -> tuple[Self, Record]:
        """The rules are chosen as by `read_record`."""
        text = read_text(path, PositionError)
        record = read_record(text, str(path), rules, usual_rules)
        return cls(Path(path), text, record.dumps()), record

    @classmethod
    def create(cls, record: Record, folder: StrPath = "") -> Self:
        """Under the first free name, such as pumpkin-3.toml."""
        text = record.dumps()
        return cls(_write_new(checked_path(folder), record.variant.game, text), text, text)

    @classmethod
    def create_as(cls, record: Record, path: StrPath) -> Self:
        named, text = checked_path(path), record.dumps()
        if _is_device(named):
            write_atomically(named, text.encode())
        elif not _write_if_free(Path(os.path.realpath(named)) if os.path.islink(named) else named, text):  # noqa: PTH114
            resume = f"gourdian play {shlex.quote(str(path))}"
            raise GourdianError(f"{path} exists; resume it with `{resume}`, or choose another")
        return cls(named, text, text)

    @property
    def is_replaceable(self) -> bool:
        """Whether saving over what was read would lose nothing, not even a comment."""
        return self._text == self._record_text

    @property
    def is_stale(self) -> bool:
        """Whether someone else has written the file since this object read or wrote it."""
        if _is_device(self.path) or not os.path.lexists(self.path):
            return False
        try:
            return read_text(self.path, PositionError) != self._text
        except PositionError:
            return True

    def check_writable(self) -> None:
        """For before a game goes on in a file that was opened, so that no move is made and then lost."""
        self._replace(self._text)

    def save(self, record: Record) -> None:
        """Nothing is written unless the game has changed."""
        text = record.dumps()
        if text == self._record_text:
            return
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise SaveError(f"{self.path}: the record would be over the limit of {MAX_TEXT_BYTES:,} bytes")
        try:
            if not (self.is_replaceable and self._replace(text)):
                self.path = _write_new(self.path.parent, record.variant.game, text)
        except GourdianError as cause:
            raise SaveError(str(cause)) from None
        self._text = self._record_text = text

    def _replace(self, text: str) -> bool:
        """The lock keeps another session from saving between the look and the write."""
        for _ in range(_TRIES_FOR_THE_LOCK):
            with suppress(BusyFileError), sole_writer(self.path):
                if self.is_stale:
                    return False
                write_atomically(self.path, text.encode())
                return True
            sleep(_SECONDS_BETWEEN_TRIES)
        return False


def _is_device(path: Path) -> bool:
    """Or anything else that keeps no text, such as a pipe."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (never raises)


def _write_new(folder: Path, game: str, text: str) -> Path:
    return next(path for n in count(1) if _write_if_free(path := folder / f"{game}-{n}.toml", text))


def _write_if_free(path: Path, text: str) -> bool:
    """The name is taken by making an empty file, which only one of several processes can do."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as cause:
        raise GourdianError(f"{path}: cannot write it: {cause.strerror}") from None
    try:
        write_atomically(path, text.encode())
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return True
