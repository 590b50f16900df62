"""Learning environments, and what a policy that was trained in one needs to play elsewhere.

The environments need the extra `rl`. docs/environments.md describes the actions and the tensors.
"""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from gourdian.adapters.tensors import Tensor, encoding_of, legal_code, mask_of, size_of, split, tensor_of
from gourdian.errors import GourdianError, IllegalMoveError, shown
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variant
from gourdian.model.state import Move, View, as_move
from gourdian.model.views import checked_view, require_decision

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike

    from gourdian.adapters.rl.solitaire import SolitaireEnv
    from gourdian.adapters.rl.turn_taking import TurnTakingEnv

__all__ = ["action_of", "gymnasium_env", "move_of", "observe", "pettingzoo_env", "pieces"]

with suppress(ImportError):  # without the extra there is no Gymnasium to register with
    import_module("gourdian.adapters.rl.solitaire")


def pettingzoo_env(
    game: str = DEFAULT_GAME,
    *,
    crows: str | Sequence[str] | None = None,
    players: int | None = None,
    deal: int | None = None,
    rules: RulesSource = None,
    render_mode: str | None = None,
) -> TurnTakingEnv:
    """An AEC environment, with the options of `gourdian.new`. With a `deal`, every game is that one."""
    from gourdian.adapters.rl.turn_taking import TurnTakingEnv

    return TurnTakingEnv(choose_variant(game, rules, players=players, crows=crows), deal, render_mode)


def gymnasium_env(
    game: str = DEFAULT_GAME,
    *,
    crows: str | Sequence[str] | None = None,
    players: int | None = None,
    deal: int | None = None,
    rules: RulesSource = None,
    render_mode: str | None = None,
    strict: bool = False,
) -> SolitaireEnv:
    """Solitaire, with the options of `gourdian.new`. With a `deal`, every game is that one.

    An action that the mask forbids changes nothing, and `info["error"]` says so; with `strict` it raises.
    """
    from gourdian.adapters.rl.solitaire import SolitaireEnv

    return SolitaireEnv(game, rules, deal, render_mode, strict, players=players, crows=crows)


def observe(view: View) -> dict[str, Any]:
    """The `observation` and the `action_mask` that an environment would give the viewer."""
    encoding = encoding_of(checked_view(view)._variant)
    return {
        "observation": tensor_of(encoding, view._timeline, view.viewer),
        "action_mask": mask_of(encoding, view._timeline, view.viewer),
    }


def move_of(view: View, action: object) -> Move:
    """The move that the viewer makes by this action. Raises IllegalMoveError if the mask forbids it."""
    require_decision(view)
    return as_move(view._variant, legal_code(encoding_of(view._variant), view._timeline, action))


def action_of(view: View, move: Move | str) -> int:
    """The action of one of the viewer's `legal_moves()`."""
    require_decision(view)
    code, encoder = view.parse_move(str(move))._code, encoding_of(view._variant).encoder
    if code not in view._timeline.legal_moves():
        raise IllegalMoveError(f"{shown(str(move))} has no action, as it is not one of legal_moves()")
    return encoder.action(view._timeline, code)


def pieces(game: str, observation: ArrayLike) -> dict[str, Tensor]:
    """The named parts of an observation's tensor, or of each in a batch. They share an array's memory."""
    layout, tensor = encoding_of(choose_variant(game)).pieces, np.asarray(observation)
    if tensor.shape[-1:] != (size := size_of(layout),):
        raise GourdianError(f"a tensor of {game} has {size:,} numbers, but this has the shape {tensor.shape}")
    return split(layout, tensor)
