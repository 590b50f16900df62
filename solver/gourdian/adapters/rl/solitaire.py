"""Solitaire as a Gymnasium environment."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from gourdian.adapters.rl.actions import Actions
from gourdian.adapters.rl.episodes import RENDER_MODES, Environment, checked_seed
from gourdian.adapters.tensors import Mask, Tensor, checked_action, mask_of, tensor_of
from gourdian.errors import GourdianError, IllegalMoveError
from gourdian.games.catalogue import GAMES, RulesSource, choose_variant

_MOST_REFUSALS = 1000  # in a row; a policy that ignores the mask might otherwise never end its episode


class SolitaireEnv(Environment, gymnasium.Env[Tensor, Any]):
    """A step's reward is the change in the score.

    Gymnasium expects `step` to take any action of the space, and its checker tries them with no mask. So
    unless it is `strict`, it reports a masked action in the info and does not raise.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012 (as in `gymnasium.Env`)

    def __init__(
        self,
        game: str,
        rules: RulesSource = None,
        deal: int | None = None,
        render_mode: str | None = None,
        strict: bool = False,
        **game_options: Any,
    ) -> None:
        """`game_options` are `players`, or the game's own such as `crows`."""
        variant = choose_variant(game, rules, **game_options)
        if variant.seats > 1:
            raise GourdianError(
                f"Gymnasium is for solitaire, and this game has {variant.seats} players; use pettingzoo_env"
            )
        super().__init__(variant, deal, render_mode)
        self.observation_space = self._tensor_space()
        self.action_space = Actions(len(self.action_names))
        self._strict, self._refusals = strict, 0
        options = {"deal": deal, "render_mode": render_mode, "strict": strict, **variant.options}
        self.spec = _spec(variant.game, rules=variant.rules.overlay(), **options)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tensor, dict[str, Any]]:
        super().reset(seed=(seed := checked_seed(seed)))
        self._episodes.start(seed, self.np_random)
        self._refusals = 0
        return self._observe()

    def step(self, action: object) -> tuple[Tensor, float, bool, bool, dict[str, Any]]:
        timeline, fault = self._episodes.timeline, {}
        [score] = timeline.scores()
        try:
            self._episodes.act(action)
            self._refusals = 0
        except IllegalMoveError as refusal:
            if self._strict or timeline.is_over:
                raise
            checked_action(self._episodes.encoding, action)  # one outside the space is still an error
            self._refusals += 1
            fault = {"error": str(refusal)}
        tensor, info = self._observe()
        reward = float(timeline.scores()[0] - score)
        return tensor, reward, timeline.is_over, self._refusals >= _MOST_REFUSALS, info | fault

    def action_masks(self) -> Mask:
        """By the name that sb3-contrib looks for."""
        return mask_of(self._episodes.encoding, self._episodes.timeline, 0)

    def _observe(self) -> tuple[Tensor, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        tensor = tensor_of(self._episodes.encoding, self._episodes.timeline, 0)
        return tensor, {"action_mask": self.action_masks()}


def _spec(game: str, **options: object) -> EnvSpec:
    return EnvSpec(f"gourdian/{game}-v0", f"{__name__}:SolitaireEnv", kwargs={"game": game, **options})


for _game in (_spec(name) for name, kind in GAMES.items() if 1 in kind.seat_counts):
    gymnasium.register(_game.id, _game.entry_point, kwargs=_game.kwargs)
