"""Train a stock masked-PPO agent at Pumpkin Patch solitaire, and play it in a match against `random`.

pip install 'gourdian[rl]' sb3-contrib
python examples/masked_ppo.py
"""

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gourdian
from gourdian import rl

CROWS = "aggressive,hungry"
STEPS = 100_000
TRAINING_SEED = 1_000_000_000  # a seed is a deal, and those from here up are kept for training


def make_env():
    env = rl.gymnasium_env("pumpkin", crows=CROWS)
    return gymnasium.wrappers.TransformReward(env, lambda seeds: seeds / 10)


class Trained:
    """Any object with this method can play in a match."""

    def __init__(self, model):
        self.model = model

    def choose(self, view, rng):
        seen = rl.observe(view)
        action, _ = self.model.predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return rl.move_of(view, action)


if __name__ == "__main__":
    envs = make_vec_env(make_env, n_envs=16)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, seed=TRAINING_SEED)
    model.learn(STEPS)

    result = gourdian.match([Trained(model), "random"], crows=CROWS, deals=200)
    for agent in result.agents:
        print(f"{agent.name}: {agent.mean_score:.1f} ± {agent.stderr:.1f} seeds over {result.deals} deals")
    print("The cards' counts and some of their faces are assumed; see `gourdian rules`.")
