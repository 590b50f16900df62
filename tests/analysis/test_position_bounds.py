"""`gourdian.bounds` from a position, and the real-chance bound in `solve`."""

import json
import random
from pathlib import Path

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.penalised_beam import best_luck_adjusted_score
from gourdian.model.evaluators import find_evaluator
from gourdian.runtime.limits import Limits
from gourdian_ext.search import Planner
from tests.pumpkin.samples import PAIRS, deck_of, thrifty_move
from tests.search.made_up import solved_endings

ENDGAMES = Path(__file__).parents[1] / "pumpkin" / "cases" / "endgames.jsonl"


def endgames(cards):
    cases = map(json.loads, ENDGAMES.read_text().splitlines())
    return [gourdian.loads(case["position"]) for case in cases if case["cards_left"] == cards]


def bounds(position, **options):
    [pair] = gourdian.bounds(position, **{"iterations": 10, "memory": 32} | options).results
    return pair


@pytest.mark.parametrize("crows", PAIRS[1:3], ids="-".join)
def test_a_small_ending_is_settled_at_once_in_any_phase(crows):
    for state, truth in solved_endings(crows):
        pair = bounds(state, time=1000)
        assert (pair.interval.low, pair.interval.high) == pytest.approx((truth, truth)), state.dumps()
        assert pair.statement.startswith("It is proven")


def test_the_bounds_of_a_position_go_with_its_score():
    state, rng = gourdian.new(rules=deck_of(8, 4, 4, 3, 1, 1, 1, 1), deal=1), random.Random(1)
    for _ in range(5):
        state.push(thrifty_move(state, rng))
        pair = bounds(state, deals=1, memory=1)
        line = gourdian.solve(state, deal=0, nodes=500, memory=4)
        assert state.scores[0] < max(line.lower, *pair.scores) <= pair.ceiling


def test_a_finished_game_is_worth_its_score():
    state, rng = gourdian.new(), random.Random(0)
    while not state.is_over:
        state.push(thrifty_move(state, rng))
    pair = bounds(state, deep=True)
    assert pair.interval.low == pair.interval.high == pair.ceiling == state.scores[0]


def test_what_cannot_be_bounded_is_refused():
    with pytest.raises(gourdian.PositionError, match="only solitaire"):
        bounds(gourdian.new(players=2))
    with pytest.raises(gourdian.GourdianError, match="its own crows"):
        bounds(gourdian.new(), crows="greedy,shy")


def test_the_file_of_one_position_serves_no_other(tmp_path):
    [(first, _), (second, _), *_], out = solved_endings(PAIRS[1]), tmp_path / "run.jsonl"
    bounds(first, deals=1, out=out)
    with pytest.raises(gourdian.GourdianError, match="from position"):
        bounds(second, deals=1, out=out, resume=True)


def test_solve_takes_the_real_chance_bound_of_a_long_ending():
    state = endgames(16)[0]
    deep = bounds(state, deep=True, time=0.001, memory=256)
    prover = state._variant.prover(state._timeline, limits := Limits(None, 10**8), lambda: None)
    prover.relax(limits, None)
    assert prover.proven.upper == deep.interval.high < deep.ceiling - 1


def test_the_estimate_is_near_the_true_value_of_an_endgame():
    for state in endgames(8)[:3]:
        truth = gourdian.solve(state, nodes=10**7, memory=32)
        planner = Planner(find_evaluator(state._variant, None).network())
        scores = [best_luck_adjusted_score(state._timeline, deal, planner, 10, None) for deal in range(20)]
        assert truth.exact
        assert sum(scores) / len(scores) == pytest.approx(truth.lower, abs=1)
