"""Planning a turn reads no clock, so its work must be bounded under any rules."""

import gourdian
from gourdian.games.pumpkin.bounds.proving import ALL_PRUNING, Pruning
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.search import Planner
from tests.pumpkin.samples import deck_of, position
from tests.search.test_soundness import proven

ROWS = ". . . . . 1/. . . 1 1 1/. . 1 1 1 ./. 2 2 . . ./3 2 . . . ./. 1 . . . ./. 1 1 1 . 3/. 1A 1 1 1 1"


def moving_cards(*copies, base=10):
    rules = deck_of(*copies)
    for face in rules["cards"].values():
        face |= {"ability": "move", "base": base}
    return rules


def test_a_chain_of_cards_that_all_move_is_planned_in_bounded_work():
    rules = moving_cards(20, 4, 2, 0, 0, 3, 0, 0, base=67)
    state = position(ROWS, hand=[6, 6, 6], phase="move", played="e7", activated=["e7"], rules=rules)
    planner = Planner(find_evaluator(state._variant, None).network())
    assert planner.best_turn(state._timeline, 1000)
    assert 10_000 < planner.evaluations < 50_000


def test_the_solvers_line_may_run_through_many_turns_that_draw_nothing():
    """No 6 can be played, so every turn is a long chain from the compost pile."""
    rules = moving_cards(7, 2, 2, 0, 0, 9, 0, 0) | {"powers": {"refresh": False, "extra_discard": False}}
    state = gourdian.new(rules=rules, deal=0)
    line = proven(state, ALL_PRUNING & ~Pruning.ORDERING).turn  # unordered, it keeps its hand when that ties
    assert all(state._timeline.push(code) for code in line)
    assert len(line) > 40
    assert state.is_over or state.is_chance


def test_a_known_deal_of_long_chains_and_many_turns_is_finished_in_bounded_work():
    rules = moving_cards(20, 2, 2, 1, 0, 2, 0, 0, 4, 2) | {
        "spent_gourds": "return",
        "turn_limit": 800,
        "powers": {"refresh": 0},
    }
    solution = gourdian.solve(gourdian.new(rules=rules), deal=1, nodes=1000, memory=8)
    assert gourdian.loads(solution.record).scores[0] == solution.lower
    assert solution.nodes < 200_000
