"""What OpenSpiel's own programs expect of any game."""

import copy
import json
import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import gourdian
from gourdian import openspiel

PRIVATE = pyspiel.PrivateInfoType
OWN_RULES = {
    "pumpkin": {"cards": {"7": {"copies": 5, "name": "A, (b)=c"}}},
    "farmageddon": {"starting_money": 3},
}
COPIES = {"pickle": lambda thing: pickle.loads(pickle.dumps(thing)), "deepcopy": copy.deepcopy}


@pytest.fixture(params=[False, True], ids=["listed", "fixed"])
def fixed_actions(request):
    return request.param


@pytest.fixture
def from_state(fixed_actions):
    return partial(openspiel.from_state, fixed_actions=fixed_actions)


def observed(state, player, public, private):
    wanted = pyspiel.IIGObservationType(public_info=public, perfect_recall=False, private_info=private)
    return make_observation(state.get_game(), wanted).string_from(state, player)


@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
def test_a_copied_game_plays_by_its_rules_after_their_file_has_gone(copied, fixed_actions, tmp_path):
    Path(path := tmp_path / "mine.toml").write_text("[cards.7]\nbase = 15\n")
    parameters = {"crows": "greedy-shy", "rules": str(path), "fixed_actions": fixed_actions}
    game = pyspiel.load_game("gourdian_pumpkin", parameters)
    path.unlink()
    twin = copied(game)
    assert (str(twin), str(twin.new_initial_state())) == (str(game), str(game.new_initial_state()))
    assert "base = 15" in str(twin.new_initial_state())


@pytest.mark.parametrize("game", OWN_RULES)
def test_custom_rules_outlast_serialising_and_copying(game, from_state, fixed_actions):
    state = from_state(gourdian.new(game, players=2, deal=1, rules=OWN_RULES[game]))
    state.apply_action(state.legal_actions()[0])
    opening = gourdian.new(game, players=2, rules=OWN_RULES[game]).dumps()
    _, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(state.get_game(), state))
    for twin in (read, *(copied(state) for copied in COPIES.values())):
        assert (str(twin), str(twin.get_game().new_initial_state())) == (str(state), opening)
        assert twin.legal_actions() == state.legal_actions()
        assert not fixed_actions or twin.information_state_string(0) == state.information_state_string(0)


@pytest.mark.parametrize(("game", "least", "most"), [("pumpkin", 1, 3), ("farmageddon", 2, 4)])
def test_the_declared_numbers_of_players_are_those_that_load(game, least, most):
    [registered] = [kind for kind in pyspiel.registered_games() if kind.short_name == f"gourdian_{game}"]
    for kind in (registered, pyspiel.load_game(f"gourdian_{game}(players={least})").get_type()):
        assert (kind.min_num_players, kind.max_num_players) == (least, most)
    with pytest.raises(gourdian.GourdianError, match="number of players"):
        pyspiel.load_game(f"gourdian_{game}(players={most + 1})")


@pytest.mark.parametrize(("game", "players"), [("pumpkin", 1), ("pumpkin", 3), ("farmageddon", 2)])
def test_public_information_is_the_same_whatever_the_hands(game, players, from_state):
    states = [from_state(gourdian.new(game, players=players, deal=deal)) for deal in range(3)]
    assert len({state.observation_string(0) for state in states}) == 3
    assert (
        len({observed(state, seat, True, PRIVATE.NONE) for state in states for seat in range(players)}) == 1
    )


@pytest.mark.parametrize("players", [2, 3])
def test_public_information_leaves_out_what_only_some_seats_saw(players, from_state):
    rng, state = np.random.default_rng(0), gourdian.new("farmageddon", players=players, deal=0)
    while "futures 2" not in map(str, state.legal_moves()):
        state = state.view(1).sample(rng)
    state.push("futures 2")
    table = json.loads(observed(from_state(state), 0, True, PRIVATE.NONE))
    assert ({card for hand in table["hands"] for card in hand}, table["memory"]) == ({None}, [])


def test_private_information_is_the_hands_asked_for(from_state):
    ours = gourdian.new(players=2, deal=0)
    hands = {str(seat): {"hand": hand, "memory": []} for seat, hand in enumerate(ours.to_dict()["hands"], 1)}
    assert json.loads(observed(from_state(ours), 1, False, PRIVATE.SINGLE_PLAYER)) == {
        "private": {"2": hands["2"]}
    }
    assert json.loads(observed(from_state(ours), 1, True, PRIVATE.ALL_PLAYERS))["private"] == hands
