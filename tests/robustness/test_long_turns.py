"""Planning a turn reads no clock, so its work must be bounded under any rules."""

from gourdian.learning.library import find_judge
from gourdian_ext.search.planner import Planner
from tests.pumpkin.samples import deck_of, position

ROWS = ". . . . . 1/. . . 1 1 1/. . 1 1 1 ./. 2 2 . . ./3 2 . . . ./. 1 . . . ./. 1 1 1 . 3/. 1A 1 1 1 1"


def test_a_chain_of_cards_that_all_move_is_planned_in_bounded_work():
    rules = deck_of(20, 4, 2, 0, 0, 3, 0, 0)
    for face in rules["cards"].values():
        face |= {"ability": "move", "base": 67}
    state = position(ROWS, hand=[6, 6, 6], phase="move", played="e7", activated=["e7"], rules=rules)
    planner = Planner(find_judge(state._variant, None).network())
    assert planner.best_turn(state._timeline, 1000)
    assert 10_000 < planner.evaluations < 50_000
