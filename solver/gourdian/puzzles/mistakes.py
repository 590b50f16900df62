"""Puzzles from the mistakes that a review has found."""

from contextlib import suppress

from gourdian.engine.engine import Engine
from gourdian.model.prover import ROUNDING
from gourdian.puzzles.results import Puzzle, theme_of
from gourdian.puzzles.solving import Endgame, UnsolvedError
from gourdian.review.results import JudgedTurn
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices

_ITERATIONS, _MEGABYTES = 1000, 32  # for the search that estimates a gap


def puzzle_of_mistake(turn: JudgedTurn, stop: Stop | None = None) -> Slices[Puzzle | None]:
    """It is solved if it can be, and None if that shows the turn to have been right after all. Otherwise it
    has the review's best turn and value."""
    position, variant = turn.position, turn.position._variant
    with suppress(UnsolvedError):
        endgame = Endgame(variant, position._timeline, stop)
        yield from endgame.solve()
        played = yield from endgame.best_after([move._code for move in turn.played])
        if endgame.is_best(played):
            return None
        return (yield from endgame.puzzle(played.codes, (yield from endgame.runner_up(played))))
    with Engine(memory=_MEGABYTES) as engine:
        hint = yield from engine.analyse_in_slices(
            position, iterations=_ITERATIONS, explain=False, updates=False, stop=stop
        )
    gaps = [other.gap for other in (*hint.turns, *hint.alternatives) if other.gap > ROUNDING]
    theme = theme_of(turn.best, turn.played)
    return Puzzle(position, turn.best, turn.value, min([turn.cost, *gaps]), False, theme, turn.played)
