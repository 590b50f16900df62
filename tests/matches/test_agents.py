import pytest

import gourdian

CROWS, BOTS = "aggressive,hungry", "python:target=tests.matches.bots"


def test_knowledge_orders_the_agents():
    result = gourdian.match(["instant", "simple", "random"], crows=CROWS, deals=30)
    assert all(gap.mean > 3 * gap.stderr for gap in result.differences)


@pytest.mark.parametrize("agent", ["auto:iterations=200,memory=4", "expectimax:iterations=200,memory=4"])
def test_searching_agents_beat_random_play(agent):
    assert gourdian.match([agent, "random"], crows=CROWS, deals=1).differences[0].mean > 50


def test_a_python_agent_gets_only_its_own_view():
    assert gourdian.match([f"{BOTS}.Nosy", "simple"], deals=1).deals == 1


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("bot", "cause"), [("Crasher", "KeyError.*out of ideas"), ("Cheat", "not legal"), ("Mute", "not a move")]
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
