"""Trained policies depend on the action numbers and the tensors, so none of these figures may ever change."""

from hashlib import sha256

import numpy as np
import pyspiel
import pytest

from gourdian import openspiel, rl
from tests.compatibility.test_surface import parameters


def digest(parts):
    return sha256(b"".join(parts)).hexdigest()[:16]


def test_the_public_names():
    assert set(rl.__all__) >= {"action_of", "gymnasium_env", "move_of", "observe", "pettingzoo_env", "pieces"}
    assert {"action_names", "record", "view"} <= set(dir(rl.pettingzoo_env())) & set(dir(rl.gymnasium_env()))
    assert hasattr(rl.gymnasium_env(), "action_masks")
    assert "from_state" in openspiel.__all__
    assert parameters("openspiel.from_state")[:2] == ["state", "*fixed_actions="]


@pytest.mark.parametrize(
    ("game", "expected"), [("pumpkin", "21b84bb61cee769c"), ("farmageddon", "b91eb79c86a9b17b")]
)
def test_openspiels_actions_when_they_are_not_fixed(game, expected):
    state, texts = pyspiel.load_game(f"gourdian_{game}(players=2)").new_initial_state(), []
    for step in range(60):
        texts += map(state.action_to_string, actions := state.legal_actions())
        state.apply_action(actions[step % min(len(actions), 7)])
    assert digest(f"{text}\n".encode() for text in texts) == expected


@pytest.mark.parametrize(
    ("game", "landmarks", "expected"),
    [
        (
            "pumpkin",
            {4: "keep", 290: "play 1 opening 0", 346: "play 2 plot 0", 589: "compost opening 0"}
            | {645: "compost plot 0", 672: "scarecrow plot 0", 699: "crow 1 plot 0", 726: "crow 2 plot 0"}
            | {753: "move plot 0 opening 0", 2264: "move plot 26 opening 55"},
            "b8772f8ab29c78d2",
        ),
        (
            "farmageddon",
            {0: "end", 4: "harvest a", 34: "thresher a", 55: "take wheat", 79: "offer 1 wheat for $1"}
            | {799: "offer 1 space-a for $1", 1326: "offer 4 $22 for space-c"},
            "36c0e6fa39e990e7",
        ),
    ],
)
def test_the_actions(game, landmarks, expected):
    names = rl.pettingzoo_env(game).action_names
    assert {action: names[action] for action in landmarks} == landmarks
    assert digest(f"{name}\n".encode() for name in names) == expected


@pytest.mark.parametrize(
    ("game", "players", "tensors", "events"),
    [
        ("pumpkin", 1, "09f1707a1c070d9b", "c2951337a16ea199"),
        ("pumpkin", 3, "afeddfbf4258e222", "3c2e50689e3b35d9"),
        ("farmageddon", 3, "a9688acd8dcf86b0", "436947913e69194e"),
    ],
)
def test_the_tensors_and_information_states_of_a_game(game, players, tensors, events):
    env, seen = rl.pettingzoo_env(game, players=players, rules={"format": 1}), []  # the released rulings
    env.reset(seed=1)
    while not any(env.terminations.values()):
        tensor, mask = env.last()[0].values()
        seen += [np.rint(tensor * 100).astype("<i4").tobytes(), mask.tobytes()]
        allowed = np.flatnonzero(mask)
        env.step(allowed[len(seen) * 7 // 2 % min(len(allowed), 23)])

    state = pyspiel.load_game(f"gourdian_{game}(players={players},fixed_actions=true)").new_initial_state()
    for step in range(30):
        state.apply_action(state.legal_actions()[step % len(state.legal_actions())])
    tensor = np.rint(np.multiply(state.information_state_tensor(0), 10_000)).astype("<i4")
    recalled = state.information_state_string(0).encode(), tensor.tobytes()
    assert (digest(seen), digest(recalled)) == (tensors, events)
