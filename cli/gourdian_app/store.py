"""Where a host keeps games. Saved cards and fits are the library's own files, and are not in a store."""

import secrets
from contextlib import AbstractContextManager, nullcontext
from time import time
from typing import NamedTuple, Protocol

from gourdian import GourdianError
from gourdian.errors import shown


class MissingError(GourdianError):
    """There is no such game."""

    def __init__(self, name: str) -> None:
        super().__init__(f"there is no game called {shown(name)}")


class StaleError(GourdianError):
    """The request was meant for a table that the game has since left."""

    def __init__(self, message: str = "the game has gone on in another window, and is shown as it is now"):
        super().__init__(message)


class Entry(NamedTuple):
    name: str
    version: str  # changes with every save, and tells nothing of the cards
    saved_at: float


class Store(Protocol):
    """Records by name, as text. A write that fails raises `SaveError`, and an unknown name `MissingError`."""

    def entries(self) -> list[Entry]:
        """The last saved first. It reads no text, and may list texts that are not games."""

    def entry(self, name: str) -> Entry: ...

    def read(self, name: str) -> str: ...

    def create(self, name: str, text: str) -> bool:
        """False if the name is taken."""

    def replace(self, entry: Entry, text: str) -> None:
        """Raises `StaleError` unless the game is still at the entry's version."""

    def rename(self, name: str, new_name: str) -> bool:
        """False if the new name is taken."""

    def delete(self, name: str) -> None: ...

    def read_note(self, key: str) -> str | None: ...

    def write_note(self, key: str, text: str) -> None:
        """A note is a convenience that can be made again, so a store may drop it."""

    def holding(self, name: str) -> AbstractContextManager[object]:
        """Keeps other threads from one game. It is never held from one slice to the next."""


class Saved(NamedTuple):
    text: str
    version: str
    saved_at: float


class MemoryStore:
    """A store for one thread, which lasts as long as the program."""

    def __init__(self) -> None:
        self.games: dict[str, Saved] = {}
        self.notes: dict[str, str] = {}

    def entries(self) -> list[Entry]:
        return sorted(map(self.entry, self.games), key=lambda entry: -entry.saved_at)

    def entry(self, name: str) -> Entry:
        saved = self._saved(name)
        return Entry(name, saved.version, saved.saved_at)

    def read(self, name: str) -> str:
        return self._saved(name).text

    def create(self, name: str, text: str) -> bool:
        if name in self.games:
            return False
        self._write(name, text)
        return True

    def replace(self, entry: Entry, text: str) -> None:
        if self._saved(entry.name).version != entry.version:
            raise StaleError
        self._write(entry.name, text)

    def rename(self, name: str, new_name: str) -> bool:
        if new_name in self.games:
            return False
        self.games[new_name] = self._saved(name)
        del self.games[name]
        return True

    def delete(self, name: str) -> None:
        self.games.pop(name, None)

    def read_note(self, key: str) -> str | None:
        return self.notes.get(key)

    def write_note(self, key: str, text: str) -> None:
        self.notes[key] = text

    def holding(self, name: str) -> AbstractContextManager[object]:
        return nullcontext()

    def _saved(self, name: str) -> Saved:
        if name not in self.games:
            raise MissingError(name)
        return self.games[name]

    def _write(self, name: str, text: str) -> None:
        self.games[name] = Saved(text, secrets.token_hex(8), time())
