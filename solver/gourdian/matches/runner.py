"""The one runner: it plays a setup's games here, in processes or on a cluster, and keeps their file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from gourdian.errors import AgentError, GourdianError
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Played
from gourdian.matches.game_result import Fixture, GameResult
from gourdian.matches.match_file import game_fields, open_match_file
from gourdian.matches.referee import Referee
from gourdian.matches.setup import Setup
from gourdian.model.evaluators import Library
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.runtime.dispatch import checked_jobs, run_tasks
from gourdian.runtime.limits import Stop, checked_stop, is_set

Deal = list[GameResult]
"""Every game of one deal, in the order of its fixtures."""


@dataclass(frozen=True)
class Run:
    deals: list[Deal]  # in order; a deal with a game missing is left out
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]


def play_deals(
    setup: Setup,
    deals: range,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
    stop: Stop | None = None,
    settles: Callable[[Deal], bool] | None = None,
) -> Run:
    """The games come without their moves, which are in the file `out`.

    `settles` is shown each deal in order, whatever order they end in, and no deal counts after it says yes.
    """
    started, jobs, stop = monotonic(), checked_jobs(jobs, scheduler), checked_stop(stop)
    if resume and out is None:
        raise GourdianError("to resume, name the file of the games (--out)")
    library, tally = Library(), _Tally(setup, deals, settles)
    portable = setup.portable() if jobs > 1 or scheduler is not None else None
    with ExitStack() as stack:
        # This finds the weights, and any faulty agent, before a file is touched.
        referee = stack.enter_context(closing(Referee(setup, library)))
        notes = referee.notes
        if deals[-1] >= FIRST_TRAINING_DEAL:
            notes += (
                f"Deals from {FIRST_TRAINING_DEAL:,} up are for training and tuning, not for reporting.",
            )
        if (played := _what_plays(referee, stop)) is None:
            return Run([], True, monotonic() - started, notes)

        log = None
        if out is not None:
            log = stack.enter_context(closing(open_match_file(out, setup, referee.variants, played, resume)))
            for game in log.earlier:
                tally.add(game)
            if not tally.is_finished:
                log.require_unchanged(tally.advice_on_reading())
            elif log.changed is not None:
                notes += (f"These games are from {out}, and cannot be added to, because {log.changed}.",)

        make_referee: Callable[[], Referee] = lambda: referee  # noqa: E731
        if portable is not None:
            referee.close()
            make_referee = partial(Referee, portable, library, {} if scheduler is None else played)
        report = progress or (lambda done, total: None)
        report(len(tally), len(deals) * setup.games_per_deal)
        results = stack.enter_context(
            closing(run_tasks(make_referee, tally.missing(), jobs, scheduler, stop))
        )
        while not tally.is_finished and (result := next(results, None)) is not None:
            for game in tally.copies_of(result):
                if log is not None:
                    log.add(game_fields(setup, game))
                tally.add(replace(game, moves=""))
            report(len(tally), len(deals) * setup.games_per_deal)
    return Run(tally.whole_deals(), not tally.is_finished, monotonic() - started, notes)


def _what_plays(referee: Referee, stop: Stop | None) -> Played | None:
    """None if it was stopped while a bot was loading."""
    try:
        return referee.played(stop)
    except AgentError:
        if is_set(stop):
            return None
        raise


class _Tally:
    """The games so far."""

    def __init__(self, setup: Setup, deals: range, settles: Callable[[Deal], bool] | None) -> None:
        self._setup, self._deals, self._settles = setup, deals, settles
        self._games: dict[Fixture, GameResult] = {}
        self._awaited: dict[Fixture, list[Fixture]] = {}
        self._unbroken = 0  # how many deals from the first are all whole
        self._is_settled = False

    def __len__(self) -> int:
        return len(self._games)

    @property
    def is_finished(self) -> bool:
        return self._is_settled or self._unbroken == len(self._deals)

    def add(self, game: GameResult) -> None:
        if game.fixture.deal in self._deals:
            self._games.setdefault(game.fixture, game)
        while not self.is_finished and (deal := self._whole(self._deals[self._unbroken])):
            self._unbroken += 1
            self._is_settled = self._settles is not None and self._settles(deal)

    def missing(self) -> Iterator[Fixture]:
        """One fixture for each distinct game that is still needed."""
        for deal in self._deals:
            for alike in self._setup.distinct_games(deal):
                if needed := [fixture for fixture in alike if fixture not in self._games]:
                    self._awaited[needed[0]] = needed
                    yield needed[0]

    def copies_of(self, game: GameResult) -> list[GameResult]:
        """The result of a `missing` fixture, for every fixture that it stands for."""
        return [replace(game, fixture=fixture) for fixture in self._awaited.pop(game.fixture)]

    def whole_deals(self) -> list[Deal]:
        begun = sorted({fixture.deal for fixture in self._games})
        numbers = self._deals[: self._unbroken] if self._is_settled else begun
        return [deal for number in numbers if (deal := self._whole(number))]

    def advice_on_reading(self) -> str:
        return f", or see what it holds with --deals {self._unbroken}" if self._unbroken else ""

    def _whole(self, deal: int) -> Deal | None:
        if all(fixture in self._games for fixture in self._setup.fixtures(deal)):
            return [self._games[fixture] for fixture in self._setup.fixtures(deal)]
        return None
