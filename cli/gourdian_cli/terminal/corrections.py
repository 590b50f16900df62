"""Asking what really happened in a game: in an earlier turn, or on the table as it is now."""

import click

from gourdian import GourdianError, State
from gourdian.session import Session
from gourdian_cli.terminal import drawing, game_help, game_story
from gourdian_cli.terminal.asking import FORMS
from gourdian_cli.terminal.console import Console, number_reader

_TURNS_TO_CHOOSE_FROM = 10


def ask_for_correction(console: Console, session: Session, words: str) -> tuple[int, str] | None:
    """A turn's number and its moves, of which the `words` after `correct` may give the first or both."""
    turns = {turn.number: turn for turn in session.history() if turn.correctable}
    if not turns:
        raise GourdianError("there is no turn to correct yet")
    if not words:
        console.show(game_story.history(list(turns.values())[-_TURNS_TO_CHOOSE_FROM:]))
        if not (words := console.ask("Which turn (Enter for none)? ")):
            return None
    digits, _, line = words.replace(":", " ", 1).removeprefix("turn").strip().partition(" ")
    if not digits.isdecimal():
        raise GourdianError(game_help.usage("correct"))
    number = number_reader(0, session.turn_number)(digits)
    if line or (turn := turns.get(number)) is None:
        return number, line
    table = drawing.draw(session.view_at(turn.start))
    console.show(["", f"Before turn {number}:", *table, "", *game_story.history([turn])])
    line = console.ask("What should it be (Enter leaves it)? ", session.choices(turn.start))
    return (number, line) if line else None


def ask_for_table(console: Console, session: Session) -> State | None:
    """None if nothing is changed, or the questions are abandoned."""
    view = session.view()
    try:
        table = FORMS[view.game](console, session.record.variant.rules).amend(view)
    except click.Abort:
        return None
    return None if table.dumps() == view.dumps() else table
