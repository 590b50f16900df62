"""The store of the games in a folder. A page knows a game by its file's name, and can reach no other file."""

import os
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from gourdian import GourdianError, PositionError
from gourdian.formats import BusyFileError, create_if_free, read_text, sole_writer, write_atomically
from gourdian.session import SaveError
from gourdian_app.store import Entry, MissingError, StaleError

_SUFFIX = ".toml"


class FolderStore:
    def __init__(self, folder: Path, notes: Path) -> None:
        """Notes go in a folder of their own, so that only records are left among a person's files."""
        self._folder, self._notes = folder, notes
        self._locks = WeakValueDictionary[str, Lock]()
        self._lock_of_locks = Lock()

    def entries(self) -> list[Entry]:
        entries = []
        with suppress(OSError), os.scandir(self._folder) as files:  # the folder may have been deleted
            for file in files:
                if file.name.endswith(_SUFFIX) and file.name.isprintable():
                    with suppress(OSError):  # it has just been deleted
                        if file.is_file(follow_symlinks=False):
                            entries.append(_entry(file.name.removesuffix(_SUFFIX), file.stat()))
        return sorted(entries, key=lambda entry: -entry.saved_at)

    def entry(self, name: str) -> Entry:
        with suppress(OSError):
            if stat.S_ISREG((status := self._path(name).lstat()).st_mode):
                return _entry(name, status)
        raise MissingError(name)

    def read(self, name: str) -> str:
        self.entry(name)  # a link or a pipe is not read
        try:
            return read_text(self._path(name), PositionError)
        except PositionError:
            raise MissingError(name) from None

    def create(self, name: str, text: str) -> bool:
        with _saving(name):
            self._folder.mkdir(parents=True, exist_ok=True)
            return create_if_free(path := self._path(name), lambda: write_atomically(path, text.encode()))

    def replace(self, entry: Entry, text: str) -> None:
        """The lock keeps a terminal from saving between the look and the write."""
        with _saving(entry.name), sole_writer(path := self._path(entry.name)):
            if self.entry(entry.name).version != entry.version:
                raise StaleError
            write_atomically(path, text.encode())

    def rename(self, name: str, new_name: str) -> bool:
        with _saving(name):
            return create_if_free(path := self._path(new_name), lambda: self._path(name).replace(path))

    def delete(self, name: str) -> None:
        with _saving(name):
            self._path(name).unlink(missing_ok=True)

    def read_note(self, key: str) -> str | None:
        try:
            return self._note(key).read_text("utf-8")
        except OSError:
            return None

    def write_note(self, key: str, text: str) -> None:
        with suppress(OSError, GourdianError):
            self._notes.mkdir(parents=True, exist_ok=True)
            write_atomically(self._note(key), text.encode())

    def holding(self, name: str) -> AbstractContextManager[object]:
        with self._lock_of_locks:
            return self._locks.setdefault(name, Lock())

    def _path(self, name: str) -> Path:
        file = name + _SUFFIX
        if not name.isprintable() or Path(file).name != file:
            raise MissingError(name)
        return self._folder / file

    def _note(self, key: str) -> Path:
        return self._notes / sha256(os.fsencode(f"{self._folder} {key}")).hexdigest()


def _entry(name: str, status: os.stat_result) -> Entry:
    return Entry(name, f"{status.st_mtime_ns:x}-{status.st_ino:x}", status.st_mtime)


@contextmanager
def _saving(name: str) -> Iterator[None]:
    try:
        yield
    except (MissingError, StaleError):
        raise
    except BusyFileError:
        raise StaleError from None
    except OSError as cause:
        raise SaveError(f"{name} cannot be saved: {cause.strerror}") from None
    except GourdianError as cause:
        raise SaveError(str(cause)) from None
