"""What an analysis returns, and the same as JSON."""

from collections.abc import Iterable
from dataclasses import dataclass

from gourdian.model.accounts import Source
from gourdian.model.front_ends import sentences
from gourdian.model.presenter import Data
from gourdian.model.state import Move, State, View
from gourdian.model.variant import Variant


@dataclass(frozen=True)
class Part:
    """One source's part in the difference between two turns, from play-outs of both on the same deals."""

    source: Source  # a card, a fine or a power, as in a study; "rivals" is what the other seats gain
    name: str
    difference: float  # in seeds or dollars: this turn's less the other's
    stderr: float | None


@dataclass(frozen=True)
class Answer:
    """What follows one answer to an offer."""

    value: float | None  # None if the search cannot say
    scores: tuple[int, ...]  # just after the answer
    moves: tuple[Move, ...]  # how the turn then goes on
    steps: tuple[str, ...]  # those moves in words


@dataclass(frozen=True)
class Offer:
    chance: float  # that it is taken, by a rival who answers as `instant` does
    stderr: float | None  # of that chance
    worth: float  # what making it adds to the value
    accepted: Answer | None  # None if no sampled hand took it
    declined: Answer


@dataclass(frozen=True)
class Turn:
    moves: tuple[Move, ...]
    value: float
    gap: float  # how far it trails the best; below 0 only with a `caution`
    stderr: float | None  # of a sampled value; it measures the sampling, not the search's bias
    why: tuple[str, ...] = ()  # short sentences; none if there is nothing clear to say
    exact: bool = False
    places: tuple[tuple[str, ...], ...] = ()  # for each of `why`, what to mark on a picture of the table
    breakdown: tuple[Part, ...] = ()  # against the best turn, or for the best against the next; largest first
    is_close: bool = False  # to that turn, so that the choice hardly matters
    caution: str | None = None  # why a turn whose value is above the best's is not advised
    offer: Offer | None = None  # if the turn ends in one


@dataclass(frozen=True)
class Hint:
    turns: tuple[Turn, ...]  # best first, one for each first move; none if the game is over
    value: float  # of the best turn, or the result of a finished game
    value_kind: str  # "score", the final one, or "win_chance"
    engine: str  # "solver", "expectimax" or "ismcts"; "none" if the game is over
    exact: bool
    iterations: int
    seconds: float
    notes: tuple[str, ...]  # what a person should know about these values
    asked: tuple[Turn, ...] = ()  # one for each turn that was asked about, in that order
    alternatives: tuple[Turn, ...] = ()  # other sensible ways to finish the best turn, best first


def value_kind(variant: Variant) -> str:
    return "score" if variant.seats == 1 else "win_chance"


def hint_fields(position: State | View, hint: Hint) -> Data:
    """A hint for that position, ready for JSON."""

    def turn_fields(turn: Turn) -> Data:
        return {
            "moves": [str(move) for move in turn.moves],
            "value": turn.value,
            "gap": turn.gap,
            "stderr": turn.stderr,
            "exact": turn.exact,
            "steps": sentences(position, turn.moves),
            "why": list(turn.why),
            "places": [list(places) for places in turn.places],
            "breakdown": breakdown_fields(turn.breakdown),
            "close": turn.is_close,
            "caution": turn.caution,
            "offer": turn.offer and _offer_fields(turn.offer),
        }

    return {
        "turns": [turn_fields(turn) for turn in hint.turns],
        "asked": [turn_fields(turn) for turn in hint.asked],
        "alternatives": [turn_fields(turn) for turn in hint.alternatives],
        "value": hint.value,
        "value_kind": hint.value_kind,
        "engine": hint.engine,
        "exact": hint.exact,
        "iterations": hint.iterations,
        "notes": list(hint.notes),
        "result": result_fields(position),
    }


def breakdown_fields(breakdown: Iterable[Part]) -> list[Data]:
    return [
        {"source": part.source, "difference": part.difference, "stderr": part.stderr} for part in breakdown
    ]


def _offer_fields(offer: Offer) -> Data:
    def answer_fields(answer: Answer) -> Data:
        moves = [str(move) for move in answer.moves]
        return {
            "value": answer.value,
            "scores": list(answer.scores),
            "moves": moves,
            "steps": list(answer.steps),
        }

    return {
        "chance": offer.chance,
        "stderr": offer.stderr,
        "worth": offer.worth,
        "accepted": offer.accepted and answer_fields(offer.accepted),
        "declined": answer_fields(offer.declined),
    }


def result_fields(position: State | View) -> Data | None:
    """How a game ended, for JSON, where seats count from 1."""
    seats = [player + 1 for player in position.winners]
    return {"scores": list(position.scores), "winning_seats": seats} if position.is_over else None
