"""What a final score is worth, found by letting the engine play in the same seat under the same rules."""

from bisect import bisect_left
from dataclasses import dataclass
from statistics import median

from gourdian.engine.agents import agent_at_level
from gourdian.errors import GourdianError, counted
from gourdian.model.record import HUMAN, Record
from gourdian.model.state import FIRST_TRAINING_DEAL, State
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian.runtime.slices import Slices, pacing, running_seconds

_LEVEL = "medium"  # the strongest that plays whole games in a moment
_FEWEST_GAMES = 10  # to rank a score among


@dataclass(frozen=True)
class SeatWorth:
    player: int
    score: int
    same_deal: int | None  # the engine's score in this seat with the same deal, if there is one
    scores: tuple[int, ...]  # its scores in this seat with other deals, lowest first

    @property
    def below(self) -> int:
        return bisect_left(self.scores, self.score)

    @property
    def level(self) -> int:
        return self.scores.count(self.score)

    @property
    def median(self) -> float | None:
        return median(self.scores) if self.scores else None

    def sentences(self, is_only_person: bool) -> list[str]:
        whose = "Your" if is_only_person else f"Seat {self.player + 1}'s"
        told = []
        if self.same_deal is not None:
            place = "your place" if is_only_person else f"seat {self.player + 1}"
            told.append(f"In {place}, on the same deal, the engine scores {self.same_deal}.")
        if len(self.scores) >= _FEWEST_GAMES:
            ties = f", and equal to {self.level:,}" * bool(self.level)
            told.append(
                f"On {len(self.scores):,} other deals the engine scores from {self.scores[0]} to "
                f"{self.scores[-1]}, with a median of {self.median:g}. {whose} {self.score} is above "
                f"{self.below:,} of those scores{ties}."
            )
        return told


@dataclass(frozen=True)
class Worth:
    seats: tuple[SeatWorth, ...]  # one for each person
    notes: tuple[str, ...]

    @property
    def games(self) -> int:
        return len(self.seats[0].scores)

    def sentences(self) -> list[str]:
        told = [sentence for seat in self.seats for sentence in seat.sentences(len(self.seats) == 1)]
        if self.games < _FEWEST_GAMES:
            told.append(
                f"The engine played {counted(self.games, 'other deal')}, too few to rank a score among."
            )
        return [*told, *self.notes]


@pacing
def score_worth(
    record: Record, *, games: int = 100, time: float = 2.0, stop: Stop | None = None
) -> Slices[Worth]:
    """For a session's finished game. The engine plays from the record's start: its deal first, and then
    others, until there are `games` of those, `time` seconds have passed, or `stop` is set."""
    if not record.now.is_over:
        raise GourdianError("the game is not over, so it has no final score yet")
    table = _EngineTable(record, stop)
    same_deal = None if record.deal is None or record.was_set_right else (yield from table.play(record.deal))
    results, deadline = list[list[int]](), running_seconds() + time
    while len(results) < games and running_seconds() < deadline:
        if (scores := (yield from table.play(derived_seed(len(results)) % FIRST_TRAINING_DEAL))) is None:
            break
        results.append(scores)
    seats = tuple(
        SeatWorth(
            player,
            record.now.scores()[player],
            None if same_deal is None else same_deal[player],
            tuple(sorted(scores[player] for scores in results)),
        )
        for player in table.people
    )
    return Worth(seats, table.notes)


class _EngineTable:
    """Plays from a record's start. The medium level stands in for people, and for the slow hard level."""

    def __init__(self, record: Record, stop: Stop | None) -> None:
        self._record, self._stop = record, stop
        played_by = record.played_by or (HUMAN,) * record.variant.seats
        self.people = record.people or tuple(range(record.variant.seats))
        self._levels = [_LEVEL if who in (HUMAN, "hard") else who for who in played_by]
        self._agents = {level: agent_at_level(level, record.variant) for level in set(self._levels)}

    @property
    def notes(self) -> tuple[str, ...]:
        others = {level for player, level in enumerate(self._levels) if player not in self.people}
        against = f", against {' and '.join(sorted(others))} engines" * bool(others)
        how = f"It played at the {_LEVEL} level, with no search{against}."
        return (how, *self._agents[_LEVEL].notes, *self._record.variant.notes)

    def play(self, deal: int) -> Slices[list[int] | None]:
        """The final scores, or None if it was stopped."""
        start = self._record.start
        game = start.sample(self.people[0], deal) if start.has_unknown_cards else start.snapshot()
        for agent in self._agents.values():
            agent.start_game(deal)
        while not game.is_over:
            if is_set(self._stop):
                return None
            draw, view = game.dealt_move(deal), State(self._record.variant, game).view(game.mover)
            for code in self._agents[self._levels[game.mover]].moves(view, None) if draw is None else [draw]:
                game.push(code)
            yield
        return game.scores()
