"""What a review returns, and the same as JSON."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from gourdian.engine.hints import Part, breakdown_fields, result_fields, value_kind
from gourdian.model.presenter import Data
from gourdian.model.state import Move, State, as_moves

LEAST_SCORE, LEAST_CHANCE = 0.5, 0.01  # a smaller estimated cost is not called a mistake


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
    stderr: float | None  # of an estimated cost, from both the sampling and the search's shortness
    exact: bool
    why: tuple[str, ...]  # for a mistake, how the turn played compares with the best
    index: int  # of its first move among the record's steps, from 0
    value_stderr: float | None = None  # the same, of an estimated value
    kind: str | None = None  # of mistake, such as "a free discard not used"
    places: tuple[tuple[str, ...], ...] = ()  # for each of `why`, what to mark on a picture of the table
    breakdown: tuple[Part, ...] = ()  # of a mistake, against the best turn

    @property
    def player(self) -> int:
        return self.position.player

    @property
    def is_mistake(self) -> bool:
        """Whether the cost is proven, or else stands clear of its error."""
        least = LEAST_SCORE if len(self.position.scores) == 1 else LEAST_CHANCE
        return self.cost > (0 if self.exact else max(least, 2 * (self.stderr or 0)))


class Totals(NamedTuple):
    player: int
    turns: int
    mistakes: int
    cost: float
    luck: float

    @property
    def cost_a_turn(self) -> float:
        return self.cost / max(self.turns, 1)


class MistakeKind(NamedTuple):
    """One player's mistakes of one kind."""

    player: int
    kind: str
    turns: tuple[JudgedTurn, ...]  # the worst first
    cost: float  # of them all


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

    def kinds(self) -> list[MistakeKind]:
        """The costliest first."""
        groups = defaultdict[tuple[int, str], list[JudgedTurn]](list)
        for turn in self.worst(len(self.turns)):
            groups[turn.player, turn.kind or ""].append(turn)
        kinds = [MistakeKind(*key, tuple(turns), sum(t.cost for t in turns)) for key, turns in groups.items()]
        return sorted(kinds, key=lambda kind: -kind.cost)


def review_fields(review: Review) -> Data:
    """Ready for JSON, where seats count from 1."""
    return {
        "game": review.end.game,
        "value_kind": review.value_kind,
        "turns": [_turn_fields(turn) for turn in review.turns],
        "totals": [
            {
                "seat": totals.player + 1,
                "turns": totals.turns,
                "mistakes": totals.mistakes,
                "cost": totals.cost,
                "cost_a_turn": totals.cost_a_turn,
                "luck": totals.luck,
            }
            for totals in review.totals
        ],
        "kinds": [
            {"seat": player + 1, "kind": kind, "turns": [turn.number for turn in turns], "cost": cost}
            for player, kind, turns, cost in review.kinds()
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
        "best_value_stderr": turn.value_stderr,
        "cost": turn.cost,
        "stderr": turn.stderr,
        "exact": turn.exact,
        "mistake": turn.is_mistake,
        "kind": turn.kind,
        "why": list(turn.why),
        "places": [list(places) for places in turn.places],
        "breakdown": breakdown_fields(turn.breakdown),
        "position": turn.position.dumps(),
    }


def turn_from_fields(fields: Data, position: State) -> JudgedTurn:
    """The reverse of `_turn_fields`, but for the turn's index."""
    variant, names = position._variant, position._variant.explainer(position._timeline).sources

    def moves(key: str) -> tuple[Move, ...]:
        return tuple(as_moves(variant, map(variant.read_move, fields[key])))

    return JudgedTurn(
        number=fields["turn"],
        position=position,
        drawn=moves("drawn"),
        luck=fields["luck"],
        played=moves("moves"),
        best=moves("best_moves"),
        value=fields["best_value"],
        cost=fields["cost"],
        stderr=fields["stderr"],
        exact=fields["exact"],
        why=tuple(fields["why"]),
        index=0,
        value_stderr=fields["best_value_stderr"],
        kind=fields["kind"],
        places=tuple(map(tuple, fields["places"])),
        breakdown=tuple(Part(name=names[part["source"]], **part) for part in fields["breakdown"]),
    )
