"""The environments, as their libraries and their users drive them."""

import copy
import pickle
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pettingzoo.test
import pytest
from gymnasium.utils.env_checker import check_env

import gourdian
from gourdian import rl
from tests.pumpkin.samples import GOURDS
from tests.rl.samples import OPTIONS, label

OWN_RULES = [
    {"game": "pumpkin", "players": 2, "rules": GOURDS},
    {"game": "farmageddon", "players": 2, "rules": {"starting_money": 999, "offers_per_turn": 0}},
]
SOLITAIRES = [{}, {"crows": "greedy,shy", "rules": GOURDS}, {"deal": 5, "render_mode": "ansi"}]


def last_legal(env):
    return np.flatnonzero(env.last()[0]["action_mask"])[-1]


@pytest.mark.parametrize("options", OPTIONS + OWN_RULES, ids=label)
def test_pettingzoos_own_checks_pass_with_no_warning(options):
    pettingzoo.test.api_test(rl.pettingzoo_env(**options), num_cycles=60)
    pettingzoo.test.seed_test(lambda: rl.pettingzoo_env(**options), num_cycles=10)


@pytest.mark.parametrize("options", SOLITAIRES, ids=str)
def test_gymnasiums_own_checks_pass_with_no_warning(options):
    check_env(rl.gymnasium_env("pumpkin", **options))


@pytest.mark.parametrize("options", OPTIONS, ids=label)
def test_a_seed_plays_its_deal_and_the_winners_share_the_reward(options):
    env, state, rewards = rl.pettingzoo_env(**options), gourdian.new(**options, deal=7), {}
    env.reset(seed=7)
    for agent in env.agent_iter():
        seen, rewards[agent], over, truncated, info = env.last()
        assert (over, truncated, info) == (state.is_over, False, {})
        if over:
            env.step(None)
            continue
        assert agent == f"player_{state.player}"
        view = state.view(state.player)
        assert all(np.array_equal(seen[key], values) for key, values in rl.observe(view).items())
        assert seen["observation"] in env.observation_space(agent)["observation"]
        env.action_space(agent).seed(len(state._timeline.history()))
        env.step(action := env.action_space(agent).sample(seen["action_mask"]))
        state.push(rl.move_of(view, action))
        state.draw_from(7)
    assert env.record() == state.record()
    shares = {f"player_{seat}": 1 / len(state.winners) for seat in state.winners}
    assert +Counter(rewards) == +Counter(shares or {"player_0": state.scores[0]})


def test_solitaires_rewards_add_up_to_the_score():
    env, rewards, over = rl.gymnasium_env(), [], False
    _, info = env.reset(seed=np.int64(2))
    while not over:
        assert (list(info), info["action_mask"].tobytes()) == (["action_mask"], env.action_masks().tobytes())
        _, reward, over, _, info = env.step(np.flatnonzero(info["action_mask"])[-1])
        rewards.append(reward)
    assert sum(rewards) == gourdian.loads(env.record()).scores[0]
    assert min(rewards) < 0 < max(rewards)
    with pytest.raises(gourdian.IllegalMoveError, match="the game is over"):
        env.step(0)


@pytest.mark.parametrize("make", [rl.pettingzoo_env, rl.gymnasium_env])
def test_the_deals_after_a_seed_repeat_unless_one_deal_is_fixed(make):
    def openings(env, first):
        return [(env.reset(seed=seed), env.record())[1] for seed in (first, None, None, None)]

    assert openings(make(), 3) == openings(make(), 3)
    assert len({*openings(make(), 3), *openings(make(), 4)}) > 5
    assert set(openings(make(deal=9), 3)) == {gourdian.new(deal=9).record()}


@pytest.mark.parametrize(
    ("action", "message"),
    [(1, r"action 1 \(refresh\) is not legal"), *((bad, "from 0 to 2264") for bad in (-1, 2**70, None, 4.0))],
)
@pytest.mark.parametrize("make", [rl.pettingzoo_env, lambda: rl.gymnasium_env(strict=True)])
def test_an_illegal_action_raises_and_changes_nothing(make, action, message):
    env = make()
    env.reset(seed=0)
    with pytest.raises(gourdian.IllegalMoveError, match=message):
        env.step(action)
    assert env.record() == gourdian.new(deal=0).record()


