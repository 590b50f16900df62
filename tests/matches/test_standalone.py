"""`gourdian.agent`, and the example that learns from a match's file."""

import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.engine.agents import InstantAgent
from tests.matches.samples import CROWS, SAMPLES, games_in

EXAMPLE = Path(__file__).parents[2] / "examples" / "training_data.py"


def played_by(agent, deal=0, **options):
    state, rng, moves = gourdian.new(**options), np.random.default_rng(0), []
    while not state.is_over:
        if state.is_chance:
            state.draw_from(deal)
            continue
        moves.append(str(agent.choose(state.view(state.player), rng)))
        state.push(moves[-1])
    return moves


@pytest.mark.parametrize("options", [{"crows": CROWS}, {"players": 2}, {"game": "farmageddon", "players": 2}])
def test_it_makes_the_moves_and_the_plans_that_it_does_in_a_match(monkeypatch, options):
    plans, plan = [], InstantAgent.moves
    monkeypatch.setattr(InstantAgent, "moves", lambda *arguments: plans.append(1) or plan(*arguments))
    gourdian.study(agent="instant", deals=1, luck=False, out="games", **options)
    in_match, [game] = len(plans), games_in("games")
    decisions = [move for move in game["moves"].split(", ") if not move.startswith("draw")]
    assert played_by(gourdian.agent("instant"), **options) == decisions
    assert len(plans) == 2 * in_match < 2 * len(decisions)


@pytest.mark.parametrize(
    "text", ["random", "simple", "auto:iterations=5,memory=1", "ismcts:iterations=5,memory=1"]
)
def test_one_agent_plays_any_game_and_its_copy_plays_the_same(text):
    agent = gourdian.agent(text)
    for options in ({"players": 2}, {"rules": {"turn_limit": 4}}):
        assert played_by(agent, **options) == played_by(pickle.loads(pickle.dumps(agent)), **options)


def test_it_drops_a_plan_that_the_game_has_left():
    agent, rng, state = gourdian.agent("instant"), np.random.default_rng(0), gourdian.new(deal=1)
    planned = agent.choose(state.view(0), rng)
    state.push(next(move for move in state.legal_moves() if move != planned))
    assert agent.choose(state.view(0), rng) == gourdian.agent("instant").choose(state.view(0), rng)


def test_in_a_match_it_stands_for_its_text():
    given, named = gourdian.match([gourdian.agent("random"), "random"], crows=CROWS, deals=2).agents
    assert (given.name, given.scores.tolist()) == ("random", named.scores.tolist())


@pytest.mark.parametrize(
    "text", ["simpel", "auto:time=soon", "exec:command=bot", "simple:rules=my.toml", None]
)
def test_a_bad_text_is_refused_at_once(text):
    with pytest.raises(gourdian.AgentError):
        gourdian.agent(text)


def test_it_is_given_only_the_view_of_a_seat_with_a_decision():
    state = gourdian.new(players=2, deal=1)
    for wrong in (state, state.view(1), gourdian.new().view(0), gourdian.load("over.toml").view(0)):
        with pytest.raises(gourdian.GourdianError, match=r"expected a view|no decision"):
            gourdian.agent("simple").choose(wrong, np.random.default_rng(0))


@pytest.mark.parametrize("options", [{"crows": CROWS}, {"start": "two.toml"}, {"game": "farmageddon"}])
def test_the_example_gives_each_decision_once(monkeypatch, options):
    gourdian.match(["simple", "simple"], deals=1, out="games", **options)
    monkeypatch.setattr(sys, "argv", ["", "games", "data.npz"])
    runpy.run_path(EXAMPLE)
    [game, _] = games_in("games")
    with np.load("data.npz") as data:
        assert 20 < len(data["observations"]) <= 1 + game["moves"].count(",") - game["moves"].count("draw")
        assert data["masks"][np.arange(len(data["actions"])), data["actions"]].all()
        assert set(data["payoffs"]) == set(game["payoffs"])


def test_the_example_reads_a_released_file_that_a_kill_has_cut_short(monkeypatch):
    text = (SAMPLES / "farmageddon-match-2.jsonl").read_text()
    Path("games").write_text(text + text[:300])
    monkeypatch.setattr(sys, "argv", ["", "games", "data.npz"])
    runpy.run_path(EXAMPLE)
    with np.load("data.npz") as data:
        assert len(data["actions"]) > 50 and set(data["deals"]) == {0}
