"""Playing a determinization on, with every seat choosing by its own view and no search."""

from collections.abc import Iterator, Sequence
from operator import sub

from gourdian.engine.default_policy import TurnFinisher
from gourdian.model.explainer import Step
from gourdian.model.variant import Variant
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline


def play_on(
    variant: Variant, view: Timeline, turn: Sequence[int], seed: int, plan: TurnFinisher
) -> Iterator[Step]:
    """The moves of `turn`, and then each later move of the game as it is asked for, draws included."""
    seat, own_turn, codes = view.mover, 0, turn
    game, scores = view.sample(seat, seed), view.scores()
    deal = derived_seed(seed)  # `seed` itself has dealt the hands, and would draw alike
    while True:
        for code in codes:
            before, earlier = game.snapshot(), scores
            game.push(code)
            scores = game.scores()
            yield Step(before, code, list(map(sub, scores, earlier)), own_turn)
            # `turn` may have been an answer within another seat's turn.
            own_turn += (own_turn == 0 or before.mover == seat) and variant.ends_turn(code)
        if game.is_over:
            return
        draw = game.dealt_move(deal)
        codes = plan(game.view(game.mover), game.mover) if draw is None else [draw]
