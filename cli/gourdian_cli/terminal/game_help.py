"""The commands that can be typed in place of a move during `gourdian play`."""

from collections.abc import Iterator
from contextlib import contextmanager

from gourdian import GourdianError, InvalidMoveError
from gourdian.errors import shown
from gourdian_cli.terminal.output import wrapped

_FORMS = {
    "hint": "suggests a turn, with its reasons; Enter then takes it",
    "hint MOVE": "compares your own move, or the start of a turn, with the best",
    "history": "lists the turns so far, by number",
    "undo": "takes back the last turn that you entered, or the last correction",
    "undo N": "does that N times",
    "undo move": "takes back just one move",
    "redo": "puts back what undo took",
    "correct": "asks which earlier turn had a slip in it, and what it should be",
    "correct N MOVES": "changes those moves of turn N; later moves stay wherever they are still legal",
    "insert N MOVES": "adds moves that were left out of turn N; end with `before MOVE` to say where",
    "delete N MOVE": "takes that move out of turn N; `delete N all` takes out the whole turn",
    "restore": "goes back to the game as it was before an earlier correction",
    "set": "changes the table to match the real one, after a rule was broken",
    "show": "draws the table again",
    "help": "says this",
    "quit": "leaves; the game is saved after every move",
}
_SYNONYMS = {"?": "help", "exit": "quit"}

COMMANDS = list(dict.fromkeys(form.split()[0] for form in _FORMS))
GREETING = "Type a move, or hint, undo, help or quit. Tab completes."


def read_command(line: str) -> tuple[str, str] | None:
    """The command that a line begins with, if any, and the rest of the line."""
    word, _, rest = " ".join(line.lower().split()).partition(" ")
    command = _SYNONYMS.get(word, word)
    return (command, rest) if command in COMMANDS else None


def usage(command: str) -> str:
    return f"write it like {' or '.join(repr(form) for form in _FORMS if form.split()[0] == command)}"


def lines() -> list[str]:
    width = max(map(len, _FORMS)) + 4
    table = [
        (f"  {form}" if row == 0 else "").ljust(width) + text.strip()
        for form, meaning in _FORMS.items()
        for row, text in enumerate(wrapped(meaning, " " * width))
    ]
    advice = (
        "Moves are typed as the choices show them, with commas between several. Ctrl-C stops a hint or an "
        "engine's turn; at the prompt, it leaves."
    )
    return [*table, *wrapped(advice)]


@contextmanager
def suggesting_a_command(line: str) -> Iterator[None]:
    """If a line is refused as a move or as cards, it may be a misspelt command."""
    try:
        yield
    except GourdianError as fault:
        from difflib import get_close_matches

        meant = get_close_matches(line.lower().split()[0][:20], COMMANDS, n=1, cutoff=0.7)
        if meant and type(fault) in (GourdianError, InvalidMoveError):
            raise GourdianError(f"{shown(line)} is not a move; did you mean {meant[0]!r}?") from None
        raise
