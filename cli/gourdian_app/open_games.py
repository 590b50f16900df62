"""The games in a store, as sessions that save every change."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count

from gourdian.formats import MAX_TEXT_BYTES
from gourdian.games import read_record
from gourdian.model import Record, is_fitted
from gourdian.session import SaveError, Seating, Session, is_as_saved
from gourdian_app import links
from gourdian_app.games.interface import HighestScore
from gourdian_app.games.registry import INTERFACES
from gourdian_app.store import Entry, MissingError, Store

# These begin the names of games that are not stored. No file's name can have a slash.
PUZZLE = "puzzle/"  # then a packed position
HIGHEST = "highest/"  # then the pieces of a highest score

_KEPT_OPEN = 32
_SAYS_WHO_PLAYS = re.compile(r"^\W*(played_by|viewer)\b", re.MULTILINE | re.IGNORECASE)


def is_game(text: str) -> bool:
    """Whether it looks like a record that a session saved. One with a fault in it still does."""
    return _SAYS_WHO_PLAYS.search(text) is not None


def stem_of(name: str) -> str:
    """Without the number that is added when a name is taken."""
    return re.sub(r"-\d+$", "", name)


@cache
def highest_scores() -> dict[str, tuple[HighestScore, Record]]:
    """By name. Each record has all its draws, so the number of its deal is never used."""
    return {
        HIGHEST + "-".join(one.pieces): (one, Seating(deal=0).apply(read_record(one.record, "a game", None)))
        for interface in INTERFACES.values()
        for one in interface.highest_scores()
    }


class OpenGame:
    """A record that was edited by hand is never written over: the game goes on under a new name."""

    def __init__(self, games: "OpenGames", entry: Entry, text: str) -> None:
        self._games, self.entry, self.text = games, entry, text
        record = read_record(text, entry.name, None)
        self._is_edited = not is_as_saved(text, record)
        # A session makes the draws that are due. They are saved with the next move.
        record = Session(Seating().apply(record)).record
        self._last_saved = record.dumps()
        self._notice = ""
        self._was_fitted = is_fitted(record.variant)
        self.session = Session(record, save=self._save)

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def is_puzzle(self) -> bool:
        return self.name.startswith(PUZZLE)

    @property
    def is_stored(self) -> bool:
        return not self.name.startswith((PUZZLE, HIGHEST))

    def take_notice(self) -> str:
        """What the person has yet to be told about where the game is saved."""
        notice, self._notice = self._notice, ""
        return notice

    def take_up_new_fit(self) -> None:
        if not self._was_fitted and is_fitted(self.session.record.variant):
            self._was_fitted = True
            self.session.load_engines()

    def _save(self, record: Record) -> None:
        text, store, name = record.dumps(), self._games.store, self.name
        if text == self._last_saved:
            return
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise SaveError(f"the record would be over the limit of {MAX_TEXT_BYTES:,} bytes")
        if self._is_edited:
            name = self._games.add_text(text, name)
            self._games.note_successor(self.name, name)
            self._notice = f"{self.name} was edited by hand, so it is left alone. The game goes on as {name}."
        else:
            store.replace(self.entry, text)
        self.entry, self.text, self._last_saved, self._is_edited = store.entry(name), text, text, False


class OpenGames:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._open: dict[str, OpenGame] = {}  # the last used last; each step on it is atomic

    def current(self, name: str) -> tuple[Entry, str]:
        """With its text. The entry is read first, so it is never newer than the text."""
        if name.startswith(PUZZLE):
            return Entry(name, "puzzle", 0), links.unpacked(name.removeprefix(PUZZLE)).dumps()
        if name.startswith(HIGHEST) and name in highest_scores():
            return Entry(name, "highest", 0), highest_scores()[name][1].dumps()
        return self.store.entry(name), self.text(name)

    def text(self, name: str) -> str:
        """A text that is not a game is missing, so that a page can reach no other file."""
        text = self.store.read(name)
        if not is_game(text):
            raise MissingError(name)
        return text

    @contextmanager
    def opened(self, name: str) -> Iterator[OpenGame]:
        """The game as it is stored now, whoever saved it last."""
        with self.store.holding(name):
            (entry, text), game = self.current(name), self._open.pop(name, None)
            if game is None or (game.name, game.text) != (name, text):
                game = OpenGame(self, entry, text)
            else:
                game.entry = entry
                game.take_up_new_fit()
            try:
                yield game
            finally:
                self._open[game.name] = game
                for oldest in list(self._open)[:-_KEPT_OPEN]:
                    self._open.pop(oldest, None)

    def add(self, record: Record, name: str = "") -> str:
        """Returns its name: the one wanted if that is free, or else the same with the next free number."""
        dealt = Session(record).record  # with the draws that nobody is asked for
        return self.add_text(dealt.dumps(), name or f"{record.variant.game}-1")

    def add_text(self, text: str, wanted: str) -> str:
        if self.store.create(wanted, text):
            return wanted
        taken = {entry.name for entry in self.store.entries()}
        names = (f"{stem_of(wanted)}-{number}" for number in count(2))
        return next(name for name in names if name not in taken and self.store.create(name, text))

    def note_successor(self, name: str, new_name: str) -> None:
        """For other windows that have the game open under its old name."""
        self.store.write_note(f"successor {name}", json.dumps(self.store.entry(new_name)[:2]))

    def successor(self, name: str) -> list[str]:
        """The name that the game last went on under, with its version then; empty if it never did."""
        successor: list[str] = json.loads(self.store.read_note(f"successor {name}") or "[]")
        return successor
