"""Asking what really happened in a game: in an earlier turn, or on the table as it is now."""

from functools import cache

import click

from gourdian import GourdianError, State
from gourdian.errors import counted, shown
from gourdian.session import Correction, PlayedMove, PlayedTurn, Session
from gourdian_cli.terminal import drawing, game_help, game_story
from gourdian_cli.terminal.asking import FORMS
from gourdian_cli.terminal.console import Console, number_reader

_TURNS_TO_CHOOSE_FROM = 10


class Corrector:
    """Each command takes the words that were typed after its name, and asks for what they leave out. It
    gives None if the person backs out."""

    def __init__(self, console: Console, session: Session) -> None:
        self._console, self._session = console, session
        self._ask_for_hand = cache(lambda: ask_for_hand(console))

    def correct(self, words: str) -> Correction | None:
        turn, line = self._turn_and_moves("correct", words, "What should it be (Enter leaves it)? ")
        return self._session.propose_turn(turn.number, line, self._ask_for_hand) if turn and line else None

    def insert(self, words: str) -> Correction | None:
        """Unless the line says where, its moves go at the last point of the turn that loses fewest others."""
        turn, line = self._turn_and_moves("insert", words, "What was left out (Enter for nothing)? ")
        if not (turn and line):
            return None
        line, _, following = line.partition(" before ")
        corrections, faults = [], []
        for move in reversed(_matching(turn, following)):
            try:
                corrections.append(self._session.propose(move.index, line, 0, self._ask_for_hand))
            except GourdianError as fault:
                faults.append((not move.is_draw, fault))
        if not corrections:
            raise max(reversed(faults), key=lambda found: found[0])[1]
        return min(corrections, key=lambda correction: len(correction.dropped))

    def delete(self, words: str) -> Correction | None:
        turn, text = self._turn_and_moves("delete", words, "Which move, or all (Enter for none)? ")
        if not (turn and text):
            return None
        if text == "all":
            return self._session.propose(turn.entered[0].index, remove=len(turn.entered))
        return self._session.propose(_matching(turn, text)[-1].index)

    def restore(self, words: str) -> Correction | None:
        versions = self._session.earlier_versions()
        if versions and not words:
            for version in versions:
                heading = f"Version {version.number} has these moves, which the game now lacks:"
                lines = game_story.lost_moves(heading, version.missing, self._session.record.variant.seats)
                self._console.show(lines or [f"Version {version.number} has no move that the game lacks."])
            if not (words := self._console.ask("Go back to which version (Enter for none)? ")):
                return None
        return self._session.propose_restoring(number_reader(1, len(versions))(words) if versions else 1)

    def is_wanted(self, correction: Correction) -> bool:
        """Shows all that it would take out. At a keyboard, losing a later move needs a yes."""
        console, seats = self._console, self._session.record.variant.seats
        console.tell(*correction.warnings)
        console.show(game_story.lost_moves("Taken out:", correction.replaced, seats))
        heading = f"This drops {counted(len(correction.dropped), 'later move')}:"
        console.show(game_story.lost_moves(heading, correction.dropped, seats))
        return not (correction.dropped and console.is_terminal) or console.confirm("Go ahead?", False)

    def _turn_and_moves(self, command: str, words: str, question: str) -> tuple[PlayedTurn | None, str]:
        console, session = self._console, self._session
        turns = {turn.number: turn for turn in session.history() if turn.correctable}
        if not turns:
            raise GourdianError("there is no turn to correct yet")
        if not words:
            console.show(game_story.history(list(turns.values())[-_TURNS_TO_CHOOSE_FROM:]))
            if not (words := console.ask("Which turn (Enter for none)? ")):
                return None, ""
        digits, _, line = words.replace(":", " ", 1).removeprefix("turn").strip().partition(" ")
        if not digits.isdecimal():
            raise GourdianError(game_help.usage(command))
        if (turn := turns.get(number_reader(0, session.turn_number)(digits))) is None:
            raise GourdianError(f"turn {digits} has no move that you entered")
        if not line:
            table = drawing.draw(session.view_at(turn.start))
            console.show(["", f"Before turn {turn.number}:", *table, "", *game_story.history([turn])])
            own = [move.text for move in turn.entered]
            line = console.ask(question, own if command == "delete" else session.choices(turn.start))
        return turn, line.strip().lower()


def _matching(turn: PlayedTurn, start: str) -> list[PlayedMove]:
    """The turn's moves that begin with these words. An unseen card need not be typed."""
    wanted = start.replace("?", "").split()
    moves = [
        move for move in turn.entered if move.text.lower().replace("?", "").split()[: len(wanted)] == wanted
    ]
    if not moves:
        raise GourdianError(f"turn {turn.number} has no {shown(start)}; it was {turn.text}")
    return moves


def ask_for_hand(console: Console) -> str:
    return console.answer("The cards in that hand", str)


def ask_for_table(console: Console, session: Session) -> State | None:
    """None if nothing is changed, or the questions are abandoned."""
    view = session.view()
    try:
        table = FORMS[view.game](console, session.record.variant.rules).amend(view)
    except click.Abort:
        return None
    return None if table.dumps() == view.dumps() else table
