"""A record, turn by turn: what was played, what was best, and what the cards did."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gourdian.errors import GourdianError, PositionError, whole_number
from gourdian.model.record import Record, Step
from gourdian.model.state import Move, State, as_moves
from gourdian.review.appraisal import Appraiser
from gourdian.runtime.limits import MAX_SEED, Limits, Stop

DEFAULT_SECONDS = 0.5  # for each turn
DEFAULT_SAMPLES = 64
MAX_SAMPLES = 1_000_000
LEAST_SEEDS, LEAST_CHANCE = 0.5, 0.01  # a smaller estimated cost is not called a mistake


@dataclass(frozen=True)
class JudgedTurn:
    """As much of a turn as can be planned at once: it ends at a draw, an offer or a look at a hand."""

    number: int  # of the game's turn that it belongs to, from 1
    position: State  # as the player saw it
    drawn: tuple[Move, ...]  # since the player's last decision
    luck: float  # of those draws
    played: tuple[Move, ...]
    best: tuple[Move, ...]
    value: float  # of the best turn
    cost: float
    stderr: float | None
    exact: bool

    @property
    def player(self) -> int:
        return self.position.player

    @property
    def is_mistake(self) -> bool:
        """Whether the cost is proven, or else stands clear of both the sampling and the evaluator's noise."""
        least = LEAST_SEEDS if len(self.position.scores) == 1 else LEAST_CHANCE
        return self.cost > (0 if self.exact else max(least, 2 * (self.stderr or 0)))


class Totals(NamedTuple):
    player: int
    turns: int
    mistakes: int
    cost: float
    luck: float


@dataclass(frozen=True)
class Review:
    end: State
    turns: tuple[JudgedTurn, ...]
    totals: tuple[Totals, ...]
    complete: bool  # false if it was stopped
    notes: tuple[str, ...]

    @property
    def value_kind(self) -> str:
        return "score" if len(self.end.scores) == 1 else "win_chance"

    def worst(self, count: int) -> list[JudgedTurn]:
        return sorted((turn for turn in self.turns if turn.is_mistake), key=lambda turn: -turn.cost)[:count]


def review(
    record: Record,
    *,
    seat: int | None,
    limits: Limits,
    samples: int,
    seed: int,
    progress: Callable[[int], object],
    stop: Stop,
) -> Review:
    """`seat` counts from 1; without it, every player whose cards the record has. `limits` are for each turn.
    `progress` is told how many more of the record's moves have been dealt with."""
    variant, players = record.variant, _players(record, seat)
    samples, seed = whole_number("samples", samples, 2, MAX_SAMPLES), whole_number("seed", seed, 0, MAX_SEED)
    if all(step.before.is_chance for step in record.steps):
        raise PositionError("it has no turns to review; give a record, such as `gourdian play` saves")
    appraiser = Appraiser(variant, limits, samples, seed, stop)
    draws: dict[int, dict[int, float]] = {player: {} for player in players}  # luck, by the step's index
    luck = dict.fromkeys(players, 0.0)
    turns, number, notes = list[JudgedTurn](), 1, appraiser.notes
    for index, steps, finished in _runs(record):
        player, codes = steps[0].before.mover, [step.code for step in steps]
        view = steps[0].before.view(player)
        if player in players and view.is_chance:
            draws[player][index] = appraiser.luck(view, codes[0])
            luck[player] += draws[player][index]
        elif player in players and not finished:
            notes += ("The record ends in the middle of a turn, which is not judged.",)
        elif player in players:
            verdict = appraiser.verdict(view, codes)
            if stop.is_set():
                break
            since, draws[player] = draws[player], {}
            turns.append(
                JudgedTurn(
                    number=number,
                    position=State(variant, view),
                    drawn=tuple(as_moves(variant, (record.steps[at].code for at in since))),
                    luck=sum(since.values(), 0.0),
                    played=tuple(as_moves(variant, codes)),
                    best=tuple(as_moves(variant, verdict.best)),
                    value=verdict.value,
                    cost=verdict.cost,
                    stderr=verdict.stderr,
                    exact=verdict.exact,
                )
            )
        number += variant.ends_turn(codes[-1])
        progress(len(steps))
    totals = tuple(_totals(player, turns, luck[player]) for player in players)
    return Review(record.state(), tuple(turns), totals, not stop.is_set(), notes)


def _players(record: Record, seat: int | None) -> list[int]:
    variant = record.variant
    known = [
        player
        for player in range(variant.seats)
        if record.viewer in (None, player) and variant.knows_hand(record.start, player)
    ]
    if seat is None:
        return known
    if whole_number("seat", seat, 1, variant.seats) - 1 not in known:
        raise GourdianError(f"the record does not have the cards of seat {seat}, so it cannot be judged")
    return [seat - 1]


def _runs(record: Record) -> Iterator[tuple[int, list[Step], bool]]:
    """Each draw, and each stretch that a player could plan at once: its index, and whether it is whole."""
    first = 0
    for index, step in enumerate(record.steps):
        after = record.steps[index + 1].before if index + 1 < len(record.steps) else record.now
        goes_on = after.mover == step.before.mover and not (after.is_chance or after.is_over)
        if step.before.is_chance or not goes_on or record.variant.engine.shows_cards(step.code):
            yield first, record.steps[first : index + 1], True
            first = index + 1
    if first < len(record.steps):
        yield first, record.steps[first:], False


def _totals(player: int, turns: Sequence[JudgedTurn], luck: float) -> Totals:
    own = [turn for turn in turns if turn.player == player]
    mistakes, cost = sum(turn.is_mistake for turn in own), sum((turn.cost for turn in own), 0.0)
    return Totals(player, len({turn.number for turn in own}), mistakes, cost, luck)
