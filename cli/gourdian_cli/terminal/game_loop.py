"""The conversation of `gourdian play`: what has happened, the table, the choices, and one line of input."""

from collections.abc import Callable, Sequence
from itertools import groupby

import click

from gourdian import GourdianError, Hint, InvalidMoveError, State, View
from gourdian.errors import counted, shown
from gourdian.model import HUMAN
from gourdian.session import Session
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.drawing import hints
from gourdian_cli.terminal.drawing.choices import draw_choices
from gourdian_cli.terminal.output import wrapped

_COMMANDS = {
    "hint": "suggests a turn, which Enter then takes",
    "undo": "takes back the last thing entered",
    "show": "draws the table again",
    "help": "says this",
    "quit": "leaves; the game is saved after every move",
}


class GameLoop:
    def __init__(self, session: Session, console: Console, search: Callable[[View], Hint]) -> None:
        self._session, self._record, self._console, self._search = session, session.record, console, search
        self._told = [len(self._record.steps)] * self._record.variant.seats  # moves, by player
        self._at_keyboard: int | None = None
        self._hint: Hint | None = None
        self._choices: list[str] = []
        self._noted: set[str] = set()

    def run(self) -> None:
        """Until the game is over. Leaving before that raises click.Abort."""
        self._console.tell(f"Type a move, or one of: {', '.join(_COMMANDS)}. Tab completes.")
        self._session.advance()
        self._show_news()
        while not self._record.now.is_over or self._takes_back_the_end():
            try:
                self._obey(self._console.ask(self._prompt(), self._completions()))
            except GourdianError as fault:
                self._console.refuse(fault)

    def _takes_back_the_end(self) -> bool:
        """A slip of the finger can end a game too."""
        worth_asking = self._console.is_terminal and self._session.can_undo
        if not (worth_asking and self._console.confirm("Undo the last move?", False)):
            return False
        self._undo()
        return True

    def _obey(self, line: str) -> None:
        match line.lower():
            case "hint":
                self._show_table(self._find_hint())
            case "undo":
                self._undo()
            case "show":
                self._show_table(self._hint)
            case "help" | "?":
                self._console.show(f"  {name}  {meaning}" for name, meaning in _COMMANDS.items())
                self._console.tell("Moves are typed as the choices show them. Commas go between several.")
            case "quit" | "exit":
                raise click.Abort
            case _:
                self._enter(line or self._default())

    def _enter(self, line: str) -> None:
        if not line:
            raise GourdianError("type one of the choices, or help")
        try:
            self._session.enter(line, lambda: self._console.answer("The cards in that hand", str))
        except InvalidMoveError:
            from difflib import get_close_matches

            if meant := get_close_matches(line.lower()[:20], list(_COMMANDS), n=1, cutoff=0.7):
                raise GourdianError(f"{shown(line)} is not a move; did you mean {meant[0]!r}?") from None
            raise
        self._show_news()

    def _undo(self) -> None:
        self._console.tell(f"Taken back: {', '.join(self._session.undo())}.")
        self._told = [min(told, len(self._record.steps)) for told in self._told]
        self._show_news()

    def _default(self) -> str:
        """What Enter alone stands for."""
        if self._hint is not None:
            return ", ".join(map(str, self._hint.turns[0].moves))
        return self._choices[0] if len(self._choices) == 1 else ""

    def _prompt(self) -> str:
        now = self._record.now
        if now.is_chance:
            return f"Your draw ({counted(self._session.draws_due(), 'card')})> "
        who = "You" if self._record.variant.seats == 1 else f"Seat {now.mover + 1}"
        default = "the best turn" if self._hint is not None else self._default()
        return f"{who} (Enter: {default})> " if default else f"{who}> "

    def _completions(self) -> list[str]:
        return [*(choice.removeprefix("draw ") for choice in self._choices), *_COMMANDS]

    def _is_own_decision(self) -> bool:
        now = self._record.now
        return now.mover == self._session.watcher and not (now.is_chance or now.is_over)

    def _find_hint(self) -> Hint:
        if not self._is_own_decision():
            raise GourdianError("a hint is for when you have a move to choose")
        self._hint = self._search(self._session.view())
        return self._hint

    def _show_news(self) -> None:
        """After any change to the record."""
        watcher = self._session.watcher
        self._hand_over(watcher)
        self._hint, self._choices = None, [] if self._record.now.is_over else self._session.choices()
        news = range(self._told[watcher], len(self._record.steps))
        self._told[watcher] = len(self._record.steps)
        for player, indexes in groupby(news, key=lambda index: self._record.steps[index].before.mover):
            self._console.tell(self._report(player, list(indexes)))
        wants_hint = self._record.viewer is not None and self._is_own_decision() and len(self._choices) > 1
        if not self._record.now.is_chance:  # the table is drawn once the cards are in hand
            self._show_table(self._find_hint() if wants_hint else None)
        elif not news:
            self._show_table(None)

    def _hand_over(self, watcher: int) -> None:
        """Between people at one keyboard, neither must see the other's hand."""
        shared = self._record.played_by.count(HUMAN) > 1 and self._console.is_terminal
        if shared and watcher != self._at_keyboard and not self._record.now.is_over:
            if self._at_keyboard is not None:
                self._console.clear()
            self._console.ask(f"Pass the keyboard to seat {watcher + 1}, and press Enter. ")
        self._at_keyboard = watcher

    def _report(self, player: int, indexes: Sequence[int]) -> str:
        variant, steps = self._record.variant, self._record.steps
        if variant.seats == 1:
            told = (variant.narrate(steps[index].before, [steps[index].code]) for index in indexes)
            return " ".join(sentence for sentences in told for sentence in sentences)
        texts = [self._session.seen(index) for index in indexes]
        after = steps[indexes[-1] + 1].before if indexes[-1] + 1 < len(steps) else self._record.now
        gain = after.scores()[player] - steps[indexes[0]].before.scores()[player]
        return f"Seat {player + 1}: {', '.join(texts)}" + f" ({gain:+})" * bool(gain)

    def _show_table(self, hint: Hint | None) -> None:
        view = self._session.view()
        seen = State(view._variant, view._timeline)
        lines = ["", *drawing.draw(seen, hint.turns[0].moves if hint else ()), ""]
        if not seen.is_over:
            lines += draw_choices(seen, self._choices)
        if hint is not None:
            notes = [note for note in hint.notes if note not in self._noted]
            self._noted.update(notes)
            lines += ["", *hints.brief(seen, hint), *(line for note in notes for line in wrapped(note))]
        self._console.show(lines)
