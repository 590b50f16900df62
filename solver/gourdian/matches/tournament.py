"""`gourdian.tournament`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from gourdian.errors import GourdianError, counted
from gourdian.formats.files import StrPath
from gourdian.games.catalogue import RulesSource
from gourdian.matches.agents import Entrant
from gourdian.matches.defaults import DEFAULT_DEALS, DEFAULT_TIMEOUT
from gourdian.matches.game_result import GameResult
from gourdian.matches.ratings import elo_ratings
from gourdian.matches.results import RunResult, result_of
from gourdian.matches.runner import play_deals
from gourdian.matches.setup import Setup, agent_specs, deal_numbers
from gourdian.matches.starts import Start, variants_and_start
from gourdian.matches.tally import Deal
from gourdian.model.statistics import Numbers
from gourdian.runtime.limits import Stop

MAX_AGENTS = 100


@dataclass(frozen=True)
class Rating:
    """The ratings' mean is 0, and `low` to `high` is a 95% interval."""

    name: str
    elo: float
    low: float
    high: float
    agent: int  # its place among the agents as they were given, from 0
    forfeits: int


@dataclass(frozen=True)
class Forfeit:
    name: str
    agent: int
    deal: int
    seat: int  # from 1
    reason: str
    position: str  # the whole state at which it failed, as a position file


@dataclass(frozen=True, eq=False)
class TournamentResult(RunResult):
    ratings: tuple[Rating, ...]  # best first
    cross_table: tuple[tuple[float | None, ...], ...]  # in that order: the row's share against the column
    forfeits: tuple[Forfeit, ...]


def tournament(
    agents: Sequence[Entrant],
    *,
    game: str | None = None,
    crows: str | Sequence[str] | None = None,
    start: Start | None = None,
    players: int | None = None,
    deals: int = DEFAULT_DEALS,
    first_deal: int = 0,
    rules: RulesSource = None,
    seed: int = 0,
    luck: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
    stop: Stop | None = None,
) -> TournamentResult:
    """Rate any number of agents on the same deals.

    Every table of `players` agents, by default two, plays every deal in every rotation of its seats. With
    `crows` each agent plays every deal alone, and the higher score wins. A bot that crashes, overruns its
    `timeout` or moves illegally forfeits that game. A run that is resumed may name more agents than its file
    has, and plays only their games. The other arguments are as for `match`.
    """
    numbers, specs = deal_numbers(first_deal, deals), agent_specs(agents)
    if not 2 <= len(specs) <= MAX_AGENTS:
        raise GourdianError(f"a tournament needs from 2 to {MAX_AGENTS} agents, not {len(specs)}")
    usual = 2 if crows is None else None
    variants, position = variants_and_start(game, rules, crows, usual if players is None else players, start)
    seats = variants[0].seats
    if players not in (None, seats):
        raise GourdianError(f"the position has {counted(seats, 'seat')}; leave out --players")
    if len(specs) < seats:
        raise GourdianError(
            f"{counted(len(specs), 'agent')} cannot fill {seats} seats; an agent may be named twice"
        )
    setup = Setup.checked(
        "tournament", specs, variants, start=position, seed=seed, luck=luck, timeout=timeout
    )
    run = play_deals(
        setup, numbers, jobs=jobs, scheduler=scheduler, out=out, resume=resume, progress=progress, stop=stop
    )
    forfeits, points = tuple(_forfeits(setup, run.deals)), _points(setup, run.deals)
    ratings = [
        Rating(setup.names[agent], elo, low, high, agent, sum(lost.agent == agent for lost in forfeits))
        for agent, (elo, low, high) in enumerate(np.transpose(elo_ratings(points)).tolist())
    ]
    ratings.sort(key=lambda rating: -round(rating.elo, 6))  # equals stay in the order given
    return TournamentResult(
        **vars(result_of(run)),
        ratings=tuple(ratings),
        cross_table=_cross_table(points.sum(axis=0), [rating.agent for rating in ratings]),
        forfeits=forfeits,
    )


def _forfeits(setup: Setup, deals: Sequence[Deal]) -> Iterator[Forfeit]:
    for game in (game for games in deals for game in games):
        if game.fault is not None:
            player, reason, position = game.fault
            agent = game.fixture.seating[player]
            yield Forfeit(setup.names[agent], agent, game.fixture.deal, player + 1, reason, position)


def _points(setup: Setup, deals: Sequence[Deal]) -> Numbers:
    """By deal, what each agent won from each other. In solitaire a variant's games count as one table."""
    points = np.zeros((len(deals), len(setup.agents), len(setup.agents)))
    at_a_table = len(setup.agents) if setup.seats == 1 else 1
    for row, games in enumerate(deals):
        for first in range(0, len(games), at_a_table):
            finishes = [
                (game, seat) for game in games[first : first + at_a_table] for seat in range(setup.seats)
            ]
            for (game, seat), (other_game, other) in permutations(finishes, 2):
                if game is other_game and game.fault and game.fault.player not in (seat, other):
                    continue  # a third agent's forfeit says nothing about these two
                own, theirs = _standing(game, seat), _standing(other_game, other)
                pair = game.fixture.seating[seat], other_game.fixture.seating[other]
                points[row, *pair] += (own > theirs) + (own == theirs) / 2
    return points


def _standing(game: GameResult, seat: int) -> tuple[float, ...]:
    """Winners come first, then the others by their scores, and last whoever forfeited."""
    if game.fault is not None and game.fault.player == seat:
        return ()
    return game.payoffs[seat], game.scores[seat]


def _cross_table(points: Numbers, order: Sequence[int]) -> tuple[tuple[float | None, ...], ...]:
    games = points + points.T
    return tuple(
        tuple(float(points[a, b] / games[a, b]) if games[a, b] else None for b in order) for a in order
    )
