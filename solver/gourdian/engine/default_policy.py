"""The default policy: it finishes turns that a search has not explored, and breaks its ties."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline
from gourdian_ext.search import Evaluator, Planner, Policy, Rollout, TieBreak, Trader, ValueFunction

INSTANT_MARGIN = 1.5  # how far the planner looks beyond its first choice, in the value function's units

TurnFinisher = Callable[[Timeline, int], list[int]]  # given a position and a seat, the rest of its turn


def with_tie_break(network: ValueFunction) -> ValueFunction:
    """For choosing moves. In solitaire the value already is the score."""
    return TieBreak(network) if network.game.seats > 1 else network


class DefaultPolicy(NamedTuple):
    variant: Variant
    make_evaluator: Callable[[], Evaluator]
    finish_turn: TurnFinisher
    sensible_turn: TurnFinisher  # the same, unless that plays at random
    play_out_turn: TurnFinisher  # as `finish_turn`, but quicker where play-outs are long
    trader: Trader | None = None  # without one, the trees try offers themselves

    @classmethod
    def learned(cls, variant: Variant, make_network: Callable[[], ValueFunction]) -> Self:
        values = with_tie_break(make_network())
        planner = Planner(values)

        def plan(position: Timeline, seat: int, margin: float = INSTANT_MARGIN) -> list[int]:
            return planner.best_turn(position, margin)

        play_out = plan if variant.seats > 1 else partial(plan, margin=0)
        return cls(variant, make_network, plan, plan, play_out, Trader(values, values))

    @classmethod
    def rolling_out(cls, variant: Variant, policy: Policy, seed: int) -> Self:
        finish, sensible = (partial(one.finish_turn, seed=seed) for one in (policy, variant.simple_policy()))
        return cls(variant, partial(Rollout, policy), finish, sensible, finish)
