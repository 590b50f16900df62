"""What an analysis returns, and the same as JSON."""

from dataclasses import dataclass

from gourdian.model.front_ends import sentences
from gourdian.model.presenter import Data
from gourdian.model.state import Move, State, View
from gourdian.model.variant import Variant


@dataclass(frozen=True)
class Turn:
    moves: tuple[Move, ...]
    value: float
    gap: float  # how far it trails the best
    stderr: float | None  # of a sampled value; it measures the sampling, not the search's bias
    why: tuple[str, ...] = ()  # short sentences, from the search and from play-outs
    exact: bool = False


@dataclass(frozen=True)
class Hint:
    turns: tuple[Turn, ...]  # best first, one for each first move; none if the game is over
    value: float  # of the best turn, or the result of a finished game
    value_kind: str  # "score", the final one, or "win_chance"
    engine: str  # "solver", "expectimax", "paired_rollouts" or "ismcts"; "none" if the game is over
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


def result_fields(position: State | View) -> Data | None:
    """How a game ended, for JSON, where seats count from 1."""
    seats = [player + 1 for player in position.winners]
    return {"scores": list(position.scores), "winning_seats": seats} if position.is_over else None
