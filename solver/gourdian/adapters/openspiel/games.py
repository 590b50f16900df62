"""Our games behind OpenSpiel's interface.

An action is a move's place in the sorted list of legal moves, since the moves' own codes run to 64 bits. That
list follows from what the mover sees, so an action means the same in all the worlds that look alike to it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import pyspiel

from gourdian.errors import GourdianError, IllegalMoveError, UnknownCardsError
from gourdian.games.catalogue import GAMES, choose_variant
from gourdian.games.positions import loads
from gourdian.model.state import State, document
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

_MOST_MOVES, _MOST_OUTCOMES, _MOST_SEATS = 1600, 16, 4  # as in the engine's game interface
_LONGEST_GAME = 100_000  # OpenSpiel wants a number; no game comes near this one
_PARAMETERS = {"crows": "", "players": 0, "rules": ""}  # OpenSpiel has no None


def from_state(state: State) -> SpielState:
    """OpenSpiel's state for one of ours, with no history. `state` must have no unknown cards."""
    if not isinstance(state, State) or state._timeline.has_unknown_cards:
        raise UnknownCardsError("OpenSpiel needs a state with every card known; sample one from a view")
    return SpielState(_game_for(state._variant), _Node(state._variant, state._timeline.snapshot()))


class _Node:
    """A position that never changes, so OpenSpiel's clones, which are deep copies, can share it."""

    __slots__ = ("_codes", "_seen", "player", "timeline", "variant")

    def __init__(self, variant: Variant, timeline: Timeline) -> None:
        self.variant, self.timeline = variant, timeline
        self.player: int = _OVER if timeline.is_over else _CHANCE if timeline.is_chance else timeline.mover
        self._codes: list[int] | None = None
        self._seen: dict[int, str] = {}

    @property
    def codes(self) -> list[int]:
        if self._codes is None:
            self._codes = self.timeline.legal_moves()
        return self._codes

    def code(self, action: int) -> int:
        if not 0 <= action < len(self.codes):
            raise IllegalMoveError(f"action {action} is not one of the {len(self.codes)} that are legal here")
        return self.codes[action]

    def after(self, action: int) -> _Node:
        timeline = self.timeline.snapshot()
        timeline.push(self.code(action))
        return _Node(self.variant, timeline)

    def seen_by(self, player: int) -> str:
        if player not in self._seen:
            self._seen[player] = self.variant.write_position(self.timeline.view(player))
        return self._seen[player]

    def __deepcopy__(self, memo: object) -> _Node:
        return self

    def __reduce__(self) -> tuple[Callable[[str], _Node], tuple[str]]:
        return _read_node, (document(self.variant, self.timeline),)


_OVER, _CHANCE = int(pyspiel.PlayerId.TERMINAL), int(pyspiel.PlayerId.CHANCE)


def _read_node(text: str) -> _Node:
    state = loads(text)
    return _Node(state._variant, state._timeline)


class SpielState(pyspiel.State):
    """The methods with a leading underscore are OpenSpiel's hooks."""

    def __init__(self, game: SpielGame, node: _Node) -> None:
        super().__init__(game)
        self.node = node

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == _OVER

    def returns(self) -> list[float]:
        """The score in solitaire, otherwise each player's share of the win."""
        return self.node.timeline.payoffs() if self.is_terminal() else [0.0] * self.node.variant.seats

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(action, odds) for action, (_, odds) in enumerate(self.node.timeline.outcomes())]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state with no history that looks the same to `player`. `sampler` gives numbers from 0 to 1."""
        world = self.node.timeline.sample(player, int(sampler() * 2**53))
        return SpielState(self.get_game(), _Node(self.node.variant, world))

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(self.node.codes)))

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.node.variant.move_text(self.node.code(action))

    def __str__(self) -> str:
        return document(self.node.variant, self.node.timeline)


class _Observer:
    """A player's observation is its view as text. There is no tensor."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, object] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """OpenSpiel calls this to fill in the tensor."""

    def string_from(self, state: SpielState, player: int) -> str:
        return state.node.seen_by(player)


class SpielGame(pyspiel.Game):
    def __init__(self, variant: Variant, parameters: Mapping[str, Any]) -> None:
        solitaire = variant.seats == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=_MOST_MOVES,
            max_chance_outcomes=_MOST_OUTCOMES,
            num_players=variant.seats,
            min_utility=0.0,
            max_utility=variant.highest_payoff(variant.opening()),
            utility_sum=None if solitaire else 1.0,
            max_game_length=_LONGEST_GAME,
        )
        super().__init__(_game_type(variant.game, constant_sum=not solitaire), info, dict(parameters))
        self._opening = _Node(variant, variant.opening())

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._opening)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> _Observer:
        if iig_obs_type is not None and iig_obs_type.perfect_recall:
            raise GourdianError("this game has observation strings only; try use_observation_string=True")
        return _Observer()


@lru_cache(maxsize=16)
def _game_for(variant: Variant) -> SpielGame:
    who = {"crows": variant.label} if variant.seats == 1 else {"players": variant.seats}
    return SpielGame(variant, _PARAMETERS | who)


def _game_type(game: str, constant_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"gourdian_{game}",
        long_name=f"Gourdian's {game}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM if constant_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=_MOST_SEATS,
        min_num_players=1,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification=_PARAMETERS,
    )


def _register(game: str) -> None:
    class Registered(SpielGame):
        def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
            given: dict[str, Any] = {**_PARAMETERS, **(parameters or {})}
            crows = given["crows"].replace("-", ",")  # in OpenSpiel's game strings a comma ends a parameter
            variant = choose_variant(
                game, given["rules"] or None, players=given["players"] or None, crows=crows or None
            )
            super().__init__(variant, given)

    pyspiel.register_game(_game_type(game, constant_sum=False), Registered)


for _game in GAMES:
    _register(_game)
