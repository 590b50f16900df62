"""A game's encoding as NumPy arrays, which every adapter hands on."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from gourdian.errors import IllegalMoveError, shown
from gourdian.model.encoding import Encoding, Piece
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

Tensor = NDArray[np.float32]
Mask = NDArray[np.int8]

_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


@lru_cache(maxsize=32)
def encoding_of(variant: Variant) -> Encoding:
    return variant.encoding()


def tensor_of(encoding: Encoding, timeline: Timeline, seat: int) -> Tensor:
    return np.frombuffer(encoding.encoder.tensor(timeline, seat), _FLOAT)


def mask_of(encoding: Encoding, timeline: Timeline, seat: int) -> Mask:
    return np.frombuffer(encoding.encoder.mask(timeline, seat), _BYTE)


def size_of(pieces: Iterable[Piece]) -> int:
    return sum(prod(piece.shape) for piece in pieces)


def split(pieces: Iterable[Piece], tensor: Tensor) -> dict[str, Tensor]:
    """Along the last axis. The parts share the tensor's memory."""
    parts, start = {}, 0
    for piece in pieces:
        end = start + prod(piece.shape)
        parts[piece.name] = tensor[..., start:end].reshape(*tensor.shape[:-1], *piece.shape)
        start = end
    return parts


def checked_action(encoding: Encoding, action: object) -> int:
    """It may be one of NumPy's integers, or an array with no axes, as policies return."""
    count = len(encoding.action_names)
    number = action.item() if isinstance(action, np.generic | np.ndarray) and action.ndim == 0 else action
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number < count:
        raise IllegalMoveError(f"an action is a whole number from 0 to {count - 1}, not {shown(number)}")
    return number


def legal_code(encoding: Encoding, timeline: Timeline, action: object) -> int:
    """The move that the mover makes by `action`."""
    number = checked_action(encoding, action)
    code = encoding.encoder.move(timeline, number)
    if code is None:
        reason = "the game is over" if timeline.is_over else "choose one that the action mask allows"
        raise IllegalMoveError(f"action {number} ({encoding.action_names[number]}) is not legal: {reason}")
    return code
