"""The worker's copy of what the browser stores. The application needs it at once, and the storage is slow.

An item's key is "games/NAME" for a record, "notes/KEY" for a note, or "files/PATH" for one of the library's
own files: the saved cards and their fits. Its contents are the bytes that the same file has on a disk.
"""

import hashlib
import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from gourdian_app.store import MemoryStore, Saved


class Change(TypedDict):
    key: str
    replaces: str | None  # the version that was stored, if one was
    version: str | None  # None if the item has been deleted
    savedAt: float
    contents: bytes


class Mirror:
    def __init__(self, folder: Path) -> None:
        self.store = MemoryStore()
        self._folder = folder
        self._stored: dict[str, str] = {}

    def compare(self, stored: Mapping[str, str]) -> list[str]:
        """Given the version of each stored item, forget all else, and list the items that need a `load`."""
        self._stored, held = dict(stored), self._versions()
        for key in held.keys() - stored.keys():
            self._forget(key)
        return [key for key, version in stored.items() if held.get(key) != version]

    def load(self, key: str, version: str, saved_at: float, contents: bytes) -> None:
        match key.split("/", 1):
            case "games", name:
                self.store.games[name] = Saved(contents.decode(), version, saved_at)
            case "notes", name:
                self.store.notes[name] = contents.decode()
            case "files", name:
                path = self._folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)  # a new inode tells it from the old file within one tick
                path.write_bytes(contents)

    def changes(self) -> list[Change]:
        """Since the last call of this or of `compare`. `compare` takes back any that were not stored."""
        before, self._stored = self._stored, self._versions()
        if before == self._stored:
            return []
        keys = [key for key in before | self._stored if before.get(key) != self._stored.get(key)]
        return [self._change(key, before.get(key), self._stored.get(key)) for key in keys]

    def _versions(self) -> dict[str, str]:
        versions = {f"games/{name}": saved.version for name, saved in self.store.games.items()}
        versions |= {f"notes/{name}": _note_version(text) for name, text in self.store.notes.items()}
        for path in self._folder.rglob("*"):
            if path.is_file():
                status = path.stat()
                key = f"files/{path.relative_to(self._folder).as_posix()}"
                versions[key] = _file_version(path, status.st_ino, status.st_mtime_ns)
        return versions

    def _change(self, key: str, replaces: str | None, version: str | None) -> Change:
        saved_at, contents = time.time(), b""
        match key.split("/", 1) if version else None:
            case "games", name:
                saved_at, contents = self.store.games[name].saved_at, self.store.games[name].text.encode()
            case "notes", name:
                contents = self.store.notes[name].encode()
            case "files", name:
                contents = (self._folder / name).read_bytes()
        return Change(key=key, replaces=replaces, version=version, savedAt=saved_at, contents=contents)

    def _forget(self, key: str) -> None:
        match key.split("/", 1):
            case "games", name:
                del self.store.games[name]
            case "notes", name:
                del self.store.notes[name]
            case "files", name:
                (self._folder / name).unlink()


@lru_cache(maxsize=4096)
def _note_version(text: str) -> str:
    return _digest(text.encode())


@lru_cache(maxsize=256)
def _file_version(path: Path, _inode: int, _modified: int) -> str:
    return _digest(path.read_bytes())


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]