def test_gymnasium_reports_a_masked_action_and_in_the_end_gives_up():
    env = rl.gymnasium_env()
    before, _ = env.reset(seed=0)
    steps = [env.step(1) for _ in range(1000)]
    after, reward, over, _, info = steps[0]
    assert (after.tobytes(), reward, over) == (before.tobytes(), 0, False)
    assert info["error"].startswith("action 1 (refresh) is not legal")
    assert [truncated for *_, truncated, _ in steps] == [False] * 999 + [True]
    assert env.record() == gourdian.new(deal=0).record()
    with pytest.raises(gourdian.IllegalMoveError, match="whole number"):
        env.step(9999)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: rl.gymnasium_env("farmageddon"), "4 players; use pettingzoo_env"),
        (lambda: rl.pettingzoo_env("farmagedon"), "did you mean 'farmageddon'"),
        (lambda: rl.pettingzoo_env(render_mode="rgb_array"), "no render mode"),
        (lambda: rl.pettingzoo_env(deal=-1), "deal must be"),
        (lambda: rl.pettingzoo_env().reset(seed=-1), "seed must be"),
        (lambda: rl.pettingzoo_env().observe("player_1"), "there is no agent"),
        (lambda: rl.pettingzoo_env().last(), r"call reset\(\) first"),
        (lambda: rl.gymnasium_env().step(0), r"call reset\(\) first"),
    ],
)
def test_a_misuse_is_explained(misuse, message):
    with pytest.raises(gourdian.GourdianError, match=message):
        misuse()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_as_the_original_does(copied):
    env = copied(rl.pettingzoo_env(**OWN_RULES[0]))
    env.reset(seed=1)
    env.step(last_legal(env))
    twin = copied(env)
    for one in (env, twin):
        for _ in range(12):
            one.step(last_legal(one))
    assert twin.record() == env.record()
    assert "crook" in twin.record()


def test_a_picture_is_the_movers_view():
    env = rl.pettingzoo_env(players=2, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == env.view().dumps() == gourdian.new(players=2, deal=0).view(0).dumps()


def test_the_action_space_samples_a_mask_evenly_and_is_saved_as_a_plain_one():
    space = rl.gymnasium_env().action_space
    space.seed(0)
    mask = np.isin(np.arange(space.n), [0, 5, 2264]).astype(np.int8)
    drawn = Counter(space.sample(mask) for _ in range(900))
    assert drawn == pytest.approx({0: 300, 5: 300, 2264: 300}, abs=50)
    saved = pickle.loads(pickle.dumps(space))
    assert (type(saved), saved) == (gymnasium.spaces.Discrete, space)


def test_a_policy_plays_in_a_match():
    class First:
        def choose(self, view, rng):
            return rl.move_of(view, rl.observe(view)["action_mask"].argmax())

    assert gourdian.match([First(), "random"], game="farmageddon", deals=1).deals == 1


def test_without_the_extra_only_the_environments_fail():
    program = (
        "import sys; sys.modules['gymnasium'] = None; import gourdian; "
        "gourdian.rl.observe(gourdian.new(deal=0).view(0)); print('observed'); gourdian.rl.pettingzoo_env()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "observed\n"
    assert result.stderr.endswith("pip install 'gourdian[rl]'\n")


def test_gymnasium_makes_it_by_its_id_and_collects_its_frames():
    env = gymnasium.make("gourdian/pumpkin-v0", crows="greedy,shy", render_mode="ansi_list")
    env.reset(seed=7)
    assert env.render() == [gourdian.new(crows="greedy,shy", deal=7).view(0).dumps()]
    assert env.spec.id == rl.gymnasium_env().spec.id


def test_the_seed_that_gymnasium_made_up_gives_the_same_game_again():
    env = rl.gymnasium_env()
    env.reset()
    first = env.record()
    env.reset(seed=env.np_random_seed)
    assert env.record() == first


def test_a_copy_samples_the_actions_that_its_original_does():
    env = rl.gymnasium_env()
    mask = env.reset(seed=1)[1]["action_mask"]
    env.action_space.seed(1)
    copies = env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert len({tuple(one.action_space.sample(mask) for _ in range(20)) for one in copies}) == 1
