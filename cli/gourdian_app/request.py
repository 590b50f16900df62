"""What an action is given, and what it may return."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gourdian import Engine
from gourdian.formats import Section
from gourdian.games import GAMES
from gourdian.model import Variant
from gourdian.runtime import Slices, Stop
from gourdian_app.open_games import OpenGame, OpenGames
from gourdian_app.store import StaleError

MAX_REQUEST_BYTES = 32_000
MAX_SEATS = max(max(game.seat_counts) for game in GAMES.values())


Answer = dict[str, Any]
"""Ready for JSON, as is an update on the way to it."""


@dataclass(frozen=True)
class Request:
    values: Mapping[str, Any]
    keys: Section  # the same values, with getters that check them
    games: OpenGames
    engine: Engine
    threads: int | None  # for a fit
    stop: Stop | None

    @property
    def name(self) -> str:
        """Of the game that it is about."""
        return self.keys.text("name", "")

    def optional_integer(self, key: str, low: int, high: int) -> int | None:
        return self.keys.integer(key, low, high) if key in self.keys else None

    def variant(self) -> Variant:
        with self.game() as game:
            return game.session.record.variant

    @contextmanager
    def game(self) -> Iterator[OpenGame]:
        with self.games.opened(self.name) as game:
            yield game

    @contextmanager
    def game_as_seen(self) -> Iterator[OpenGame]:
        """The game, if it is still as the page shows it: a move meant for one table is made on no other."""
        with self.game() as game:
            if self.keys.text("revision") != game.entry.version:
                raise StaleError
            yield game


@dataclass(frozen=True)
class Action:
    """One with a `queue` is long work, and its function is a generator. Hosts may bound each queue."""

    run: Callable[[Request], Answer | Slices[Answer]]
    queue: str | None = None
    max_bytes: int = MAX_REQUEST_BYTES
