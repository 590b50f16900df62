"""The games of a run so far, and those that are still needed."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gourdian.matches.game_result import Fixture, GameResult
from gourdian.matches.setup import Setup

Deal = list[GameResult]
"""Every game of one deal, in the order of its fixtures."""


class Tally:
    def __init__(self, setup: Setup, deals: range, settles: Callable[[Deal], bool] | None) -> None:
        self._setup, self._deals, self._settles = setup, deals, settles
        self._games: dict[Fixture, GameResult] = {}
        self._awaited: dict[Fixture, list[Fixture]] = {}  # each fixture in play, with its group
        self._leading = 0  # how many deals, counting from the first, have all their games
        self._is_settled = False

    def __len__(self) -> int:
        return len(self._games)

    @property
    def is_finished(self) -> bool:
        return self._is_settled or self._leading == len(self._deals)

    def add(self, game: GameResult) -> None:
        """It ignores a game that this run does not ask for, which a resumed file may hold."""
        if game.fixture.deal in self._deals and self._setup.has(game.fixture):
            self._games.setdefault(game.fixture, game.without_moves())
        while not self.is_finished and (deal := self._whole(self._deals[self._leading])):
            self._leading += 1
            self._is_settled = self._settles is not None and self._settles(deal)

    def missing(self) -> Iterator[Fixture]:
        """One fixture for each distinct game that is still needed."""
        for deal in self._deals:
            for alike in self._setup.distinct_games(deal):
                if needed := [fixture for fixture in alike if fixture not in self._games]:
                    self._awaited[needed[0]] = alike
                    yield needed[0]

    def copies_of(self, game: GameResult) -> list[GameResult]:
        """The game, once for each fixture of its group that has no result yet. All but the group's first
        result are marked as copies."""
        alike = self._awaited.pop(game.fixture)
        earlier = (self._games[fixture] for fixture in alike if fixture in self._games)
        original = next((one.copy_of or one.fixture for one in earlier), game.fixture)
        return [
            replace(game, fixture=fixture, copy_of=None if fixture == original else original)
            for fixture in alike
            if fixture not in self._games
        ]

    def whole_deals(self) -> list[Deal]:
        begun = sorted({fixture.deal for fixture in self._games})
        numbers = self._deals[: self._leading] if self._is_settled else begun
        return [deal for number in numbers if (deal := self._whole(number))]

    def advice_on_reading(self) -> str:
        return f", or see what it holds with --deals {self._leading}" if self._leading else ""

    def _whole(self, deal: int) -> Deal | None:
        if all(fixture in self._games for fixture in self._setup.fixtures(deal)):
            return [self._games[fixture] for fixture in self._setup.fixtures(deal)]
        return None
