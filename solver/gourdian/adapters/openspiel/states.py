"""Our states behind OpenSpiel's interface.

Without `fixed_actions`, an action is a move's place in the sorted list of legal moves. That list follows from
what the mover sees, so an action means the same in all the determinizations that look alike to it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pyspiel

from gourdian.errors import IllegalMoveError
from gourdian.games.positions import loads
from gourdian.model.state import document
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline


class Node:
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

    def after(self, code: int) -> Node:
        timeline = self.timeline.snapshot()
        timeline.push(code)
        return Node(self.variant, timeline)

    def resampled(self, player: int, sampler: Callable[[], float]) -> Node:
        return Node(self.variant, self.timeline.sample(player, int(sampler() * 2**53)))

    def seen_by(self, player: int) -> str:
        if player not in self._seen:
            self._seen[player] = self.variant.write_position(self.timeline.view(player))
        return self._seen[player]

    def public_table(self) -> dict[str, object]:
        """The table with every seat's view taken in turn, and no hand face up even if all have seen it."""
        timeline = self.timeline
        for seat in range(self.variant.seats):
            timeline = timeline.view(seat)
        table: dict[str, Any] = dict(self.variant.presenter.table(timeline))
        return table | {"hands": [[None] * len(hand) for hand in table["hands"]], "memory": []}

    def private_table(self, seat: int) -> dict[str, object]:
        table: dict[str, Any] = dict(self.variant.presenter.table(self.timeline.view(seat)))
        return {"hand": table["hands"][seat], "memory": table["memory"]}

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Callable[[str], Node], tuple[str]]:
        return _read_node, (document(self.variant, self.timeline),)


_OVER, _CHANCE = int(pyspiel.PlayerId.TERMINAL), int(pyspiel.PlayerId.CHANCE)


def _read_node(text: str) -> Node:
    state = loads(text)
    return Node(state._variant, state._timeline)


class SpielState(pyspiel.State):
    """The methods with a leading underscore are OpenSpiel's hooks."""

    def __init__(self, game: Any, node: Node) -> None:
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
        return SpielState(self.get_game(), self.node.resampled(player, sampler))

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(self.node.codes)))

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(self.node.code(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return self.node.variant.move_text(self.node.code(action))

    def __str__(self) -> str:
        return document(self.node.variant, self.node.timeline)
