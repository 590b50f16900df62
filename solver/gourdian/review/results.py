"""What a review returns, and the same as JSON."""

from dataclasses import dataclass
from typing import NamedTuple

from gourdian.engine.hints import result_fields, value_kind
from gourdian.model.presenter import Data
from gourdian.model.state import Move, State

LEAST_SCORE, LEAST_CHANCE = 0.5, 0.01  # a smaller estimated cost is not called a mistake


def is_mistake(cost: float, stderr: float | None, exact: bool, seats: int) -> bool:
    """Whether a cost is proven, or else stands clear of both the sampling and the evaluator's noise."""
    return cost > (0 if exact else max(LEAST_SCORE if seats == 1 else LEAST_CHANCE, 2 * (stderr or 0)))


@dataclass(frozen=True)
class JudgedTurn:
    """As much of a turn as can be planned at once: at most up to a draw, an offer or a look at a hand."""

    number: int  # of the game's turn that it belongs to, from 1
    position: State  # as the player saw it
    drawn: tuple[Move, ...]  # since the player's last decision
    luck: float  # of those draws
    played: tuple[Move, ...]
    best: tuple[Move, ...]
    value: float  # of the best turn
    cost: float
    stderr: float | None  # of a sampled cost, unless the samples were all alike
    exact: bool
    why: tuple[str, ...]  # for a mistake, how the turn played compares with the best
    index: int  # of its first move among the record's steps, from 0

    @property
    def player(self) -> int:
        return self.position.player

    @property
    def is_mistake(self) -> bool:
        return is_mistake(self.cost, self.stderr, self.exact, len(self.position.scores))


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
        return value_kind(self.end._variant)

    def worst(self, count: int) -> list[JudgedTurn]:
        return sorted((turn for turn in self.turns if turn.is_mistake), key=lambda turn: -turn.cost)[:count]


def review_fields(review: Review) -> Data:
    """Ready for JSON, where seats count from 1."""
    return {
        "game": review.end.game,
        "value_kind": review.value_kind,
        "turns": [_turn_fields(turn) for turn in review.turns],
        "totals": [
            {"seat": player + 1, "turns": turns, "mistakes": mistakes, "cost": cost, "luck": luck}
            for player, turns, mistakes, cost, luck in review.totals
        ],
        "complete": review.complete,
        "notes": list(review.notes),
        "result": result_fields(review.end),
    }


def _turn_fields(turn: JudgedTurn) -> Data:
    return {
        "turn": turn.number,
        "seat": turn.player + 1,
        "drawn": [str(move) for move in turn.drawn],
        "luck": turn.luck,
        "moves": [str(move) for move in turn.played],
        "best_moves": [str(move) for move in turn.best],
        "best_value": turn.value,
        "cost": turn.cost,
        "stderr": turn.stderr,
        "exact": turn.exact,
        "mistake": turn.is_mistake,
        "why": list(turn.why),
        "position": turn.position.dumps(),
    }
