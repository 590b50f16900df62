"""The relaxed search by itself, and the solver with the real-chance tables, against plainer searches."""

import random

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.proving import ALL_PRUNING, Pruning
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceRun
from gourdian.runtime.limits import Limits
from gourdian_ext.pumpkin_bounds import Ceilings, Relaxation, Solver, proof_table
from gourdian_ext.search import Budget
from tests.analysis.test_position_bounds import endgames
from tests.pumpkin.samples import PAIRS, deck_of, position, thrifty_move
from tests.search.made_up import made_up, solved_endings
from tests.search.test_soundness import proven

EXACT = 1e-7

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def relaxation(position, memory=2**16, **options):
    return Relaxation(position, Ceilings(position.game, 2**20), memory, **options)


def with_tables(state, megabytes=16, slack=None, **options):
    """Also the bound that the tables give by themselves."""
    limits = Limits(None, None, 1, megabytes)
    run = RealChanceRun(state._variant.rules, state._timeline, limits, None, slack, keeps_tables=True)
    bound, search = run.finish().value, relaxation(state._timeline, **options)
    search.tables = run.tables()
    return search, bound


def check_tables(crows, rng):
    """Returns whether the search with no bounds finished, so that there was a comparison."""
    _, state = made_up(crows, rng, rng.choice([5, 6, 7]), movers=0.03)
    for _ in range(rng.randrange(3)):
        if not state.is_over:
            state.push(thrifty_move(state, rng))
    if state.is_over or not (plain := proven(state, Pruning.TABLE, nodes=40_000)).exact:
        return False
    for megabytes, slack in [(16, None), (rng.choice([0.03, 0.1, 0.3]), None), (16, rng.randint(-1, 4))]:
        search, bound = with_tables(state, megabytes, slack, most_cards_capped=rng.choice([0, 15]))
        assert plain.lower - EXACT <= min(search.upper_bound(Budget()), bound), state.dumps()
        solver = Solver(state._timeline, proof_table(state._timeline, 2**18), search, None, ALL_PRUNING, 0)
        assert solver.sweep([], Budget())[:2] == pytest.approx((plain.lower, plain.lower)), state.dumps()
    return True


@each_pair
def test_it_is_never_under_plain_expectimax_wherever_it_stops(crows):
    for state, truth in solved_endings(crows):
        for horizon, memory, nodes in [(0, 2**12, None), (9, 2**16, None), (9, 1, None), (9, 2**12, 3)]:
            search = relaxation(state._timeline, memory, horizon=horizon, most_cards_capped=horizon)
            assert search.upper_bound(Budget(work=nodes)) >= truth - EXACT, state.dumps()


@each_pair
def test_the_tables_change_no_value_at_any_slack_or_memory(crows):
    rng, compared = random.Random(f"tables {crows}"), 0
    while compared < 3:
        compared += check_tables(crows, rng)


def test_a_tables_value_has_already_paid_for_the_discard():
    """The hand is stuck unless both of its cards go."""
    rules = deck_of(7, 7, 10, 5, 4, 4, 2, 1) | {"powers": {"refresh": False, "scarecrow": False}}
    patch = ". . 6 . / . 6G 3 . / . . 3A 3 / 3 6 6 ."
    state = position(patch, crows=PAIRS[0], hand=[3, 4, 8], discard=[7, 7], scores=[9], rules=rules)
    search, _ = with_tables(state, horizon=10)
    assert search.upper_bound(Budget()) >= proven(state, Pruning.TABLE).lower - EXACT


def test_the_tables_stand_in_for_the_search():
    state = endgames(10)[2]
    whole = relaxation(state._timeline, 2**22, horizon=10).upper_bound(Budget())
    assert whole <= with_tables(state)[0].upper_bound(Budget()) < whole + 0.05
    assert relaxation(state._timeline).upper_bound(Budget()) > whole + 0.2


def test_the_nodes_of_a_known_deal_limit_its_ceilings_too():
    solution = gourdian.solve(gourdian.new(rules={"powers": {"refresh": 9}}), deal=0, nodes=50_000)
    assert solution.upper > 190  # the ceiling, which takes forty times as many unless it is stored
    assert solution.nodes < 100_000
