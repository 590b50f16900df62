"""`solve` over all orders of the deck, and the games that ship."""

import random
from itertools import permutations

import pytest

import gourdian
from gourdian.games.pumpkin.bounds import best_games
from gourdian.games.pumpkin.bounds.known_draws import best_games as store
from gourdian.games.pumpkin.table import Table
from gourdian_ext.pumpkin_bounds import in_free_order, with_known_draws
from tests.analysis.test_sketches import best_score
from tests.pumpkin.oracle import Oracle
from tests.pumpkin.samples import PAIRS, deck_of
from tests.search.made_up import ending_at_the_floor, ending_with_geometry

SMALL = deck_of(7, 3, 3, 1, 1, 1, 1, 1)

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def score_by_oracle(crows, rules, moves):
    oracle = Oracle(crows, rules=rules)
    table = oracle.read(gourdian.new(crows=crows, rules=rules).dumps())
    for move in moves:
        table = oracle.options(table)[str(move)]
    assert table.phase == "over"
    return table.scores[0]


@each_pair
def test_no_order_of_the_deck_beats_free_order(crows):
    rng, compared = random.Random(f"free order {crows}"), 0
    while compared < 6:
        state = rng.choice([ending_at_the_floor, ending_with_geometry])(crows, rng)[1]
        view = state._timeline.view(0)
        if (free := best_score(state, in_free_order(view), 20_000)) is not None:
            compared += 1
            for order in sorted(set(permutations(Table.of(view).unseen)))[:4]:
                dealt = best_score(state, with_known_draws(view, None, list(order)), 20_000)
                assert dealt is None or dealt <= free, state.dumps()


@each_pair
def test_the_best_game_of_a_small_deck_is_legal_and_no_deal_beats_it(crows):
    opening = gourdian.new(crows=crows, rules=SMALL)
    best = gourdian.solve(opening, best_deal=True, nodes=2 * 10**6, memory=16)
    assert (best.objective, best.exact) == ("best_deal", True)
    assert score_by_oracle(crows, SMALL, best.moves) == best.lower
    dealt = gourdian.solve(opening, deal=1, nodes=1, memory=16)
    assert dealt.lower <= dealt.upper <= best.upper


def test_a_stored_result_is_used_again_unless_it_is_damaged():
    opening = gourdian.new(rules=SMALL)
    first, again = (gourdian.solve(opening, best_deal=True, nodes=10**6, memory=16) for _ in range(2))
    assert (again.nodes, again.record) == (0, first.record)
    path = store._path(opening._variant)
    path.write_text(first.record.replace(f"upper = {first.upper:g}", "upper = 5"))
    redone = gourdian.solve(opening, best_deal=True, nodes=10**6, memory=16)
    assert redone.upper == first.upper
    assert "it is damaged" in redone.notes[0]


def test_with_gourds_the_ends_stay_apart_and_a_note_says_why():
    best = gourdian.solve(gourdian.new(rules=deck_of(7, 3, 3, 1, 0, 0, 1, 1, 1)), best_deal=True, nodes=5000)
    assert gourdian.loads(best.record).scores[0] == best.lower < best.upper
    assert "do not cover gourds" in best.notes[-1]


def test_it_starts_only_from_the_opening():
    with pytest.raises(gourdian.PositionError, match="from the opening"):
        gourdian.solve(gourdian.new(deal=1), best_deal=True)


@pytest.mark.parametrize("game", best_games(), ids=lambda game: "-".join(game.crows))
def test_the_shipped_game_is_legal_and_its_bound_is_the_ceiling_everywhere(game):
    crows = game.crows
    assert score_by_oracle(crows, {}, game.moves) == game.score
    opening = gourdian.new(crows=crows)
    best = gourdian.solve(opening, best_deal=True)
    assert (best.lower, best.upper, best.nodes) == (game.score, game.upper, 0)
    for start in (opening, gourdian.loads(gourdian.new(crows=crows, deal=7).record())):
        assert gourdian.solve(start, deal=7, nodes=1).upper == game.upper
    assert opening._variant.highest_payoff(gourdian.new(crows=crows, deal=7)._timeline) == game.upper
