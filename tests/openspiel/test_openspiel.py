"""The adapter, and OpenSpiel as an outside check on the solver."""

import pickle
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.algorithms.minimax import expectiminimax

import gourdian
from gourdian.openspiel import from_state
from tests.pumpkin.samples import PAIRS
from tests.search.endgames import gamble
from tests.test_docs import ROOT, blocks

SHORT_FARM = {"crops": {crop: {"copies": 5} for crop in ("wheat", "corn", "melons", "squash")}}


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [
        ("gourdian_pumpkin", 1, 3),
        ("gourdian_pumpkin(crows=greedy-shy)", 1, 3),
        ("gourdian_pumpkin(players=3)", 3, 2),
        ("gourdian_farmageddon(players=3)", 3, 1),
    ],
)
def test_the_games_pass_openspiels_own_test(name, players, games):
    game = pyspiel.load_game(name)
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=games, serialize=True, verbose=False)


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_a_game_goes_as_ours_does(game):
    rng, ours = np.random.default_rng(0), gourdian.new(game, players=2)
    theirs = pyspiel.load_game(f"gourdian_{game}(players=2)").new_initial_state()
    while not theirs.is_terminal():
        if ours.is_chance:
            outcomes = [(theirs.action_to_string(action), odds) for action, odds in theirs.chance_outcomes()]
            assert outcomes == [(str(move), odds) for move, odds in ours.chance_outcomes()]
        else:
            assert theirs.current_player() == ours.player
        action = rng.choice(theirs.legal_actions())
        ours.push(theirs.action_to_string(action))
        theirs.apply_action(action)
    assert str(theirs) == ours.dumps()
    assert tuple(np.flatnonzero(theirs.returns())) == ours.winners


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_a_resampled_world_differs_only_in_hidden_cards(game):
    state, rng = from_state(gourdian.new(game, players=2, deal=0)), np.random.default_rng(0)
    worlds = [state.resample_from_infostate(0, rng.random) for _ in range(10)]
    assert {world.observation_string(0) for world in worlds} == {state.observation_string(0)}
    assert len({world.observation_string(1) for world in worlds}) > 1


def test_a_position_with_unknown_cards_is_refused():
    view = gourdian.new(players=2, deal=0).view(0)
    for hidden in (view, gourdian.loads(view.dumps())):
        with pytest.raises(gourdian.UnknownCardsError, match="sample one"):
            from_state(hidden)


@pytest.mark.parametrize("crows", PAIRS, ids="-".join)
def test_expectiminimax_agrees_with_the_solver_on_an_endgame_that_depends_on_the_draw(crows):
    _, cases = gamble(crows, scarecrow=True)
    state, _ = cases[-1]
    value, _ = expectiminimax(from_state(state), depth=1000, value_function=None, maximizing_player_id=0)
    solution = gourdian.solve(state, nodes=10**7, memory=1)
    assert solution.exact
    assert solution.lower == pytest.approx(value), state.dumps()


def test_a_bot_of_openspiels_searches_a_state_unaided():
    ours = gourdian.new(players=2, deal=0)
    state = from_state(ours)
    bot = ISMCTSBot(state.get_game(), RandomRolloutEvaluator(), 0.7, 20, use_observation_string=True)
    assert ours.parse_move(state.action_to_string(bot.step(state))) in ours.legal_moves()


@pytest.mark.parametrize(("game", "rules"), [("pumpkin", None), ("farmageddon", SHORT_FARM)])
def test_its_ismcts_plays_ours_the_same_way_every_time(game, rules, tmp_path):
    for name in ("first", "again"):
        agents = ["ismcts:iterations=100", "openspiel:iterations=6"]
        result = gourdian.match(agents, game=game, rules=rules, deals=1, out=tmp_path / name)
    assert result.agents[0].mean_score > result.agents[1].mean_score
    assert (tmp_path / "first").read_text() == (tmp_path / "again").read_text()


def test_it_plays_solitaire_on_a_clock():
    assert gourdian.match(["openspiel:time=0.001"], crows="greedy,shy", deals=1).deals == 1


def test_without_openspiel_only_its_agent_fails():
    program = "import sys; sys.modules['pyspiel'] = None; from gourdian_cli.main import main; main()"
    other, its = (
        subprocess.run(
            [sys.executable, "-c", program, "match", agent, "simple", "--deals", "1"],
            capture_output=True,
            text=True,
        )
        for agent in ("random", "openspiel")
    )
    assert (other.returncode, its.returncode) == (0, 2)
    assert its.stderr.count("\n") == 1
    assert "pip install 'gourdian[openspiel]'" in its.stderr


def test_a_state_is_unpickled_by_a_process_that_has_imported_nothing():
    state = from_state(gourdian.new(players=2, deal=1, rules={"cards": {"7": {"base": 9}}}))
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer), end='')"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(state), capture_output=True)
    assert done.stdout.decode() == str(state)


def test_the_manuals_bot_plays_a_legal_move():
    names = {}
    exec(blocks(ROOT / "docs" / "openspiel.md", "python")[1], names)
    state = gourdian.new(players=2, deal=0)
    assert state.parse_move(names["Bot"]().choose(state.view(0), np.random.default_rng(0)))


@pytest.mark.parametrize("fixed_actions", [False, True])
def test_a_state_carries_its_rules_whatever_becomes_of_their_file(tmp_path, fixed_actions):
    (rules := tmp_path / "copies=13,(a).toml").write_text("[cards.1]\ncopies = 13\n[cards.2]\ncopies = 8\n")
    game = pyspiel.load_game("gourdian_pumpkin", {"rules": str(rules), "fixed_actions": fixed_actions})
    state = game.new_initial_state()
    pickled, serialised = pickle.dumps(state), pyspiel.serialize_game_and_state(game, state)
    rules.unlink()
    for again in (pickle.loads(pickled), pyspiel.deserialize_game_and_state(serialised)[1], deepcopy(state)):
        assert "copies = 13" in str(again.get_game().new_initial_state())
