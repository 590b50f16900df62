"""Putting the exact solver together for a position."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gourdian.games.pumpkin.pieces import HAND_SIZE
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.prover import Prover
from gourdian.runtime.limits import Limits, Stop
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

ALL_PRUNING = ~Pruning(0)
NODES_PER_SECOND = 1_000_000

_MOST_CARDS_WITH_HANDS = 10  # with more, even the count relaxation takes too long to solve with its draws
_MOST_CARDS_IN_ENDGAME = 16
_BYTES_PER_NODE = 200
_LEAST_REAL_CHANCE_SECONDS = 0.2  # its planning alone may take that long
_BYTES_PER_DECK = 4000  # with less, the real-chance bound must pass over too many nodes to be of use


def gourd_notes(rules: PumpkinRules) -> tuple[str, ...]:
    return () if rules.turn_limit_note is None else (rules.turn_limit_note,)


def allows_perfect_information(rules: PumpkinRules, table: Table) -> bool:
    """That bound starts from between two turns."""
    return not rules.has_gourds and table.phase in (Phase.PLAY, Phase.DRAW, Phase.DEAL)


def suits_real_chance(rules: PumpkinRules, table: Table, memory: int) -> bool:
    """Whether so few cards are left that the real-chance bound pays within this memory."""
    pool = Counter([*table.hands[0], *table.unseen, *table.discard])
    decks = math.prod(copies + 1 for copies in pool.values())
    return not rules.has_gourds and table.phase != Phase.OVER and decks * _BYTES_PER_DECK <= memory


def _real_chance_bound(rules: PumpkinRules, position: Timeline, limits: Limits, stop: Stop | None) -> float:
    from gourdian.games.pumpkin.bounds.real_chance.run import WORK_PER_SECOND, RealChanceRun

    seconds = limits.likely_work(NODES_PER_SECOND) / NODES_PER_SECOND
    if seconds < _LEAST_REAL_CHANCE_SECONDS:
        return math.inf
    work = int(seconds * WORK_PER_SECOND / 2)  # so that it finishes on a slower machine too
    bound = RealChanceRun(rules, position, replace(limits, work=work), stop).finish()
    return math.inf if bound is None else bound.value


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
    if isinstance(game, PerfectInformationGame):  # an average over draws does not bound one order of them
        pruning &= ~Pruning.HANDS

    def table_size(share: float) -> int:
        wanted = limits.likely_work(NODES_PER_SECOND) * _BYTES_PER_NODE if in_reach else 2**16
        return int(min(limits.memory, wanted) * share)

    # The ceilings of a whole game fill some 40 MB, and those of an endgame next to nothing.
    ceilings_share = 0.5 if table.cards_left > _MOST_CARDS_IN_ENDGAME else 0.05
    proofs = proof_table(position, table_size((1 - ceilings_share) * 0.6))
    own_share = (1 - ceilings_share) / limits.threads

    def solver(thread: int) -> Solver:
        relaxation = None
        if Pruning.RELAXATION in pruning:
            ceilings = Ceilings(game, limits.with_memory(ceilings_share / limits.threads).memory)
            most_cards = _MOST_CARDS_WITH_HANDS if Pruning.HANDS in pruning else 0
            chains = Chains(game, table_size(own_share * 0.1)) if Pruning.CHAINS in pruning else None
            relaxation = ExpectedBound(
                ceilings, chains, table_size(own_share * 0.3), most_cards, Pruning.SCORE_CAPS in pruning
            )
        evaluator = make_network() if Pruning.ORDERING in pruning and in_reach else None
        return Solver(position, proofs, relaxation, evaluator, pruning, thread)

    # With fewer cards the solver finds the same relaxation's values by itself, and with its score caps.
    relaxes = Pruning.RELAXATION | Pruning.HANDS in pruning and table.cards_left > _MOST_CARDS_WITH_HANDS
    relaxes &= suits_real_chance(rules, table, limits.memory)
    return Prover(
        [solver(thread) for thread in range(limits.threads if in_reach else 1)],
        position,
        turns_left,
        gourd_notes(rules),
        partial(_real_chance_bound, rules, position) if relaxes else None,
    )
