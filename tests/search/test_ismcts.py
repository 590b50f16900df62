import pytest

import gourdian
from tests.pumpkin.samples import PAIRS, deck_of, position
from tests.search.endgames import endgames


@pytest.mark.parametrize("crows", PAIRS, ids="-".join)
def test_it_finds_a_best_turn_in_small_endgames(crows):
    search, solved = endgames(crows, rules_name="small-deck", poor=False)
    choices = [(state, table) for state, table in solved if not state.is_chance and state.legal_moves()[1:]]
    assert choices
    for state, table in choices[-3:]:
        hint = gourdian.hint(state, engine="ismcts", iterations=20_000, memory=16)
        assert search.value_after(table, hint.turns[0].moves) == pytest.approx(search.value(table)), state


def test_it_takes_a_certain_win():
    state = position("7 3 1X 1Y 1", players=2, hand=[2, 4, 8], scores=[20, 27])
    best = gourdian.hint(state, engine="ismcts", iterations=2000).turns[0]
    assert (str(best.moves[0]), best.value) == ("play 8 d4", pytest.approx(1))


def test_every_iteration_samples_a_new_world():
    """The other seat wins at once if it holds the 8, and else loses: one world would give 0 or 1."""
    rules = deck_of(7, 2, 2, 1, 1, 1, 6, 1, 1) | {"spent_gourds": "return", "turn_limit": 10}
    keys = {
        "players": 2,
        "hand": [7, 7, 7],
        "scores": [27, 20],
        "turn": 8,
        "phase": "discard",
        "played": "e4",
    }
    state = position("7 1 1X 1Y 1 1 1 1", bottoms={"d4": 3}, rules=rules, **keys)
    for seed in range(3):
        assert 0.25 < gourdian.hint(state, engine="ismcts", iterations=2000, seed=seed).value < 0.75


def test_seeds_already_banked_do_not_drown_exploration():
    def hint_with(score):
        state = position("2 3 1A/1H 2 1", hand=[2, 3, 4], scores=[score])
        return gourdian.hint(state, engine="ismcts", iterations=1500, top=20)

    modest, huge = hint_with(100), hint_with(100_000)
    assert huge.value - 100_000 == pytest.approx(modest.value - 100, abs=6)
    assert len(huge.turns) == len(modest.turns) > 1
