"""`gourdian.hint`."""

from dataclasses import dataclass

from gourdian.engine.searcher import Searcher
from gourdian.errors import GourdianError, PositionError, UnknownCardsError, whole_number
from gourdian.formats.files import StrPath
from gourdian.model.state import Move, State, View, as_moves, checked_position
from gourdian.runtime.limits import DEFAULT_MEMORY, MAX_SEED, Allowance, Limits, Stop

DEFAULT_SECONDS = 2.0
DEFAULT_TOP = 5


@dataclass(frozen=True)
class Turn:
    moves: tuple[Move, ...]
    value: float
    gap: float  # how far it trails the best
    stderr: float | None  # of a sampled value; it measures the sampling, not the search's bias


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


def hint(
    position: State | View,
    *,
    time: float | None = None,
    iterations: int | None = None,
    engine: str = "auto",
    rollout: str | None = None,
    top: int = DEFAULT_TOP,
    threads: int = 1,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
    weights: StrPath | None = None,
    stop: Stop | None = None,
) -> Hint:
    """Rank the mover's best turns, using only what the mover has seen.

    The search ends after `time` seconds or `iterations`, whichever comes first (by default 2 seconds), or
    when `stop` is set. With one thread and no time limit, the same `seed` gives the same hint.
    """
    limits = Limits.checked(time, ("iterations", iterations), threads, memory, DEFAULT_SECONDS)
    top, seed = whole_number("top", top, 1, 10_000), whole_number("seed", seed, 0, MAX_SEED)
    position = checked_position(position)
    variant, view = position._variant, position._timeline.view(position.player)
    searcher = Searcher(variant, engine, rollout, weights)
    value_kind = "score" if variant.seats == 1 else "win_chance"
    if view.is_over:
        viewer = position.viewer if isinstance(position, View) else position.player
        return Hint((), view.payoffs()[viewer], value_kind, "none", True, 0, 0.0, ())
    if view.is_chance:
        raise PositionError("a card is to be drawn next, so there is nothing to decide; make the draw first")
    if isinstance(position, View) and position.viewer != position.player:
        raise GourdianError(
            f"this is seat {position.viewer + 1}'s view, but seat {position.player + 1} is to move"
        )
    if not variant.knows_own_cards(view):
        raise UnknownCardsError(f"a hint needs the hand of seat {position.player + 1}, who is to move")

    allowance = Allowance(limits)  # reading the weights is part of the time
    ranking = searcher.rank(view, allowance, top, seed, stop)
    values = [line.value if variant.seats == 1 else min(max(line.value, 0.0), 1.0) for line in ranking.lines]
    turns = tuple(
        Turn(tuple(as_moves(variant, line.codes)), value, values[0] - value, line.stderr)
        for line, value in zip(ranking.lines, values, strict=True)
    )
    forgotten = variant.forgotten_cards(view)
    notes = (f"{forgotten}, so the search samples the pile from the unseen cards.",) if forgotten else ()
    seconds = allowance.seconds_used
    return Hint(
        turns,
        values[0],
        value_kind,
        ranking.engine,
        ranking.exact,
        ranking.iterations,
        seconds,
        notes + ranking.notes,
    )
