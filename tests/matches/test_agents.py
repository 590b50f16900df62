import threading

import numpy as np
import pytest

import gourdian
from tests.matches import bots
from tests.matches.samples import CROWS

BOTS = "python:target=tests.matches.bots"


def test_knowledge_orders_the_agents():
    result = gourdian.match(["instant", "simple", "random"], crows=CROWS, deals=30)
    assert all(gap.mean > 3 * gap.stderr for gap in result.differences)


@pytest.mark.parametrize("agent", ["auto:iterations=200,memory=4", "expectimax:iterations=200,memory=4"])
def test_searching_agents_beat_random_play(agent):
    assert gourdian.match([agent, "random"], crows=CROWS, deals=1).differences[0].mean > 50


def test_a_python_agent_gets_only_its_own_view():
    assert gourdian.match([f"{BOTS}.Nosy", "simple"], deals=1).deals == 1


def test_that_check_fails_on_a_view_that_shows_everything():
    state = gourdian.new(players=2, deal=1)
    revealed = gourdian.View(state._variant, state._timeline, state.player)
    with pytest.raises(AssertionError):
        bots.Nosy().choose(revealed, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("bot", "cause", "jobs"),
    [
        ("Crasher", r"KeyError at .*bots\.py, line.*out of ideas", 1),
        ("Crasher", r"KeyError at .*bots\.py, line.*out of ideas", 2),
        ("Cheat", "not legal", 1),
        ("Mute", "not a move", 1),
    ],
)
def test_a_python_agents_failure_comes_with_the_deal_and_position(bot, cause, jobs):
    with pytest.raises(gourdian.AgentError, match=f"deal 17.*{cause}") as failure:
        gourdian.match([f"{BOTS}.{bot}"], crows=CROWS, deals=1, first_deal=17, jobs=jobs)
    assert gourdian.new(crows=CROWS, deal=17).dumps().strip() in str(failure.value)


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("simpel", "did you mean 'simple'"),
        ("simple:time=1", "unknown option"),
        ("ismcts:iterations=many", "iterations"),
        ("ismcts:rollout=best", "rollout"),
        ("expectimax", "only for solitaire"),
        ("simple:rules=mine.toml", "only in solitaire"),
        (f"{BOTS}.Missing", "cannot load"),
        ("python:target=my_bot.py", "name its class"),
        ("python:target=my_bot.py:Bot", "name its class"),
        (f"{BOTS}.Dice,depth=3", "unexpected keyword argument 'depth'"),
        (f"{BOTS}.Dice,timeout=0", "timeout must be"),
        ("exec", "name its program"),
        ("exec:command=no-such-program --fast", "no program 'no-such-program'"),
        ("exec:command=perl 'bot", "no closing quotation"),
        ("exec:command=perl bot,timout=1", "did you mean 'timeout'"),
        (3, "an agent is a text"),
    ],
)
def test_a_bad_agent_is_refused_before_any_file_is_made(tmp_path, agent, cause):
    with pytest.raises(gourdian.AgentError, match=cause):
        gourdian.match([agent, "random"], out=tmp_path / "games.jsonl")
    assert not (tmp_path / "games.jsonl").exists()


def test_an_agents_own_rules_hold_in_every_game_and_for_it_alone(tmp_path):
    (rules := tmp_path / "rich.toml").write_text("[cards.1]\nbase = 99\n")
    usual, rich = gourdian.match(["simple", f"simple:rules={rules}"], crows=CROWS, deals=4).agents
    assert max(usual.scores) < 250 < min(rich.scores)


class Counter(bots.Dice):
    def __init__(self):
        self.decisions = 0

    def choose(self, view, rng):
        self.decisions += 1
        return super().choose(view, rng)


def test_an_object_plays_itself_and_a_class_plays_the_same():
    bot = Counter()
    result = gourdian.match([bot, Counter, f"{BOTS}.Dice,name=dice"], crows=CROWS, deals=2)
    assert [agent.name for agent in result.agents] == ["Counter", "Counter", "dice"]
    assert len({tuple(agent.scores) for agent in result.agents}) == 1
    assert bot.decisions > 20


def test_an_object_that_cannot_be_copied_plays_only_here():
    (bot := Counter()).lock = threading.Lock()
    assert gourdian.match([bot], crows=CROWS, deals=1).deals == 1
    with pytest.raises(gourdian.AgentError, match="needs jobs=1"):
        gourdian.match([bot], crows=CROWS, deals=1, jobs=2)


class Configured(bots.Dice):
    def __init__(self, **options):
        Configured.options = options


def test_a_python_agents_options_reach_its_constructor():
    agent = f"python:target={__name__}.Configured,Depth=3,noise=0.5,fast=true,book=a,b.txt,timeout=60"
    gourdian.match([agent], crows=CROWS, deals=1)
    assert repr(Configured.options) == repr({"Depth": 3, "noise": 0.5, "fast": True, "book": "a,b.txt"})


def test_scores_with_gourds_are_said_to_rest_on_the_turn_limit():
    rules = {"cards": {"crook": {"copies": 2}}, "spent_gourds": "return", "turn_limit": 20}
    assert "20 turns" in " ".join(gourdian.match(["random"], crows=CROWS, deals=1, rules=rules).notes)
    assert gourdian.match(["random"], crows=CROWS, deals=1).notes == ()
