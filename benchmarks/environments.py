"""Steps a second of the learning environments, beside PettingZoo's own card games in the same run.

python -m benchmarks.environments    # after: pip install rlcard pygame-ce

Every environment plays at random, by the loop in its library's manual, and is timed by processor time.
"Alone" replays the same games with the actions known, so it leaves out the cost of choosing them.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import click
import numpy as np
import pettingzoo

from gourdian import rl

Policy = Callable[[Any, Any], Any]  # (action space, mask) -> action

THEIRS = ("leduc_holdem-v4", "texas_holdem-v4", "texas_holdem_no_limit-v6")
OURS: dict[str, Callable[[], Any]] = {
    "pumpkin, solitaire (Gymnasium)": partial(rl.gymnasium_env, "pumpkin"),
    **{f"pumpkin, {n} players": partial(rl.pettingzoo_env, "pumpkin", players=n) for n in (2, 3)},
    **{f"farmageddon, {n} players": partial(rl.pettingzoo_env, "farmageddon", players=n) for n in (2, 4)},
}


class Rates(NamedTuple):
    alone: float
    with_sampling: float


def play_in_turns(env: Any, policy: Policy) -> None:
    env.reset()
    for agent in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        over = terminated or truncated
        env.step(None if over else policy(env.action_space(agent), observation["action_mask"]))


def play_alone(env: Any, policy: Policy) -> None:
    (_, info), over = env.reset(), False
    while not over:
        _, _, over, _, info = env.step(policy(env.action_space, info["action_mask"]))


def measure(env: Any, seconds: float) -> Rates:
    """A step is a decision, so the steps that only retire an agent are timed but not counted."""
    play = play_in_turns if isinstance(env, pettingzoo.AECEnv) else play_alone
    actions, games = [], 0

    def sample(space: Any, mask: Any) -> Any:
        actions.append(space.sample(mask))
        return actions[-1]

    env.reset(seed=0)
    start = time.process_time()
    while (sampling := time.process_time() - start) < seconds:
        play(env, sample)
        games += 1

    env.reset(seed=0)
    known, start = iter(actions), time.process_time()
    for _ in range(games):
        play(env, lambda space, mask: next(known))
    alone = time.process_time() - start
    assert next(known, None) is None, "the replay went differently"
    return Rates(len(actions) / alone, len(actions) / sampling)


@click.command(help=__doc__)
@click.option("--seconds", default=0.3, show_default=True, help="For each environment in each round.")
@click.option("--rounds", default=5, show_default=True, help="The median of these is shown.")
def main(seconds: float, rounds: int) -> None:
    envs = {name: pettingzoo.make("aec", f"classic/{name}") for name in THEIRS}
    envs |= {name: make() for name, make in OURS.items()}
    samples = [[measure(env, seconds) for env in envs.values()] for _ in range(rounds)]
    rates = np.median(samples, axis=0)
    fastest = rates[: len(THEIRS)].max(axis=0)
    click.echo(f"{'Steps a second, and against their fastest':42}{'Alone':>16}{'With sampling':>16}")
    for name, row in zip(envs, rates, strict=True):
        cells = [f"{rate:10,.0f}{rate / best:5.1f}x" for rate, best in zip(row, fastest, strict=True)]
        click.echo(f"{name:42}{''.join(cells)}")


if __name__ == "__main__":
    main()
