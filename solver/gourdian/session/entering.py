"""Who or what makes the next move of a record, and making the moves that a person types."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from gourdian.errors import GourdianError, IllegalMoveError, InvalidMoveError, counted, shown
from gourdian.model.observer import SHOWING, UNSEEN, HandShownError, Observer
from gourdian.model.record import Record, Step
from gourdian_ext.core import Timeline

AskForHand = Callable[[], str] | None
"""Gives the cards of a hand that a move shows, if its text does not."""

_DRAW = re.compile(r"(?i)draw\b")


class Waiting(StrEnum):
    MOVE = "move"  # for a person to enter a decision, which at a real table may be another seat's
    DRAW = "draw"  # for a person to name the real cards drawn
    ENGINE = "engine"
    OVER = "over"


@dataclass(frozen=True)
class Entry:
    """What became of a line of moves."""

    player: int  # who entered it
    made: tuple[str, ...]
    unmade: tuple[str, ...]  # those that came after a hidden card was brought to light

    def sentences(self) -> list[str]:
        return cut_short(self.unmade)


def cut_short(unmade: Sequence[str]) -> list[str]:
    """What to say of the moves at the end of a line that were not tried."""
    left_out = shown(", ".join(unmade))
    return [f"The line stops where you see new cards, so {left_out} is left out."] if unmade else []


def was_entered(record: Record, step: Step) -> bool:
    return step.sets_table or record.asks_person(step.before)


def waiting_for(record: Record) -> Waiting:
    """The automatic draws must have been made."""
    if record.now.is_over:
        return Waiting.OVER
    if not record.asks_person(record.now):
        return Waiting.ENGINE
    return Waiting.DRAW if record.now.is_chance else Waiting.MOVE


def automatic_draw(record: Record) -> str | None:
    """The draw that is due, if nobody is asked for it: the deal makes it, or it goes to a hidden hand."""
    if not record.now.is_chance or record.asks_person(record.now):
        return None
    code = None if record.deal is None else record.now.dealt_move(record.deal)
    return f"draw {UNSEEN}" if code is None else record.variant.move_text(code)


def make_automatic_draws(record: Record) -> None:
    while text := automatic_draw(record):
        record.push(text)


def draws_due(record: Record) -> int:
    """How many cards the mover is to draw in a row."""
    drawer = record.now.mover
    sample, count = record.now.sample(drawer, 0), 0
    while sample.is_chance and sample.mover == drawer:
        count += sample.push(sample.legal_moves()[0])
    return count


def can_follow(observer: Observer, view: Timeline, move: str) -> bool:
    """Whether another seat's move fits all that the viewer remembers. A hand that it shows is asked for."""
    try:
        with suppress(HandShownError):
            observer.follow(view, move)
    except IllegalMoveError:
        return False
    return True


def speaks_for(record: Record, author: int, position: Timeline) -> bool:
    """Whether a line of the author's may have the next move in it. In a dealt game it has only their own,
    since even the refusal of another seat's move would tell of that seat's cards."""
    return record.viewer is not None or position.mover == author


def brings_card_to_light(record: Record, author: int) -> bool:
    """Whether the last move of a dealt game has shown the author a hand, or is followed by their draw. The
    rest of a line is then not tried, since its refusal would tell of those cards with no move made."""
    if record.deal is None:
        return False
    last = record.steps[-1]
    draws = record.now.is_chance and record.now.mover == author
    return draws or SHOWING in record.variant.observer(author).seen(last.before, last.code)


def enter_next(record: Record, texts: deque[str], ask_for_hand: AskForHand, author: int) -> None:
    """Make the first of a line's moves, after any automatic draws that the line leaves out, and take it off
    `texts`. Real cards drawn are taken together. A fault may leave the record half changed."""
    length = len(record.steps)
    make_automatic_draws(record)
    names_an_automatic_draw = UNSEEN in texts[0] or waiting_for(record) is not Waiting.DRAW
    if len(record.steps) > length and _DRAW.match(texts[0]) and names_an_automatic_draw:
        first, *_ = record.splice(length)
        _confirm_draw(record, texts.popleft(), first, author)
        return
    waiting = waiting_for(record)
    if waiting is Waiting.ENGINE or (waiting is Waiting.MOVE and not speaks_for(record, author, record.now)):
        raise GourdianError(
            f"your moves end before {shown(texts[0])}: seat {record.now.mover + 1} is to move"
        )
    if waiting is Waiting.DRAW:
        _draw(record, texts)
        return
    text = texts.popleft()
    try:
        record.push(text)
    except HandShownError:
        if ask_for_hand is None:
            raise
        record.push(f"{text} {SHOWING} {ask_for_hand().replace(',', ' ')}")


def reason_for(fault: GourdianError) -> str:
    """Why a move was refused, without the move's notation."""
    return str(fault).split(" is not legal: ", 1)[-1]


def _confirm_draw(record: Record, text: str, draw: Step, author: int) -> None:
    is_right = speaks_for(record, author, draw.before) and text.lower().split() == draw.text.split()
    if record.deal is not None and UNSEEN not in text and not is_right:
        raise GourdianError(f"{shown(text)} cannot be entered: in this game the deal makes the draws")
    record.push(text if record.deal is None else draw.text)


def _draw(record: Record, texts: deque[str]) -> None:
    """The cards may come in any order, and without the word `draw`."""
    observer, due = record.variant.observer(record.now.mover), draws_due(record)
    pending: list[str] = []
    while texts:
        try:
            pending += observer.draws_of(_DRAW.sub("", texts[0]))
        except GourdianError:
            if pending:
                break
            if _is_move(record, texts[0]):
                cards = counted(due, "card")
                raise GourdianError(
                    f"{shown(texts[0])} cannot come next: first name the {cards} drawn"
                ) from None
            raise
        if _DRAW.match(texts.popleft()) and len(pending) == due:
            break  # what follows is a move, even if it is also a card's name
    if not 0 < len(pending) <= due:
        raise GourdianError(f"that is {counted(len(pending), 'card')}, but you draw {due}")
    while pending:
        possible = observer.possible_moves(record.now) if len(pending) > 1 else pending
        text = next((text for text in pending if text in possible), pending[0])
        record.push(text)
        pending.remove(text)


def _is_move(record: Record, text: str) -> bool:
    try:
        record.variant.read_move(text)
    except InvalidMoveError:
        return False
    return True
