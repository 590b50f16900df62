"""Playing a sampled world on, with every seat choosing by its own view and no search."""

from collections.abc import Iterator, Sequence

from gourdian.engine.guide import Plan
from gourdian.model.explainer import Step
from gourdian.model.variant import Variant
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline


def play_on(variant: Variant, world: Timeline, turn: Sequence[int], seed: int, plan: Plan) -> Iterator[Step]:
    """Make `turn` in `world`, and then each later move of the game as it is asked for, draws included."""
    seat, own_turn = world.mover, 0
    deal = derived_seed(seed)  # `seed` itself may have dealt the world's hands, and would draw alike
    for code in turn:
        own_turn += variant.ends_turn(code)
        world.push(code)
    while not world.is_over:
        draw = world.dealt_move(deal)
        for code in plan(world.view(world.mover), world.mover) if draw is None else [draw]:
            before = world.snapshot()
            world.push(code)
            yield Step(before, code, world.scores()[before.mover] - before.scores()[before.mover], own_turn)
            # `turn` may have been an answer within another seat's turn.
            own_turn += variant.ends_turn(code) and (before.mover == seat or own_turn == 0)
