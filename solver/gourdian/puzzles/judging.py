"""Judging an answer to a puzzle. It needs only the position, so a front end has nothing else to keep."""

from contextlib import suppress
from dataclasses import dataclass

from gourdian.engine.turns import AskedTurn, after, read_asked
from gourdian.errors import GourdianError
from gourdian.model.costs import cost_in_words
from gourdian.model.prover import ROUNDING
from gourdian.model.state import Move, State, as_moves
from gourdian.puzzles.solving import NODES, Endgame, UnsolvedError
from gourdian.review.turns import review_in_slices
from gourdian.runtime.slices import Slices, pacing


@dataclass(frozen=True)
class Judgement:
    is_right: bool  # as good as the best turn or, if that is not `exact`, too close to it to be a mistake
    cost: float
    exact: bool
    best: tuple[Move, ...]
    why: tuple[str, ...]  # how a wrong turn compares with the best, which may give the answer away
    verdict: str  # in a sentence or two that do not


def is_whole_turn(position: State, moves: AskedTurn) -> bool:
    """Whether the moves go as far as a turn can be planned: to its end, a draw, an offer or a look at a hand.
    Raises a GourdianError if they are not legal, or go further."""
    variant, view = position._variant, position._timeline
    [codes] = read_asked(variant, view, [moves])
    return after(view, codes).ends_plan(view.mover) or variant.ends_turn(codes[-1])


@pacing
def judge_in_slices(position: State, moves: AskedTurn) -> Slices[Judgement]:
    """By the solver if it can settle the position, and otherwise as a review would."""
    variant, view = position._variant, position._timeline
    if not is_whole_turn(position, moves):
        raise GourdianError("the turn is not finished, and only a whole turn can be judged")
    [codes], solved = read_asked(variant, view, [moves]), None
    with suppress(UnsolvedError):
        endgame = Endgame(variant, view, None, 2 * NODES)
        yield from endgame.solve()
        own = yield from endgame.best_after(codes)
        solved = tuple(as_moves(variant, endgame.best.codes)), endgame.best.value - own.value
    if solved and solved[1] <= ROUNDING:
        return Judgement(True, 0.0, True, tuple(as_moves(variant, codes)), (), "Right: no turn does better.")
    review = yield from review_in_slices(State(variant, after(view, codes)), seat=view.mover + 1)
    [turn] = review.turns
    if not (solved or turn.is_mistake):
        return Judgement(True, turn.cost, turn.exact, turn.best, (), "Right: no turn does clearly better.")
    (better, cost), exact = solved or (turn.best, turn.cost), bool(solved) or turn.exact
    verdict = f"Not the best. That turn costs {cost_in_words(cost, exact, variant.seats)}."
    return Judgement(False, cost, exact, better, turn.why if turn.best == better else (), verdict)
