"""A game in numbers, for other people's learners: an action for each move, and a tensor for each view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from gourdian_ext.core import Timeline
from gourdian_ext.learn import Encoder

AMOUNT = 1e6  # the `high` of a piece whose limit depends on the rules; no rules come near it
BYSTANDER = -1  # in place of a seat: someone who sees only what everyone does


class Piece(NamedTuple):
    """A named part of a tensor. Its values are from 0 to `high`."""

    name: str
    shape: tuple[int, ...]
    high: float = 1.0
    private: bool = False  # whether it differs from seat to seat


class Encoding(ABC):
    """All of it is released: trained policies depend on each number and each place in the tensor."""

    encoder: Encoder
    pieces: Sequence[Piece]  # in the order of the encoder's tensor
    action_names: Sequence[str]
    draws: Sequence[int]  # the move that draws each card, in the cards' order

    @abstractmethod
    def cards_shown(self, timeline: Timeline, code: int, seat: int) -> Sequence[int]:
        """The cards, from 1, that a move which is about to be made shows to `seat` but does not name."""
