"""No level of sketch refutes a score that a search of every real game reaches."""

import os
import random
from collections import Counter
from itertools import count

import pytest

import gourdian
from gourdian.games.pumpkin.bounds import best_games
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import after, relaxation_for
from gourdian.games.pumpkin.bounds.proving import Pruning, make_prover
from gourdian.runtime.limits import Limits
from gourdian_ext.enums.pumpkin import Sketching
from gourdian_ext.pumpkin_bounds import (
    Dealer,
    DepthFirstSearch,
    KnownDealer,
    SketchSearch,
    in_free_order,
    with_known_draws,
)
from gourdian_ext.search import Budget
from tests.pumpkin.samples import PAIRS
from tests.search.made_up import ending_at_the_floor, ending_with_geometry, made_up

MAKERS = [ending_with_geometry, ending_with_geometry, ending_at_the_floor, lambda *args: made_up(*args, 5)]
ENDINGS = int(os.environ.get("GOURDIAN_TEST_ENDINGS", "16"))  # raise it after any change to a proof

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def best_score(state, start, nodes):
    """By the solver with no relaxation, if it finishes."""
    limits = Limits(None, nodes, megabytes=8)
    prover = make_prover(state._variant.rules, start, limits, None, pruning=Pruning.TABLE | Pruning.BOUNDS)
    prover.solve(limits, None)
    return round(prover.proven.lower, 6) if prover.proven.exact else None


def compare(state, deal, nodes=30_000):
    """The first level that refutes one more than the best score; or "open"; or None if that is not found."""
    view = state._timeline.view(0)
    start = in_free_order(view) if deal is None else with_known_draws(view, deal, [])
    if (best := best_score(state, start, nodes)) is None:
        return None
    best, (relaxation, ceilings, memory) = int(best), relaxation_for(start, 2**21)
    sketches = SketchSearch(start, Dealer(ceilings) if deal is None else KnownDealer(relaxation), memory)
    refuting = []
    for target in (best + 3, best + 1, best, best - 2):  # what one target stores must serve the next
        refuting.append([level for level in Sketching if sketches.refutes(start, target, level, Budget())])
    assert refuting[2:] == [[], []], (deal, state.dumps())
    too_high, within_reach = (
        DepthFirstSearch(start, sketches, True, best + more, None, 2**22) for more in (1, 0)
    )
    assert (too_high.find(Budget()), too_high.refutes) == (None, True), (deal, state.dumps())
    for work in count(20, 20):  # it must lose nothing by a pause
        if (moves := within_reach.find(Budget(work=work))) or within_reach.finished:
            break
    for move in moves:
        start.push(move)
    assert (start.is_over, start.scores(), within_reach.refutes) == (True, [best], False), (
        deal,
        state.dumps(),
    )
    return refuting[1][0].name if refuting[1] else "open"


@each_pair
@pytest.mark.parametrize("deal", [None, 1], ids=["free order", "known deal"])
def test_no_level_refutes_the_best_score_of_an_ending(crows, deal):
    rng, found = random.Random(f"sketches {crows} {deal}"), Counter()
    for _ in range(ENDINGS):
        found[compare(rng.choice(MAKERS)(crows, rng)[1], deal)] += 1
    assert found.total() - found[None] >= ENDINGS // 3


@pytest.mark.parametrize(
    ("crows", "level"), [(("hungry", "shy"), Sketching.LINKS), (("aggressive", "hungry"), Sketching.GHOSTS)]
)
def test_where_only_links_or_ghosts_decide_they_refute_no_turn_of_the_best_game(crows, level):
    """Random endings seldom need these levels. Here they are tight, so an error of one would show."""
    [best] = [game for game in best_games() if game.crows == crows]
    game = gourdian.new(crows=crows)
    start = in_free_order(game._timeline)
    _, ceilings, memory = relaxation_for(start, 2**28, has_hands=False)
    sketches = SketchSearch(start, Dealer(ceilings), memory)
    refuted = [sketches.refutes(start, best.score + 1, asked, Budget()) for asked in (level - 1, level)]
    assert refuted == [False, True]
    for move in best.moves:
        if game.phase == "play":
            assert not sketches.refutes(in_free_order(game._timeline), best.score, Sketching.GHOSTS, Budget())
        game.push(move)


def test_a_fine_does_not_clear_a_debt():
    """With nothing to spend, a scarecrow bought on credit would send Hungry away for no seeds at all. On
    this deal that leaves 185 open, and a real game scores 184."""
    start = after(with_known_draws(gourdian.new()._variant.opening(), 6, []), [])
    relaxation, _, memory = relaxation_for(start, 2**28)
    sketches = SketchSearch(start, KnownDealer(relaxation), memory)
    assert sketches.refutes(start, 185, Sketching.GHOSTS, Budget())
