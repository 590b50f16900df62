"""A game as one seat sees it, such as a player at a real table.

The seat's view is the truth. A move that it sees is made in a determinization, a way to fill in the hidden
cards, that fits both the view and the move. The view is then taken again. Views remember only what was seen,
so it does not matter which was used. Most moves fit one of a few samples, which is quick. For the rest, or to
refuse a move, one is built.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gourdian.errors import IllegalMoveError, InvalidMoveError, UnknownCardsError, shown

if TYPE_CHECKING:
    from collections.abc import Sequence

    from gourdian_ext.core import Timeline

UNSEEN = "?"
SHOWING = "showing"  # between a move and the hand that it shows

_MOST_SAMPLES = 200  # together they take a fraction of the time that it takes to build one


class HandShownError(UnknownCardsError):
    """A move shows a hand, and its text does not say which cards."""


class RuledOutError(Exception):
    """No determinization fits both the view and the move. The message is the reason."""


class Sighting(NamedTuple):
    text: str
    code: int  # where the text has an unseen card, this has a stand-in for it
    view: Timeline  # afterwards
    determinization: Timeline  # one that fits what was seen, with just this move made in it


class Notation(Protocol):
    """What an observer needs of a variant."""

    def move_text(self, code: int) -> str: ...

    def read_move(self, text: str) -> int: ...

    def why_illegal(self, timeline: Timeline, code: int) -> str: ...


class Observer(ABC):
    def __init__(self, notation: Notation, viewer: int) -> None:
        self.notation, self.viewer = notation, viewer

    def follow(self, view: Timeline, text: str) -> Sighting:
        """Refuses a move that no determinization allows, with the reason."""
        move, _, hand = " ".join(text.lower().split()).partition(f" {SHOWING} ")
        try:
            if view.is_over:
                raise RuledOutError("the game is over")
            sampled = self._sampled_determinization(view, move)
            determinization, code = sampled or self._determinize_for(view, move, hand.split())
            if not determinization.is_legal(code):
                raise RuledOutError(self.notation.why_illegal(determinization, code))
            seen = self.seen(determinization, code)
            self._check_sight(move, bool(hand), seen)
            determinization.push(code)
            after = determinization.view(self.viewer)
            if not sampled:
                self._check_memory(after)
        except RuledOutError as reason:
            raise IllegalMoveError(f"{shown(text.strip())} is not legal: {reason}") from None
        return Sighting(seen, code, after, determinization)

    def possible_moves(self, view: Timeline) -> list[str]:
        """The moves that may come next, apart from those that take several unseen cards."""
        if view.is_chance:
            return [text for text in self._all_draws() if self._is_possible(view, text)]
        if view.mover == self.viewer:
            return [self.notation.move_text(code) for code in view.legal_moves()]
        return self._others_moves(view)

    def _sampled_determinization(self, view: Timeline, move: str) -> tuple[Timeline, int] | None:
        """A determinization that fits the viewer's memory and allows the move, and the move's code in it."""
        codes = self._codes_to_sample_for(view, move)
        for seed in range(_MOST_SAMPLES if codes else 0):
            determinization = view.sample(self.viewer, seed)
            for code in codes:
                if determinization.is_legal(code):
                    return determinization, code
        return None

    def _codes_to_sample_for(self, view: Timeline, move: str) -> Sequence[int]:
        """The moves that the text may stand for. None where a sampled card would come into the view."""
        return ()

    def _is_possible(self, view: Timeline, text: str) -> bool:
        try:
            self.follow(view, text)
        except IllegalMoveError:
            return False
        return True

    def _check_sight(self, move: str, shows_hand: bool, seen: str) -> None:
        seat = f"seat {self.viewer + 1}"
        if UNSEEN in move and UNSEEN not in seen:
            raise InvalidMoveError(f"{shown(move)} needs the card's name, since {seat} sees it")
        if shows_hand and SHOWING not in seen:
            raise InvalidMoveError(f"{shown(move)} shows {seat} no new cards")

    def _cannot_hold(self, seat: int, cards: Sequence[str]) -> RuledOutError:
        return RuledOutError(
            f"by what seat {self.viewer + 1} has seen, seat {seat + 1} cannot hold {' and '.join(cards)}"
        )

    def _cannot_draw(self, card: str) -> RuledOutError:
        return RuledOutError(f"by what seat {self.viewer + 1} has seen, the deck has no {card}")

    def _hand_needed(self, move: str, example: str) -> HandShownError:
        return HandShownError(f"{shown(move)} shows a hand; list it, like '{move} {SHOWING} {example}'")

    @abstractmethod
    def seen(self, determinization: Timeline, code: int) -> str:
        """The text of a legal move, with what it hides from the viewer left out and what it shows put in."""

    @abstractmethod
    def draws_of(self, cards: str) -> list[str]:
        """The moves that draw a typed list of cards."""

    @abstractmethod
    def _determinize_for(self, view: Timeline, move: str, hand: list[str]) -> tuple[Timeline, int]:
        """A determinization in which the move is legal, if any is, and the move's code there."""

    @abstractmethod
    def _all_draws(self) -> list[str]:
        """A draw for each card of the game."""

    @abstractmethod
    def _others_moves(self, view: Timeline) -> list[str]:
        """`possible_moves` at another seat's decision."""

    @abstractmethod
    def _check_memory(self, view: Timeline) -> None:
        """Rules out a view that contradicts what it remembers."""
