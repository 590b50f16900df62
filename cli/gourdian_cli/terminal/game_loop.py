"""The conversation of `gourdian play`: what has happened, the table, the choices, and one line of input."""

from collections.abc import Callable

import click

from gourdian import GourdianError, Hint
from gourdian.errors import counted
from gourdian.session import RecordFile, Revision, SaveError, Session, Waiting, score_worth
from gourdian_cli.terminal import corrections, drawing, game_help, game_story
from gourdian_cli.terminal.console import Console, number_reader
from gourdian_cli.terminal.drawing import hints
from gourdian_cli.terminal.drawing.choices import draw_choices
from gourdian_cli.terminal.output import stop_on_ctrl_c, wrapped

Search = Callable[..., Hint]
"""Takes a view, with the `moves` to ask about and a `stop`."""

_MOST_UNDOS = 1000


class GameLoop:
    def __init__(self, session: Session, file: RecordFile, console: Console, search: Search) -> None:
        self._session, self._file, self._console, self._search = session, file, console, search
        self._path = file.path
        self._told = dict.fromkeys(session.people, session.resumed_at)  # how many moves each has heard of
        self._at_keyboard: int | None = None
        self._hint: Hint | None = None
        self._choices: list[str] = []
        self._noted = set(session.notes)

    def run(self) -> None:
        """Until the game is over. Leaving before that raises click.Abort."""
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
        match game_help.read_command(line):
            case "hint", move:
                self._show_table(self._find_hint(move))
            case "history", "":
                self._console.show(game_story.history(self._session.history()) or ["No moves yet."])
            case "undo", "" | "turn" | "move" as amount:
                self._undo(whole_turn=amount != "move")
            case "undo", count if count.isdecimal():
                self._undo(whole_turn=True, times=number_reader(1, _MOST_UNDOS)(count))
            case "redo", "":
                self._tell_of(self._session.redo(), "Made again:")
            case "correct", rest:
                self._correct(rest)
            case "set", "" | "table" | "right":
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
            with game_help.suggesting_a_command(line):
                self._session.enter(line, self._ask_for_hand)
        self._go_on()

    def _ask_for_hand(self) -> str:
        return self._console.answer("The cards in that hand", str)

    def _undo(self, whole_turn: bool, times: int = 1) -> None:
        revisions = [self._session.undo(whole_turn)]
        while len(revisions) < times and self._session.can_undo:
            revisions.append(self._session.undo(whole_turn))
        self._console.tell(*map(game_story.undone, revisions))
        self._go_on_after(*revisions)

    def _correct(self, words: str) -> None:
        if correction := corrections.ask_for_correction(self._console, self._session, words):
            self._tell_of(self._session.correct(*correction, self._ask_for_hand), "The game now goes:")

    def _tell_of(self, revision: Revision, heading: str) -> None:
        self._console.show([heading, *game_story.revised(self._session, revision)])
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
        self._mention_a_new_file()
        self._hint, self._choices = None, session.choices()
        had_news = self._tell_news()
        wants_hint = session.is_followed and self._is_own_decision() and len(self._choices) > 1
        if session.waiting is not Waiting.DRAW or not had_news:  # otherwise, once the cards are in hand
            self._show_table(self._find_hint() if wants_hint else None)
        if session.waiting is Waiting.OVER:
            with stop_on_ctrl_c() as stop:
                self._console.tell(" ".join(score_worth(session.record, stop=stop).sentences()))

    def _let_engines_play(self) -> None:
        """Someone alone at the keyboard hears of each seat's moves while the next seat thinks."""
        session, last_mover = self._session, None
        with stop_on_ctrl_c() as stop:
            while session.waiting is Waiting.ENGINE and not stop.is_set():
                if session.mover != last_mover and len(session.people) == 1:
                    self._tell_news()
                last_mover = session.mover
                session.step_engine(stop)

    def _tell_news(self) -> bool:
        """Whether there was any."""
        watcher = self._session.watcher
        news = game_story.news(self._session, self._told[watcher])
        self._told[watcher] = len(self._session)
        if news:
            self._console.tell(*news)
        return bool(news)

    def _mention_a_new_file(self) -> None:
        if self._file.path != self._path:
            self._console.tell(
                f"Something else has written {self._path}, which is left as it is. "
                f"This game goes on in {self._file.path}."
            )
            self._path = self._file.path

    def _hand_over(self, watcher: int) -> None:
        """Between people at one keyboard, neither must see the other's hand."""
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
