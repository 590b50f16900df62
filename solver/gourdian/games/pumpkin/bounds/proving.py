"""Putting the exact solver together for a position."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from gourdian.errors import require_ordered
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.prover import NODES_PER_SECOND, Prover
from gourdian.runtime.limits import Limits, Stop
from gourdian_ext.core import Timeline
from gourdian_ext.enums.pumpkin import Pruning as Pruning
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    Chains,
    PerfectInformationGame,
    Relaxation,
    Solver,
    proof_table,
)
from gourdian_ext.search import ValueFunction

ALL_PRUNING = ~Pruning(0)

_HORIZON = 10  # cards left; with more, the relaxed search takes too long to average over its draws
_MOST_CARDS_CAPPED = 10  # each set of score caps is a game of its own, to be solved anew
_TABLES_SHARE = 0.5  # of the memory
_MOST_CARDS_IN_ENDGAME = 16
_BYTES_PER_NODE = 200
_LEAST_REAL_CHANCE_SECONDS = 0.2  # its planning alone may take that long
_BYTES_PER_DECK = 4000  # with less, the real-chance bound must pass over too many nodes to be of use


class _CheckedSolver(Solver):
    def sweep(self, *args: Any, **kwargs: Any) -> tuple[float, float, list[int]]:
        lower, upper, turn = super().sweep(*args, **kwargs)
        require_ordered(*self.worst_crossing)
        require_ordered(lower, upper)
        return lower, upper, turn


def suits_real_chance(rules: PumpkinRules, table: Table, memory: int) -> bool:
    """Whether so few cards are left that the real-chance bound pays within this memory."""
    pool = Counter([*table.hands[0], *table.unseen, *table.discard])
    decks = math.prod(copies + 1 for copies in pool.values())
    return not rules.has_gourds and table.phase != Phase.OVER and decks * _BYTES_PER_DECK <= memory


def _tighten(
    rules: PumpkinRules, position: Timeline, relaxations: list[Relaxation], limits: Limits, stop: Stop | None
) -> float:
    """Give the `relaxations` the tables of the real-chance bound, and return that bound."""
    from gourdian.games.pumpkin.bounds.real_chance.run import WORK_PER_SECOND, RealChanceRun

    seconds = limits.likely_work(NODES_PER_SECOND) / NODES_PER_SECOND
    if seconds < _LEAST_REAL_CHANCE_SECONDS:
        return math.inf
    work = int(seconds * WORK_PER_SECOND / 2)  # so that it finishes on a slower machine too
    limits = replace(limits, work=work).with_memory(_TABLES_SHARE)
    run = RealChanceRun(rules, position, limits, stop, keeps_tables=True)
    if (bound := run.finish()) is None:
        return math.inf
    tables = run.tables()
    for relaxation in relaxations:
        relaxation.tables = tables
    return bound.value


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
    turns_left = table.most_turns_left(rules)
    in_reach = reach is None or turns_left <= reach
    if rules.has_gourds or not in_reach:
        pruning &= ~Pruning.RELAXATION
    # With fewer cards the relaxed search is quick enough alone. A mean does not bound draws that are known.
    has_tables = (
        Pruning.RELAXATION | Pruning.HANDS in pruning
        and table.cards_left > _HORIZON
        and suits_real_chance(rules, table, limits.memory)
        and not isinstance(game, PerfectInformationGame)
    )
    limits = limits.with_memory(1 - _TABLES_SHARE * has_tables)

    def table_size(share: float) -> int:
        wanted = limits.likely_work(NODES_PER_SECOND) * _BYTES_PER_NODE if in_reach else 2**16
        return int(min(limits.memory, wanted) * share)

    # The ceilings of a whole game fill some 40 MB, and those of an endgame next to nothing.
    ceilings_share = 0.5 if table.cards_left > _MOST_CARDS_IN_ENDGAME else 0.05
    proofs = proof_table(position, table_size((1 - ceilings_share) * 0.6))
    own_share, threads = (1 - ceilings_share) / limits.threads, range(limits.threads if in_reach else 1)
    relaxations = [
        Relaxation(
            position,
            Ceilings(game, limits.with_memory(ceilings_share / limits.threads).memory),
            table_size(own_share * 0.3),
            _HORIZON if Pruning.HANDS in pruning else 0,
            _MOST_CARDS_CAPPED if Pruning.HANDS | Pruning.SCORE_CAPS in pruning else 0,
            Chains(game, table_size(own_share * 0.1)) if Pruning.CHAINS in pruning else None,
        )
        for _ in threads
        if Pruning.RELAXATION in pruning
    ]
    is_ordered = Pruning.ORDERING in pruning and in_reach
    solvers = [
        _CheckedSolver(position, proofs, relaxation, make_network() if is_ordered else None, pruning, thread)
        for thread, relaxation in zip_longest(threads, relaxations)
    ]
    tighten = partial(_tighten, rules, position, relaxations) if has_tables else None
    return Prover(solvers, position, turns_left, tighten)
