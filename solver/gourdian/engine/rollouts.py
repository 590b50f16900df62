"""Playing a determinization on, with every seat choosing by its own view and no search."""

from collections.abc import Iterator, Sequence

from gourdian.engine.default_policy import TurnFinisher
from gourdian.model.explainer import Step
from gourdian.model.variant import Variant
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline


def play_on(
    variant: Variant, sampled: Timeline, turn: Sequence[int], seed: int, plan: TurnFinisher
) -> Iterator[Step]:
    """Make `turn` in `sampled`, and then each later move of the game as it is asked for, draws included."""
    seat, own_turn = sampled.mover, 0
    deal = derived_seed(seed)  # `seed` itself may have dealt its hands, and would draw alike
    for code in turn:
        own_turn += variant.ends_turn(code)
        sampled.push(code)
    while not sampled.is_over:
        draw = sampled.dealt_move(deal)
        for code in plan(sampled.view(sampled.mover), sampled.mover) if draw is None else [draw]:
            before = sampled.snapshot()
            sampled.push(code)
            yield Step(before, code, sampled.scores()[before.mover] - before.scores()[before.mover], own_turn)
            # `turn` may have been an answer within another seat's turn.
            own_turn += variant.ends_turn(code) and (before.mover == seat or own_turn == 0)
