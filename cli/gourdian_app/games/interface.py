"""What a game gives the page. It knows how moves are written and what cards say, but decides no rule.

A game's folder also has `entry.js`, `style.css` and these templates, which shared ones include by name:

    setup.html   its own options for a new game
    entry.html   the form for a table
    moves.html   buttons and dialogs for moves that taps on the board cannot make
    cards.html   the questions about an owner's cards
    rules.html   how to play
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from gourdian import GourdianError, Move, State, View
from gourdian.errors import capitalised
from gourdian.formats import Section
from gourdian.model import Data, RulesDraft, Variant, seen_by, variant_of
from gourdian.session import Session, Waiting
from gourdian_app.games.card_form import CardForm


@dataclass(frozen=True)
class Choice:
    """A move as the places to tap for it. They have the keys of the library's drawing, and `card:` is a key
    on a keypad."""

    text: str
    taps: tuple[str, ...] = ()
    label: str = ""  # of a button that makes the move, shown after the taps; with none, the last tap makes it
    figure: str = ""  # what it gains or costs, shown on its last place before that is tapped


@dataclass(frozen=True)
class Motion:
    """What the board shows of one effect."""

    flies: str = ""  # a selector for a piece that comes to where it is now
    flies_from: str = ""  # a place, or nothing for the sky
    scoring: Sequence[str] = ()  # places that stay marked
    rising: Sequence[str] = ()  # places that rise one after another
    figures: Mapping[str, str] = field(default_factory=dict)  # what floats up from each place


@dataclass(frozen=True)
class HighestScore:
    """The best game that is known over all orders of the deck, for one setup with the shipped cards."""

    pieces: Sequence[str]  # which stand for the setup
    record: str
    score: int
    upper: int  # it is proven that no game scores more


@dataclass(frozen=True)
class Situation:
    """A table as one seat sees it, and the session that takes the next move there, if one does."""

    view: View
    session: Session | None

    @property
    def variant(self) -> Variant:
        return variant_of(self.view)

    @cached_property
    def table(self) -> Data:
        return self.view.to_dict()

    @cached_property
    def moves(self) -> list[str]:
        return self.session.choices() if self.session else []

    @property
    def asks_person(self) -> bool:
        return self.session is not None and self.session.waiting in (Waiting.MOVE, Waiting.DRAW)

    @property
    def is_own(self) -> bool:
        """Whether the next move is the viewer's."""
        return self.view.player == self.view.viewer

    def effects(self, move: str) -> list[Data]:
        """What a move would cause. Nothing is known of another seat's, whose cards are hidden."""
        return self.view.effects([move]) if self.is_own else []

    def gain(self, move: str) -> int:
        """What a move would add to the viewer's score at once; 0 for another seat's."""
        if not self.is_own:
            return 0
        self._trial.push(move)
        score = self._trial.scores[self.view.viewer]
        self._trial.pop()
        return score - self.view.scores[self.view.viewer]

    @cached_property
    def _trial(self) -> State:
        return seen_by(self.view, self.view.viewer)

    def place_of(self, card: str) -> str:
        """Where the mover's card is tapped: in the hand, or on a keypad if the hand is hidden."""
        return f"card:{card}" if None in self.table["hands"][self.table["seat"] - 1] else f"hand:{card}"


class GameInterface(ABC):
    game: ClassVar[str]
    title: ClassVar[str]
    emblem: ClassVar[str]  # the piece that stands for the game in a list
    doors: ClassVar[Mapping[str, Sequence[str | None]]]  # the pieces drawn on doors of the first screen
    unsaid_moves: ClassVar[Sequence[str]]  # those that a turn's summary leaves out

    @abstractmethod
    def card_names(self, variant: Variant) -> dict[str, str]:
        """What each card of the game is called, by the word for it in a move."""

    @staticmethod
    @abstractmethod
    def choices(situation: Situation) -> list[Choice]:
        """The situation's moves. A button's label has its price."""

    @staticmethod
    @abstractmethod
    def prompt(situation: Situation, offered: Sequence[Choice]) -> str:
        """What to do next, when a person has a decision to enter."""

    @abstractmethod
    def tip(self, situation: Situation) -> str:
        """The rules of the viewer's present step, in a sentence or two for a newcomer."""

    @abstractmethod
    def goal(self, variant: Variant) -> str:
        """How the game is won, in a sentence or two."""

    @staticmethod
    @abstractmethod
    def why_not(situation: Situation, taps: Sequence[str]) -> str:
        """Why taps on these places make no move, or nothing if they look like no move at all."""

    @abstractmethod
    def about(self, situation: Situation, place: str) -> str:
        """What the card, piece or pile at a place is, and what it does."""

    @abstractmethod
    def phrase(self, variant: Variant, move: str, table: Data | None) -> str:
        """A move in a few words, with no notation. `table` is as it was before the turn, if that is known."""

    @abstractmethod
    def motion(self, effect: Data) -> Motion: ...

    @abstractmethod
    def card_form(self, draft: RulesDraft) -> CardForm: ...

    def status(self, table: Data) -> str:
        """A few words to show under the prompt, for what the board does not draw."""
        return ""

    def still_to_come(self, view: View) -> str:
        """What someone who has not played the game up to this table must be told, to solve it as a puzzle."""
        return ""

    def highest_scores(self) -> Sequence[HighestScore]:
        return ()

    def score(self, amount: int) -> str:
        """With its unit."""
        return str(amount)

    def composed_move(self, answers: Section) -> str:
        """The move that a dialog of the game's `moves.html` has put together."""
        raise GourdianError("this game has no such move")

    def relabelled(self, svg: str) -> str:
        """The library's drawing, with the names that the page gives its places."""
        return svg

    def plain(self, text: str) -> str:
        """The library's words, with the same names."""
        return text

    def in_words(self, variant: Variant, moves: Iterable[Move | str], table: Data | None = None) -> str:
        words = ", ".join(self.phrase(variant, str(move), table) for move in moves)
        return self.plain(capitalised(words))


def words_of(places: Sequence[str]) -> list[str]:
    """The parts of the places' keys, with a keypad's card as one in the hand."""
    return [word for place in places for word in place.replace("card:", "hand:").split(":")]


def refusal_of(situation: Situation, moves: Iterable[str], *, is_of_a_card: bool) -> str:
    """The library's reasons for refusing the moves that some taps may have meant."""
    reasons = (situation.session.why_not(move) for move in moves if situation.session)
    text = "; ".join(dict.fromkeys(reason.rstrip(".") for reason in reasons if reason))
    return f"That card cannot be played: {text[:1].lower()}{text[1:]}" if text and is_of_a_card else text


def signed(amount: int, unit: str = "") -> str:
    """Nothing for 0."""
    sign = "+" if amount > 0 else "\N{MINUS SIGN}"
    return f"{sign}{unit}{abs(amount)}" if amount else ""
