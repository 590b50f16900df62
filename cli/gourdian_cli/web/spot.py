"""What a page is looking at: the game now or earlier, perhaps with moves that are not yet part of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from starlette.exceptions import HTTPException

from gourdian import GourdianError, View
from gourdian.model import Record, seen_by
from gourdian.session import HandShownError, PlayedTurn, Seating, Session, Waiting
from gourdian_cli.web.routing import Call
from gourdian_cli.web.setups import MAX_SEATS

MAX_LINE_MOVES = 100


class Mode(StrEnum):
    PLAY = "play"  # each move is made in the game
    LOOK = "look"  # at an earlier table
    TRY = "try"  # moves are only valued
    CORRECT = "correct"  # moves will replace those that were entered


@dataclass(frozen=True)
class Spot:
    """`at` counts the record's moves before it, and `line` has the moves tried or corrected from there."""

    session: Session
    mode: Mode
    at: int
    line: tuple[str, ...]
    holder: int | None  # the seat that the page says has the device

    @classmethod
    def read(cls, call: Call, session: Session) -> Self:
        keys, now = call.keys, len(session)
        mode = Mode(keys.choice("mode", Mode, Mode.PLAY))
        line = tuple(str(move) for move in keys.as_items("line", keys.value("line", [])))
        if len(line) > MAX_LINE_MOVES:
            keys.fail("line", f"it is over the limit of {MAX_LINE_MOVES} moves")
        at = keys.integer("at", 0, now, now)
        holder = call.optional_integer("seat", 1, MAX_SEATS)
        if mode == Mode.PLAY or (mode != Mode.TRY and at == now):
            return cls.now(session, holder)
        return cls(session, mode, at, () if mode == Mode.LOOK else line, holder)

    @classmethod
    def now(cls, session: Session, holder: int | None) -> Self:
        return cls(session, Mode.PLAY, len(session), (), holder)

    @property
    def is_covered(self) -> bool:
        """Whether the device must first be passed on. Until it is, the page is sent no card at all."""
        session = self.session
        shared = len(session.people) > 1 and session.waiting != Waiting.OVER
        return shared and self.holder != session.watcher + 1

    @property
    def viewer(self) -> int:
        """Whose cards are shown. Once the game is over, each of its people may go back over their own."""
        session, player = self.session, (self.holder or 0) - 1
        return player if session.waiting == Waiting.OVER and player in session.people else session.watcher

    def require_holder(self) -> None:
        if self.is_covered:
            raise HTTPException(409, f"the device must be passed to seat {self.session.watcher + 1} first")

    def origin(self) -> View:
        """The table before `line`, as the person at the device saw it."""
        self.require_holder()
        return self.session.view_at(self.at, self.viewer)

    def turn(self) -> PlayedTurn | None:
        """The one that move `at` belongs to."""
        turns = self.session.history(self.viewer)
        return next((turn for turn in turns if any(move.index == self.at for move in turn.moves)), None)

    def played(self) -> list[dict[str, Any]]:
        """At an earlier table that is only being looked at, the effects of the rest of its turn."""
        if self.mode != Mode.LOOK or (turn := self.turn()) is None:
            return []
        return self.session.effects(self.at, self.viewer, until=turn.start + len(turn.moves))

    def rehearse(self) -> tuple[View, Session | None]:
        """The table after `line`, and the session whose choices come next, or None if no more can.

        A line is played from the view alone, as real cards are followed, so it can show no hidden card.
        """
        origin = self.origin()
        if self.mode in (Mode.PLAY, Mode.LOOK):
            return origin, self.session if self.mode == Mode.PLAY else None
        if self.mode == Mode.TRY and not is_own_decision(origin):
            raise GourdianError("a move can be tried only where you had one to choose")
        start = Record.at(seen_by(origin, origin.viewer))
        trial = Session(Seating(table=True, seat=origin.viewer + 1).apply(start))
        follows_cards, turn_number = self.mode == Mode.CORRECT and self.session.is_followed, trial.turn_number
        for move in self.line:
            try:
                trial.enter(move)
            except HandShownError:
                if follows_cards:
                    raise
                return trial.view(), None
        view = trial.view()
        goes_on = trial.turn_number == turn_number and (follows_cards or is_own_decision(view))
        return view, trial if goes_on and not view.is_over else None


def is_own_decision(view: View) -> bool:
    return view.player == view.viewer and not (view.is_chance or view.is_over)


def require_revision(call: Call) -> None:
    """A move meant for one table must not be made on another."""
    if call.keys.text("revision") != call.site.shelf.revision(call.name):
        raise HTTPException(409, "the game has gone on in another window, and is shown here as it is now")
