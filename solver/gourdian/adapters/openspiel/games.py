"""Our games behind OpenSpiel's interface. Importing this registers them."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import pyspiel

from gourdian.adapters.openspiel.fixed_states import FixedState, recalls_at_opening, recalls_from
from gourdian.adapters.openspiel.observers import TensorObserver, TextObserver
from gourdian.adapters.openspiel.states import Node, SpielState
from gourdian.adapters.tensors import encoding_of
from gourdian.errors import GourdianError, RulesError, UnknownCardsError
from gourdian.games.catalogue import GAMES, RulesSource, choose_variant
from gourdian.model.state import State
from gourdian.model.variant import Variant

_MOST_MOVES, _MOST_OUTCOMES = 1600, 16  # as in the engine's game interface
_LONGEST_GAME = 100_000  # OpenSpiel wants a number; no game comes near this one
_OPTIONS = sorted({name for kind in GAMES.values() for name in kind.option_values})
# OpenSpiel has no None.
_PARAMETERS = dict.fromkeys(_OPTIONS, "") | {"players": 0, "rules": "", "fixed_actions": False}

# OpenSpiel saves a game, and a state's game, as the text of its parameters, in which commas and equals signs
# are syntax. So a list is joined by hyphens. The rules take the place of their file's name, since the file
# may change, and are spelled out in hexadecimal after this mark.
_INLINE = "inline:"


def from_state(state: State, *, fixed_actions: bool = False) -> SpielState:
    """OpenSpiel's state for one of ours, with no history. `state` must have no unknown cards."""
    if not isinstance(state, State) or state._timeline.has_unknown_cards:
        raise UnknownCardsError("OpenSpiel needs a state with every card known; sample one from a view")
    variant = state._variant
    game = _game_for(variant, _inline(variant.rules.overlay()), bool(fixed_actions))
    node = Node(variant, state._timeline.snapshot())
    return FixedState(game, node, recalls_from(node)) if fixed_actions else SpielState(game, node)


class SpielGame(pyspiel.Game):
    def __init__(self, variant: Variant, parameters: Mapping[str, Any]) -> None:
        solitaire, fixed = variant.seats == 1, parameters.get("fixed_actions", False)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding_of(variant).encoder.actions if fixed else _MOST_MOVES,
            max_chance_outcomes=len(encoding_of(variant).draws) if fixed else _MOST_OUTCOMES,
            num_players=variant.seats,
            min_utility=0.0,
            max_utility=variant.highest_payoff(variant.opening()),
            utility_sum=None if solitaire else 1.0,
            max_game_length=_LONGEST_GAME,
        )
        super().__init__(_game_type(type(variant), not solitaire, fixed), info, dict(parameters))
        self._opening, self._fixed = Node(variant, variant.opening()), fixed

    def new_initial_state(self) -> SpielState:
        if self._fixed:
            return FixedState(self, self._opening, recalls_at_opening(self._opening))
        return SpielState(self, self._opening)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> TextObserver:
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            iig_obs_type = pyspiel.IIGObservationType(perfect_recall=False)  # the seat's whole view
        if self._fixed:
            return TensorObserver(iig_obs_type, self._opening.variant)
        if iig_obs_type.perfect_recall:
            raise GourdianError(
                "information states need fixed_actions=true; or else try use_observation_string=True"
            )
        return TextObserver(iig_obs_type, self._opening.variant)

    def __reduce__(self) -> tuple[Callable[..., SpielGame], tuple[object, ...]]:
        """OpenSpiel's own way of pickling a game would leave out what Python holds."""
        return _restored, (self._opening, self.get_parameters())


def _restored(opening: Node, parameters: Mapping[str, Any]) -> SpielGame:
    return SpielGame(opening.variant, parameters)


@lru_cache(maxsize=16)
def _game_for(variant: Variant, rules: str, fixed: bool) -> SpielGame:
    options: dict[str, object] = {name: "-".join(value) for name, value in variant.options.items()}
    players_or_options = options or {"players": variant.seats}
    return SpielGame(variant, _PARAMETERS | players_or_options | {"rules": rules, "fixed_actions": fixed})


def _inline(overlay: Mapping[str, object]) -> str:
    return _INLINE + json.dumps(overlay).encode().hex() if overlay else ""


def _rules_source(parameter: str) -> RulesSource:
    if not parameter.startswith(_INLINE):
        return parameter or None
    try:
        return dict(json.loads(bytes.fromhex(parameter.removeprefix(_INLINE))))
    except (RecursionError, TypeError, ValueError):
        raise RulesError("the rules saved in this game's name are damaged") from None


def _game_type(kind: type[Variant], constant_sum: bool, fixed: bool = False) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"gourdian_{kind.game}",
        long_name=f"Gourdian's {kind.game}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM if constant_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(kind.seat_counts),
        min_num_players=min(kind.seat_counts),
        provides_information_state_string=fixed,
        provides_information_state_tensor=fixed,
        provides_observation_string=True,
        provides_observation_tensor=fixed,
        parameter_specification=_PARAMETERS,
    )


def _register(kind: type[Variant]) -> None:
    class Registered(SpielGame):
        def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
            given: dict[str, Any] = {**_PARAMETERS, **(parameters or {})}
            options = {name: given[name].replace("-", ",") or None for name in _OPTIONS}
            rules, players = _rules_source(given["rules"]), given["players"] or None
            variant = choose_variant(kind.game, rules, players=players, **options)
            super().__init__(variant, given | {"rules": _inline(variant.rules.overlay())})

    pyspiel.register_game(_game_type(kind, constant_sum=min(kind.seat_counts) > 1), Registered)


for _kind in GAMES.values():
    _register(_kind)
