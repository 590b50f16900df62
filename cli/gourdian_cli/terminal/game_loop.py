"""The conversation of `gourdian play`: what has happened, the table, the choices, and one line of input."""

from collections.abc import Callable
from functools import partial

import click

from gourdian import GourdianError, Hint
from gourdian.errors import counted
from gourdian.model import sentences
from gourdian.runtime import finish
from gourdian.session import (
    Correction,
    RecordFile,
    Revision,
    SaveError,
    Session,
    Waiting,
    find_large_mistake,
    score_worth,
)
from gourdian_cli.terminal import corrections, drawing, game_help, game_story
from gourdian_cli.terminal.console import Console, number_reader
from gourdian_cli.terminal.drawing import hints
from gourdian_cli.terminal.drawing.choices import draw_choices
from gourdian_cli.terminal.output import stop_on_ctrl_c, wrapped

Search = Callable[..., Hint]
"""Takes a view, with the `moves` to ask about and a `stop`."""

_MOST_UNDOS = 1000


class GameLoop:
    def __init__(
        self, session: Session, file: RecordFile, console: Console, search: Search, *, teaches: bool
    ) -> None:
        self._teaches = teaches
        self._session, self._file, self._console, self._search = session, file, console, search
        # For each person, how many of the moves they have heard of.
        self._told = {player: session.last_decision(player) + 1 for player in session.people}
        self._at_keyboard: int | None = None
        self._hint: Hint | None = None
        self._choices: list[str] = []
        self._noted = set(session.notes)

    def run(self) -> None:
        """Play until the game is over. Leaving before that raises click.Abort."""
        self._console.tell(game_help.GREETING)
        self._go_on()
        while self._session.waiting is not Waiting.OVER or self._takes_back_the_end():
            try:
                self._obey(self._console.ask(self._prompt(), self._completions()))
            except SaveError:
                raise
            except GourdianError as fault:
                self._console.refuse(fault)

    def _takes_back_the_end(self) -> bool:
        """A slip of the finger can end a game too."""
        worth_asking = self._console.is_terminal and self._session.can_undo
        while worth_asking and self._console.confirm("Undo the last move?", False):
            self._undo(whole_turn=False)
            if self._session.waiting is not Waiting.OVER:
                return True
        return False

    def _obey(self, line: str) -> None:
        corrector = corrections.Corrector(self._console, self._session)
        match game_help.read_command(line):
            case "hint", move:
                self._show_table(self._find_hint(move))
            case "history", "":
                self._console.show(game_story.history(self._session.history()) or ["No moves yet."])
            case "undo", "" | "move" as amount:
                self._undo(whole_turn=amount != "move")
            case "undo", count if count.isdecimal():
                self._undo(whole_turn=True, times=number_reader(1, _MOST_UNDOS)(count))
            case "redo", "":
                self._tell_of(self._session.redo(), "Made again:")
            case "correct" | "insert" | "delete" | "restore" as command, rest:
                correction = getattr(corrector, command)(rest)
                self._apply(correction if correction and corrector.is_wanted(correction) else None)
            case "set", "":
                self._set_table()
            case "show", "":
                self._show_table(self._hint)
            case "help", _:
                self._console.show(game_help.lines())
            case "quit", "":
                raise click.Abort
            case None:
                self._enter(line or self._default())
            case command, _:
                raise GourdianError(game_help.usage(command))

    def _enter(self, line: str) -> None:
        if not line and self._session.waiting is not Waiting.ENGINE:
            raise GourdianError("type one of the choices, or help")
        if line:
            takes_hint = self._hint is not None and line == self._default()
            with game_help.suggesting_a_command(line):
                entry = self._session.enter(line, partial(corrections.ask_for_hand, self._console))
            self._console.tell(*entry.sentences())
            if self._teaches and not takes_hint and self._tries_again():
                self._go_on_after(self._session.undo())
                return
        self._go_on()

    def _tries_again(self) -> bool:
        """Offer another try after a large mistake. The better turn is shown only if that is declined."""
        with stop_on_ctrl_c() as stop:
            mistake = finish(find_large_mistake(self._session, stop))
        if mistake is None:
            return False
        self._console.tell(*mistake.sentences())
        if self._console.confirm("Try the turn again?", True):
            return True
        turn = mistake.turn
        self._console.tell(f"Better was: {' '.join(sentences(turn.position, turn.best))}", *turn.why)
        return False

    def _undo(self, whole_turn: bool, times: int = 1) -> None:
        """A run of undos stops where the keyboard changes hands, so that no hand is shown to a rival."""
        session, revisions = self._session, list[Revision]()
        if not session.can_undo:
            raise GourdianError("there is nothing to take back")
        while len(revisions) < times and session.watcher == self._at_keyboard:
            if (revision := session.next_undo(whole_turn)) is None or not self._may_take_back(revision):
                break
            revisions.append(session.undo(whole_turn))
            self._console.tell(revision.sentences()[0])
            self._console.show(game_story.history(revision.removed[:1] if revision.kind == "undo" else ()))
        self._go_on_after(*revisions)

    def _may_take_back(self, revision: Revision) -> bool:
        is_anothers = revision.author not in (None, revision.player)
        return not (is_anothers and self._console.is_terminal) or self._console.confirm(
            revision.question(), False
        )

    def _apply(self, correction: Correction | None) -> None:
        if correction is None or correction.changes_nothing:
            self._console.tell("The game is left as it was.")
        else:
            self._tell_of(self._session.apply(correction), "The game now goes:")

    def _tell_of(self, revision: Revision, heading: str) -> None:
        lines = [heading, *game_story.history(revision.added)] if revision.added else []
        if revision.kind == "redo":
            lines += game_story.lost_moves("Not kept:", revision.dropped, self._session.record.variant.seats)
        elif revision.dropped:
            lines.append("undo puts everything back as it was.")
        self._console.show(lines)
        self._go_on_after(revision)

    def _set_table(self) -> None:
        if table := corrections.ask_for_table(self._console, self._session):
            self._session.set_table(table)
            self._go_on()
        else:
            self._console.tell("The table is left as it was.")

    def _default(self) -> str:
        """What Enter alone stands for."""
        if self._hint is not None:
            return drawing.moves_text(self._hint.turns[0].moves)
        return self._choices[0] if len(self._choices) == 1 else ""

    def _prompt(self) -> str:
        session = self._session
        if session.waiting is Waiting.DRAW:
            return f"Your draw ({counted(session.draws_due(), 'card')})> "
        if session.waiting is Waiting.ENGINE:
            return f"Stopped (Enter: let seat {session.mover + 1} play)> "
        who = "You" if session.record.variant.seats == 1 else f"Seat {session.mover + 1}"
        default = "the best turn" if self._hint is not None else self._default()
        return f"{who} (Enter: {default})> " if default else f"{who}> "

    def _completions(self) -> list[str]:
        moves = [choice.removeprefix("draw ") for choice in self._choices]
        return [*moves, *(f"hint {move}" for move in moves if self._is_own_decision()), *game_help.COMMANDS]

    def _is_own_decision(self) -> bool:
        return self._session.waiting is Waiting.MOVE and self._session.mover == self._session.watcher

    def _find_hint(self, move: str = "") -> Hint:
        if not self._is_own_decision():
            raise GourdianError("a hint is for when you have a move to choose")
        with stop_on_ctrl_c() as stop:
            self._hint = self._search(self._session.view(), moves=[move] if move else [], stop=stop)
        return self._hint

    def _go_on_after(self, *revisions: Revision) -> None:
        """The person at the keyboard has been told of it. The others hear again of what has changed."""
        changed = (turn for revision in revisions for turn in revision.removed + revision.added)
        start = min((turn.start for turn in changed), default=len(self._session))
        self._told = {player: min(told, start) for player, told in self._told.items()}
        if self._at_keyboard is not None:
            self._told[self._at_keyboard] = len(self._session)
        self._go_on()

    def _go_on(self) -> None:
        """After any change to the game: the engines play, and the watcher hears what has happened."""
        session = self._session
        self._let_engines_play()
        self._hand_over(session.watcher)
        self._console.tell(*filter(None, [self._file.take_notice()]))
        self._hint, self._choices = None, session.choices()
        had_news = self._tell_news()
        wants_hint = session.is_followed and self._is_own_decision() and len(self._choices) > 1
        if session.waiting is not Waiting.DRAW or not had_news:  # otherwise, once the cards are in hand
            self._show_table(self._find_hint() if wants_hint else None)
        self._mention_waiting_turns()
        if session.waiting is Waiting.OVER:
            self._console.tell(session.ending()[0])
            with stop_on_ctrl_c() as stop:
                self._console.tell(" ".join(finish(score_worth(session.record, stop=stop)).sentences()))

    def _let_engines_play(self) -> None:
        """If the engines search, a lone player is told each seat's moves without waiting for the rest."""
        session, last_mover = self._session, None
        tells_early = len(session.people) == 1 and "hard" in session.record.played_by
        with stop_on_ctrl_c() as stop:
            while session.waiting is Waiting.ENGINE and not stop.is_set():
                if session.mover != last_mover and tells_early:
                    self._tell_news()
                last_mover = session.mover
                finish(session.engine_turn(stop))

    def _tell_news(self) -> bool:
        """Whether there was any."""
        watcher = self._session.watcher
        news = self._session.news(since=self._told[watcher])
        self._told[watcher] = len(self._session)
        self._console.tell(*(" ".join(passage.sentences) for passage in news))
        return bool(news)

    def _mention_waiting_turns(self) -> None:
        session = self._session
        if count := session.waiting_turns:
            when = "Type redo" if session.can_resume else f"Finish turn {session.turn_number}, and type redo"
            self._console.tell(f"A correction cut off {counted(count, 'turn')}. {when} to go on as before.")

    def _hand_over(self, watcher: int) -> None:
        """Clear the screen between people at one keyboard, so that neither sees the other's hand."""
        shared = len(self._session.people) > 1 and self._console.is_terminal
        if shared and watcher != self._at_keyboard and self._session.waiting is not Waiting.OVER:
            if self._at_keyboard is not None:
                self._console.clear()
            self._console.ask(f"Pass the keyboard to seat {watcher + 1}, and press Enter. ")
        self._at_keyboard = watcher

    def _show_table(self, hint: Hint | None) -> None:
        view = self._session.view()
        lines = ["", *drawing.draw(view, hint.turns[0].moves if hint else ()), ""]
        if self._choices:
            lines += draw_choices(view, self._choices)
        if hint is not None:
            notes = [note for note in hint.notes if note not in self._noted]
            self._noted.update(notes)
            lines += ["", *hints.brief(view, hint), *(line for note in notes for line in wrapped(note))]
        self._console.show(lines)
