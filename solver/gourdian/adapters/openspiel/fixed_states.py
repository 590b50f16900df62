"""The states of a game that is loaded with `fixed_actions=true`.

A decision has its action number from the learning environments, and a draw has its card's place among the
cards. Each seat's recall is kept, for information states.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import pyspiel

from gourdian.adapters.openspiel.recall import Recall
from gourdian.adapters.openspiel.states import Node, SpielState
from gourdian.adapters.tensors import checked_action, encoding_of, legal_code
from gourdian.errors import IllegalMoveError
from gourdian.model.encoding import BYSTANDER, Encoding

Recalls = dict[int, Recall]  # by seat, and the bystander's


def recalls_at_opening(node: Node) -> Recalls:
    return {seat: Recall(seat) for seat in (*range(node.variant.seats), BYSTANDER)}


def recalls_from(node: Node) -> Recalls:
    """For a position with no history."""
    recalls = {seat: Recall(seat, node.seen_by(seat)) for seat in range(node.variant.seats)}
    return recalls | {BYSTANDER: Recall(BYSTANDER, json.dumps(node.public_table()))}


class FixedState(SpielState):
    def __init__(self, game: Any, node: Node, recalls: Recalls) -> None:
        super().__init__(game, node)
        self.recalls = recalls

    @property
    def encoding(self) -> Encoding:
        return encoding_of(self.node.variant)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        draws = self.encoding.draws
        return [(draws.index(code), odds) for code, odds in self.node.timeline.outcomes()]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> FixedState:
        """`player` keeps its information state. The other seats recall nothing from before this position."""
        determinization = self.node.resampled(player, sampler)
        kept = {seat: self.recalls[seat] for seat in (player, BYSTANDER)}
        return FixedState(self.get_game(), determinization, recalls_from(determinization) | kept)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.encoding.encoder.moves(self.node.timeline))

    def _apply_action(self, action: int) -> None:
        encoding, timeline = self.encoding, self.node.timeline
        code = self._draw(action) if timeline.is_chance else legal_code(encoding, timeline, action)
        if not timeline.is_legal(code):
            raise IllegalMoveError(f"action {action} draws a card that is not in the deck")
        self.recalls = {seat: one.after(encoding, timeline, code) for seat, one in self.recalls.items()}
        self.node = self.node.after(code)

    def _action_to_string(self, player: int, action: int) -> str:
        """The move's text if it is legal here, and otherwise the action's name."""
        encoding = self.encoding
        if player == pyspiel.PlayerId.CHANCE:
            return self.node.variant.move_text(self._draw(action))
        code = encoding.encoder.move(self.node.timeline, checked_action(encoding, action))
        return encoding.action_names[action] if code is None else self.node.variant.move_text(code)

    def _draw(self, action: int) -> int:
        draws = self.encoding.draws
        if not 0 <= action < len(draws):
            raise IllegalMoveError(f"action {action} is not a draw")
        return draws[action]
