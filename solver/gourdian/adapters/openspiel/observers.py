"""What OpenSpiel's observers are shown: a seat's view, or only the part of it that they ask for."""

import json
from typing import Any

import pyspiel

from gourdian.adapters.openspiel.states import Node, SpielState
from gourdian.errors import GourdianError

_Private = pyspiel.PrivateInfoType


class TextObserver:
    """A seat's whole view is its position file, and any other choice is JSON. There is no tensor."""

    def __init__(self, wanted: Any) -> None:
        """`wanted` is an IIGObservationType, or None for the seat's whole view."""
        if wanted is not None and wanted.perfect_recall:
            raise GourdianError("this game has observation strings only; try use_observation_string=True")
        self._public = wanted is None or wanted.public_info
        self._private = _Private.SINGLE_PLAYER if wanted is None else wanted.private_info
        self.tensor = None
        self.dict: dict[str, object] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """OpenSpiel calls this to fill in the tensor."""

    def string_from(self, state: SpielState, player: int) -> str:
        node = state.node
        if self._public and self._private == _Private.SINGLE_PLAYER:
            return node.seen_by(player)
        seats = {_Private.NONE: [], _Private.SINGLE_PLAYER: [player]}.get(
            self._private, range(node.variant.seats)
        )
        parts = _public_table(node) if self._public else {}
        if seats:
            parts["private"] = {seat + 1: _private_table(node, seat) for seat in seats}
        return json.dumps(parts)


def _public_table(node: Node) -> dict[str, object]:
    """The table with every seat's view taken in turn, and no hand face up even if everyone has seen it."""
    timeline = node.timeline
    for seat in range(node.variant.seats):
        timeline = timeline.view(seat)
    table: dict[str, Any] = dict(node.variant.presenter.table(timeline))
    return table | {"hands": [[None] * len(hand) for hand in table["hands"]], "memory": []}


def _private_table(node: Node, seat: int) -> dict[str, object]:
    table: dict[str, Any] = dict(node.variant.presenter.table(node.timeline.view(seat)))
    return {"hand": table["hands"][seat], "memory": table["memory"]}
