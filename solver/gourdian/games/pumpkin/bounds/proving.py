"""Putting the exact solver together for a position."""

from collections.abc import Callable

from gourdian.games.pumpkin.pieces import HAND_SIZE
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Table
from gourdian.model.prover import Prover
from gourdian.runtime.limits import Limits
from gourdian_ext.core import Timeline
from gourdian_ext.enums.pumpkin import Pruning as Pruning
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    Chains,
    ExpectedBound,
    PerfectInformationGame,
    Solver,
    proof_table,
)
from gourdian_ext.search import ValueFunction

_MOST_CARDS_WITH_HANDS = 10  # with more, even the ladder game takes too long to solve with its draws
_MOST_CARDS_IN_ENDGAME = 16
_NODES_PER_SECOND = 1_000_000
_BYTES_PER_NODE = 200


ALL_PRUNING = ~Pruning(0)


def gourd_notes(rules: PumpkinRules) -> tuple[str, ...]:
    note = f"With gourds the game is taken to end after {rules.turn_limit} turns (turn_limit)."
    return (note,) if rules.has_gourds else ()


def make_prover(
    rules: PumpkinRules,
    position: Timeline,
    limits: Limits,
    make_network: Callable[[], ValueFunction],
    reach: int | None = None,
    pruning: Pruning = ALL_PRUNING,
) -> Prover:
    game, table = position.game, Table.of(position)
    assert isinstance(game, PumpkinGame)
    turns_left = rules.turn_limit - table.turn if rules.has_gourds else table.cards_left - (HAND_SIZE - 1)
    in_reach = reach is None or turns_left <= reach
    if rules.has_gourds or not in_reach:
        pruning &= ~Pruning.RELAXATION
    if isinstance(game, PerfectInformationGame):  # an average over draws does not limit one order of them
        pruning &= ~Pruning.HANDS

    def table_size(share: float) -> int:
        wanted = limits.likely_work(_NODES_PER_SECOND) * _BYTES_PER_NODE if in_reach else 2**16
        return int(min(limits.memory, wanted) * share)

    # The ceilings of a whole game fill some 40 MB, and those of an endgame next to nothing.
    ceilings_share = 0.5 if table.cards_left > _MOST_CARDS_IN_ENDGAME else 0.05
    proofs = proof_table(position, table_size((1 - ceilings_share) * 0.6))
    own_share = (1 - ceilings_share) / limits.threads

    def solver(thread: int) -> Solver:
        ladder = None
        if Pruning.RELAXATION in pruning:
            ceilings = Ceilings(game, limits.with_memory(ceilings_share / limits.threads).memory)
            most_cards = _MOST_CARDS_WITH_HANDS if Pruning.HANDS in pruning else 0
            chains = Chains(game, table_size(own_share * 0.1)) if Pruning.CHAINS in pruning else None
            ladder = ExpectedBound(
                ceilings, chains, table_size(own_share * 0.3), most_cards, Pruning.SCORE_CAPS in pruning
            )
        evaluator = make_network() if Pruning.ORDERING in pruning and in_reach else None
        return Solver(position, proofs, ladder, evaluator, pruning, thread)

    return Prover(
        [solver(thread) for thread in range(limits.threads if in_reach else 1)],
        position,
        turns_left,
        gourd_notes(rules),
    )
