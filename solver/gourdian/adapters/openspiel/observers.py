"""What OpenSpiel's observers are shown: a seat's view, or only the part of it that they ask for."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyspiel

from gourdian.adapters.openspiel.fixed_states import FixedState
from gourdian.adapters.openspiel.recall import EVENTS_IN_TENSOR
from gourdian.adapters.openspiel.states import SpielState
from gourdian.adapters.tensors import Tensor, encoding_of, size_of, split, tensor_of
from gourdian.errors import GourdianError
from gourdian.model.encoding import BYSTANDER, Piece
from gourdian.model.variant import Variant

_Private = pyspiel.PrivateInfoType


class TextObserver:
    """A seat's whole view is its position file, and any other choice is JSON. There is no tensor."""

    def __init__(self, wanted: Any, variant: Variant) -> None:
        """`wanted` is an IIGObservationType."""
        self._public, self._private, self._variant = wanted.public_info, wanted.private_info, variant
        self.tensor: Tensor | None = None
        self.dict: dict[str, Tensor] = {}

    def set_from(self, state: Any, player: int) -> None:
        """OpenSpiel calls this to fill in the tensor."""

    def string_from(self, state: SpielState, player: int) -> str:
        if self._public and self._private == _Private.SINGLE_PLAYER:
            return state.node.seen_by(player)
        parts = state.node.public_table() if self._public else {}
        if seats := self._seats(player):
            parts["private"] = {seat + 1: state.node.private_table(seat) for seat in seats}
        return json.dumps(parts)

    def _seats(self, player: int) -> Sequence[int]:
        """Those whose private information is wanted."""
        if self._private == _Private.ALL_PLAYERS:
            return range(self._variant.seats)
        return [player] if self._private == _Private.SINGLE_PLAYER else []


class TensorObserver(TextObserver):
    """The pieces of the learning environments' tensor that are wanted and, for perfect recall, the events.
    With every player's private information, the pieces that hold it have a first axis for the seat."""

    def __init__(self, wanted: Any, variant: Variant) -> None:
        super().__init__(wanted, variant)
        self._encoding, self._recalls = encoding_of(variant), wanted.perfect_recall
        if self._recalls and not self._public:
            raise GourdianError("an observer with perfect recall needs the public information too")
        private = self._private != _Private.NONE
        self._pieces = [one for one in self._encoding.pieces if (private if one.private else self._public)]
        events = [Piece("events", (EVENTS_IN_TENSOR,), private=True)] if self._recalls else []
        by_seat = (variant.seats,) if self._private == _Private.ALL_PLAYERS else ()
        layout = [
            one._replace(shape=by_seat + one.shape) if one.private else one for one in self._pieces + events
        ]
        self.tensor = np.zeros(size_of(layout), np.float32)
        self.dict = split(layout, self.tensor)
        self._seen = np.zeros(self._encoding.encoder.size, np.float32)
        self._seen_parts = split(self._encoding.pieces, self._seen)

    def set_from(self, state: FixedState, player: int) -> None:
        for seat in self._watchers(player):
            row = seat if self._private == _Private.ALL_PLAYERS else ...
            # The public pieces are the same for every seat.
            self._seen[:] = tensor_of(self._encoding, state.node.timeline, 0 if seat == BYSTANDER else seat)
            for piece in self._pieces:
                self.dict[piece.name][row if piece.private else ...] = self._seen_parts[piece.name]
            if self._recalls:
                self.dict["events"][row] = state.recalls[seat].tensor(self._encoding)

    def string_from(self, state: SpielState, player: int) -> str:
        if not self._recalls:
            return super().string_from(state, player)
        return "\n".join(state.recalls[seat].text() for seat in self._watchers(player))

    def _watchers(self, player: int) -> Sequence[int]:
        return self._seats(player) or [BYSTANDER]
