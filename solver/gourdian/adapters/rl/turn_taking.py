"""Any of our games as a PettingZoo environment in which the agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces

from gourdian.adapters.rl.actions import Actions
from gourdian.adapters.rl.episodes import RENDER_MODES, Environment, checked_seed
from gourdian.adapters.tensors import mask_of, tensor_of
from gourdian.errors import GourdianError, IllegalMoveError, shown, suggestion
from gourdian.model.variant import Variant
from gourdian.runtime.extras import needing_extra

with needing_extra("rl", "a PettingZoo environment"):
    from pettingzoo import AECEnv


class TurnTakingEnv(Environment, AECEnv):
    """The only rewards are the payoffs, at the end. It makes the checks of PettingZoo's usual wrappers
    itself, since they would take longer than the game does."""

    def __init__(self, variant: Variant, deal: int | None, render_mode: str | None) -> None:
        super().__init__(variant, deal, render_mode)
        self.metadata = {
            "name": f"gourdian_{variant.game}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(variant.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        actions = len(self.action_names)
        self.action_spaces = {agent: Actions(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._tensor_space(), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self.agents, self.agent_selection = self.possible_agents.copy(), self.possible_agents[0]
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if (seed := checked_seed(seed)) is not None:
            self._rng = np.random.default_rng(seed)
        self._episodes.start(seed, self._rng)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self._seats:
            raise GourdianError(f"there is no agent {shown(agent)}; {suggestion(str(agent), self._seats)}")
        encoding, timeline, seat = self._episodes.encoding, self._episodes.timeline, self._seats[agent]
        return {
            "observation": tensor_of(encoding, timeline, seat),
            "action_mask": mask_of(encoding, timeline, seat),
        }

    def step(self, action: object) -> None:
        if not self._episodes.timeline.is_over:
            self._episodes.act(action)
            self._move_on()
        elif action is None and self.agents:
            self._was_dead_step(action)
        else:
            raise IllegalMoveError("the game is over; step(None) once for each agent, and then reset()")

    def _move_on(self) -> None:
        timeline = self._episodes.timeline
        self.agent_selection = self.possible_agents[timeline.mover]
        if timeline.is_over:
            self.rewards = dict(zip(self.agents, timeline.payoffs(), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()
