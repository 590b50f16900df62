"""What a page is looking at: the game now or earlier, perhaps with moves that are not yet part of it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from gourdian import GourdianError, View
from gourdian.model import Data, Record, seen_by
from gourdian.session import Correction, HandShownError, PlayedTurn, Seating, Session, Waiting
from gourdian_app.open_games import HIGHEST, PUZZLE
from gourdian_app.request import MAX_SEATS, Answer, Request
from gourdian_app.store import StaleError

MAX_LINE_MOVES = 100


class Mode(StrEnum):
    PLAY = "play"  # each move is made in the game
    LOOK = "look"  # at an earlier table
    TRY = "try"  # moves are only valued
    RETRY = "retry"  # a whole turn is judged, and the best one is kept back
    REPLACE = "replace"  # the line will take the place of a move
    INSERT = "insert"  # the line will go before a move
    DELETE = "delete"  # `count` moves will be taken out
    RESTORE = "restore"  # the game will go back to its earlier version number `count`

    @property
    def is_trial(self) -> bool:
        return self in (Mode.TRY, Mode.RETRY)

    @property
    def is_correction(self) -> bool:
        return self in (Mode.REPLACE, Mode.INSERT, Mode.DELETE, Mode.RESTORE)

    @property
    def takes_moves(self) -> bool:
        return self not in (Mode.LOOK, Mode.DELETE, Mode.RESTORE)


@dataclass(frozen=True)
class Cursor:
    session: Session
    holder: int | None  # the seat that the page says has the device
    mode: Mode
    at: int  # the number of the record's moves before it
    line: tuple[str, ...] = ()  # the moves tapped from there
    count: int = 1

    @classmethod
    def read(cls, request: Request, session: Session) -> Self:
        keys, now = request.keys, len(session)
        mode = Mode(keys.choice("mode", Mode, Mode.PLAY))
        line = tuple(str(move) for move in keys.as_items("line", keys.value("line", [])))
        if len(line) > MAX_LINE_MOVES:
            keys.fail("line", f"it is over the limit of {MAX_LINE_MOVES} moves")
        at, holder = keys.integer("at", 0, now, now), request.optional_integer("holder", 1, MAX_SEATS)
        if request.name.startswith(PUZZLE):
            mode, at = Mode.RETRY, now
        if request.name.startswith(HIGHEST) and mode != Mode.TRY:
            return cls(session, holder, Mode.LOOK, at)
        if session.waiting == Waiting.OVER:  # nothing is hidden any more, so a page may name any seat
            holder = request.optional_integer("seat", 1, MAX_SEATS) or holder
        if mode == Mode.PLAY or (at == now and not mode.is_trial and mode != Mode.RESTORE):
            return cls.now(session, holder)
        return cls(
            session, holder, mode, at, line if mode.takes_moves else (), keys.integer("count", 0, 999, 1)
        )

    @classmethod
    def now(cls, session: Session, holder: int | None) -> Self:
        return cls(session, holder, Mode.PLAY, len(session))

    def to_dict(self) -> Answer:
        """As `read` takes it."""
        if self.mode == Mode.PLAY:
            return {}
        details = {"line": self.line} if self.mode.takes_moves else {"count": self.count}
        return {"mode": self.mode, "at": self.at, **({} if self.mode == Mode.LOOK else details)}

    @property
    def is_shared(self) -> bool:
        """Whether people at this device are keeping cards from each other."""
        return len(self.session.people) > 1 and self.session.waiting != Waiting.OVER

    @property
    def is_covered(self) -> bool:
        """Whether the device must first be passed on. Until it is, the page is sent no card at all."""
        return self.is_shared and self.holder != self.session.watcher + 1

    @property
    def viewer(self) -> int:
        """Whose cards are shown. Once the game is over, each of its people may go back over their own."""
        session, player = self.session, (self.holder or 0) - 1
        return player if session.waiting == Waiting.OVER and player in session.people else session.watcher

    def require_holder(self) -> None:
        if self.is_covered:
            raise StaleError(f"the device must be passed to seat {self.session.watcher + 1} first")

    @cached_property
    def origin(self) -> View:
        """The table before `line`, as the person at the device saw it."""
        self.require_holder()
        return self.session.view_at(self.at, self.viewer)

    @cached_property
    def history(self) -> list[PlayedTurn]:
        return self.session.history(self.viewer)

    @property
    def turn(self) -> PlayedTurn | None:
        """The one that move `at` belongs to."""
        return next((turn for turn in self.history if any(one.index == self.at for one in turn.moves)), None)

    def played(self) -> list[Data]:
        """At an earlier table that is only being looked at, the effects of the rest of its turn."""
        if self.mode != Mode.LOOK or (turn := self.turn) is None:
            return []
        return self.session.effects(self.at, self.viewer, until=turn.start + len(turn.moves))

    @cached_property
    def after_line(self) -> tuple[View, Session | None]:
        """The table after `line`, and the session whose choices come next, or None if no more can.

        A line is played from the view alone, as real cards are followed, so it can show no hidden card.
        """
        origin = self.origin
        if self.mode == Mode.PLAY or not self.mode.takes_moves:
            return origin, self.session if self.mode == Mode.PLAY else None
        if self.mode.is_trial and not is_own_decision(origin):
            raise GourdianError("a move can be tried only where you had one to choose")
        start = Record.at(seen_by(origin, origin.viewer))
        trial = Session(Seating(table=True, seat=origin.viewer + 1).apply(start))
        enters_every_seat = self.mode.is_correction and self.session.is_followed
        turn_number = trial.turn_number
        for move in self.line:
            try:
                trial.enter(move)
            except HandShownError:
                if enters_every_seat:
                    raise
                return trial.view(), None
        view = trial.view()
        goes_on = enters_every_seat or (trial.turn_number == turn_number and is_own_decision(view))
        return view, trial if goes_on and not view.is_over else None

    @property
    def can_hint(self) -> bool:
        return not self.mode.is_correction and self.mode != Mode.RETRY and is_own_decision(self.origin)

    @property
    def can_be_judged(self) -> bool:
        return self.mode == Mode.RETRY and self.after_line[1] is None

    def correction(self) -> Correction | None:
        """What saving would do to the game. It is None until there is something to save."""
        self.require_holder()
        if self.mode == Mode.RESTORE:
            return self.session.propose_restoring(self.count)
        if self.mode == Mode.DELETE:
            return self.session.propose(self.at, remove=self.count)
        if self.mode.is_correction and self.line:
            return self.session.propose(self.at, ", ".join(self.line), remove=int(self.mode == Mode.REPLACE))
        return None


def is_own_decision(view: View) -> bool:
    return view.player == view.viewer and not (view.is_chance or view.is_over)
