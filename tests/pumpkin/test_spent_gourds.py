"""The ruling `spent_gourds`."""

import random

import pytest

import gourdian
from gourdian.games.pumpkin.table import Table
from gourdian.model import sentences, variant_of
from gourdian.model.evaluators import find_evaluator
from gourdian_cli.terminal.drawing import hints
from tests.pumpkin.samples import GOURDS, RETURNING_GOURDS, position, random_rules, thrifty_move

ROW, BOTTOMS = "1A 3 2 1H 1", {"e4": 3, "f4": "crook"}


def midgame(*moves, rules=GOURDS, **keys):
    return position(ROW, *moves, rules=rules, **{"hand": [2, 4, "ghost"], "bottoms": BOTTOMS} | keys)


def test_the_gourd_under_a_recycled_stack_leaves_and_the_rest_is_discarded():
    assert any("set it aside" in step for step in sentences(midgame(), ["play ghost f4"]))
    state = midgame("play ghost f4")
    assert (state.to_dict()["set_aside"], state.to_dict()["discard"]) == (["crook"], [2])
    assert gourdian.loads(state.dumps()).to_dict() == state.to_dict()


def test_a_stack_that_began_with_a_pumpkin_is_discarded_whole():
    table = midgame("play ghost e4").to_dict()
    assert (table["set_aside"], table["discard"]) == ([], [3])


def test_gourds_return_by_the_other_ruling_and_with_several_players():
    shared = position(
        "1X 3 2 1Y 1", "play ghost f4", rules=GOURDS, players=2, hand=[2, 4, "ghost"], bottoms=BOTTOMS
    )
    for state in (shared, midgame("play ghost f4", rules=RETURNING_GOURDS, turn=5)):
        assert (state.to_dict()["set_aside"], state.to_dict()["discard"]) == ([], [2, "crook"])


def test_a_hint_does_not_depend_on_the_turn():
    states = [midgame(turn=turn) for turn in (None, 19, 500)]
    network = find_evaluator(states[0]._variant, None).network()
    assert len({network.value_of(state._timeline) for state in states}) == 1
    # The turn is part of a state's hash, so it moves a search as much as another seed would.
    values = [gourdian.hint(state, iterations=300, threads=1).value for state in states]
    assert max(values) - min(values) < 1


def test_where_gourds_return_the_turn_is_needed_and_a_score_is_one_in_so_many_turns():
    with pytest.raises(gourdian.PositionError, match="turn = 19"):
        midgame(rules=RETURNING_GOURDS)
    state = midgame(rules=RETURNING_GOURDS, turn=0)
    assert gourdian.loads(state.dumps()).to_dict() == state.to_dict()
    drawn = " ".join(hints.draw(state, gourdian.hint(state, iterations=10)))
    assert "score in 100 turns" in drawn and "final score" not in drawn


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"set_aside": [2]}, "only gourds"),
        ({"set_aside": ["crook"] * 3}, "3 set aside"),
        ({"set_aside": ["crook"], "bottoms": {}}, "takes the place"),
        ({"set_aside": ["crook"], "rules": RETURNING_GOURDS, "turn": 5}, "only in solitaire"),
    ],
)
def test_impossible_spent_gourds_are_refused(keys, cause):
    with pytest.raises(gourdian.PositionError, match=cause):
        midgame(**keys)


def test_no_game_outlasts_or_outscores_the_counting_bounds():
    rng, spent = random.Random(0), 0
    for _ in range(25):
        rules = random_rules(rng, gourds=True, small=rng.random() < 0.5) | {"spent_gourds": "leave"}
        state, turns, scores = gourdian.new(rules=rules), [], []
        variant = variant_of(state)
        while not state.is_over:
            if state.phase == "play":
                table = Table.of(state._timeline)
                turns.append(table.turn + table.most_turns_left(variant.rules))
            scores.append(variant.highest_payoff(state._timeline))
            state.push(thrifty_move(state, rng))
        assert state.to_dict()["turn"] <= min(turns)
        assert state.scores[0] <= min(scores), state.record()
        spent += len(state.to_dict()["set_aside"])
    assert spent > 3
