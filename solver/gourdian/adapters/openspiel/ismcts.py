"""OpenSpiel's Python ISMCTS, with random rollouts, under our limits. Its C++ one cannot drive our games."""

from time import monotonic

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from gourdian.adapters.openspiel.games import from_state
from gourdian.model.state import State
from gourdian.runtime.limits import Limits, Stop, is_set

_EXPLORATION_IN_WINS, _EXPLORATION_IN_SEEDS = 0.7, 10.0
_LEAST_ITERATIONS = 2  # its first iteration only makes the root


def search(position: State, limits: Limits, seed: int, stop: Stop | None = None) -> tuple[int, int]:
    """The mover's next move, and the iterations made. Each iteration deals the hidden cards anew."""
    started, state, rng = monotonic(), from_state(position), np.random.RandomState(seed % 2**32)
    bot = ISMCTSBot(
        state.get_game(),
        RandomRolloutEvaluator(random_state=rng),
        uct_c=_EXPLORATION_IN_SEEDS if position._variant.seats == 1 else _EXPLORATION_IN_WINS,
        max_simulations=0,  # the bot has no clock, so the loop over its simulations is ours
        random_state=rng,
        use_observation_string=True,
    )
    root, iterations = bot.create_new_node(state), 0
    while iterations < _LEAST_ITERATIONS or not (
        is_set(stop)
        or (limits.work is not None and iterations >= limits.work)
        or (limits.seconds is not None and monotonic() - started >= limits.seconds)
    ):
        bot.run_simulation(state.resample_from_infostate(position.player, rng.uniform))
        iterations += 1
    # With few iterations most moves have one visit, and a tie broken by chance would waste what they found.
    action = max(root.child_info, key=lambda a: (root.child_info[a].visits, root.child_info[a].value()))
    return state.node.code(action), iterations
