"""What both kinds of environment share: one game after another, played by action numbers."""

from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces

from gourdian.adapters.tensors import encoding_of, legal_code
from gourdian.errors import GourdianError, shown, suggestion, whole_number
from gourdian.model.state import FIRST_TRAINING_DEAL, MAX_DEAL, State, View
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

RENDER_MODES = ("ansi", "human")

_MAX_SEED = 2**128 - 1  # the largest that Gymnasium makes up for an environment that is given none


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole_number("seed", seed, 0, _MAX_SEED)


class Episodes:
    """It holds the true state and the deal, so nothing of it may go into an observation or an info."""

    def __init__(self, variant: Variant, only_deal: int | None) -> None:
        self.variant, self.encoding = variant, encoding_of(variant)
        self._only_deal = None if only_deal is None else whole_number("deal", only_deal, 0, MAX_DEAL)
        self._opening = variant.opening()
        self._timeline: Timeline | None = None
        self._deal = 0

    @property
    def timeline(self) -> Timeline:
        if self._timeline is None:
            raise GourdianError("there is no game yet; call reset() first")
        return self._timeline

    @property
    def state(self) -> State:
        return State(self.variant, self.timeline)

    def start(self, seed: int | None, rng: np.random.Generator) -> None:
        """A seed is a deal's number. With none, or one past the last deal, `rng` picks a training deal."""
        deal = seed if self._only_deal is None else self._only_deal
        if deal is None or deal > MAX_DEAL:
            deal = int(rng.integers(FIRST_TRAINING_DEAL, MAX_DEAL))
        self._deal = deal
        self._timeline = self._opening.snapshot()
        self._draw(self._timeline)

    def act(self, action: object) -> None:
        """Make the mover's move, and the draws after it. An illegal action raises, and changes nothing."""
        timeline = self.timeline
        timeline.push(legal_code(self.encoding, timeline, action))
        self._draw(timeline)

    def _draw(self, timeline: Timeline) -> None:
        while (code := timeline.dealt_move(self._deal)) is not None:
            timeline.push(code)

    def __getstate__(self) -> tuple[Any, ...]:
        """The compiled objects cannot be pickled, so they are saved as states, which carry their rules."""
        now = None if self._timeline is None else self.state
        return State(self.variant, self._opening), self._only_deal, now, self._deal

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        opening, only_deal, now, deal = saved
        Episodes.__init__(self, opening._variant, only_deal)
        self._timeline, self._deal = None if now is None else now._timeline, deal


class Environment:
    """The methods that both kinds have, beyond their libraries' own."""

    render_mode: str | None

    def __init__(self, variant: Variant, deal: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            advice = suggestion(str(render_mode), RENDER_MODES)
            raise GourdianError(f"there is no render mode {shown(render_mode)}; {advice}")
        self._episodes, self.render_mode = Episodes(variant, deal), render_mode

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(self._episodes.encoding.action_names)

    def view(self) -> View:
        """What the player to move has seen."""
        state = self._episodes.state
        return state.view(state.player)

    def record(self) -> str:
        """The record file of the game so far, with every hidden card. It is not for the players."""
        return self._episodes.state.record()

    def render(self) -> Any:
        """The position file of `view()`, returned or printed."""
        if self.render_mode == "human":
            print(self.view().dumps())
        return self.view().dumps() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _tensor_space(self) -> spaces.Space[Any]:
        pieces = self._episodes.encoding.pieces
        high = np.repeat([piece.high for piece in pieces], [prod(piece.shape) for piece in pieces])
        return spaces.Box(0.0, high.astype(np.float32), dtype=np.float32)
