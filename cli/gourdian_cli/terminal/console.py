"""Asking a person, at a terminal or through a pipe."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.formats import MAX_TEXT_BYTES, decode_text, plain_word, typed_text
from gourdian_cli.terminal.output import no_dash, printable, say, styled, wrapped

if TYPE_CHECKING:
    from gourdian_cli.terminal.line_editor import LineEditor

_Answer = TypeVar("_Answer")


class Console:
    """Every question raises click.Abort at the end of the input, and on Ctrl-C."""

    def __init__(self, *, err: bool = False) -> None:
        """With `err` the conversation is on standard error, which leaves standard output for a result."""
        self._err, self._editor = err, None
        screen = sys.stderr if err else sys.stdout
        self.is_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, screen))
        if self.is_terminal and os.environ.get("TERM") != "dumb":
            self._editor = _line_editor(err)

    def show(self, lines: Iterable[str]) -> None:
        if lines := list(lines):
            say(lines, err=self._err)

    def tell(self, *paragraphs: str) -> None:
        self.show(line for text in paragraphs for line in wrapped(text) or [""])

    def clear(self) -> None:
        """Erase the screen, its scrollback and the history of typed lines."""
        click.clear()
        click.echo("\033[3J", nl=False)
        self._editor = self._editor and _line_editor(self._err)

    def ask(self, prompt: str, completions: Sequence[str] = ()) -> str:
        prompt = printable(prompt)
        try:
            line = self._editor.read(prompt, completions) if self._editor else self._read_plainly(prompt)
        except (EOFError, KeyboardInterrupt):
            raise click.Abort from None
        return typed_text(line).strip()

    def answer(
        self,
        question: str,
        read: Callable[[str], _Answer],
        default: str | None = None,
        completions: Sequence[str] = (),
    ) -> _Answer:
        """Asks until `read` accepts the answer. `default` is what an empty answer stands for."""
        prompt = f"{question} [{default}]" if default else question
        while True:
            try:
                text = self.ask(f"{prompt} " if prompt.endswith("?") else f"{prompt}: ", completions)
                if text or default is not None:
                    return read(text or default or "")
                self.tell("This one needs an answer.")
            except GourdianError as fault:
                self.refuse(fault)

    def refuse(self, fault: GourdianError) -> None:
        self.show(styled(line, fg="red") for line in wrapped(str(fault), "  "))

    def number(self, question: str, low: int, high: int, default: int | None = None) -> int:
        return self.answer(question, number_reader(low, high), None if default is None else str(default))

    def choose(self, question: str, choices: Sequence[str], default: str | None = None) -> str:
        return self.answer(question, lambda text: one_of(text, choices), default, choices)

    def confirm(self, question: str, default: bool) -> bool:
        return self.choose(question, ("yes", "no"), "yes" if default else "no") == "yes"

    def path_to_write(self, name: str) -> Path:
        """A typed name. A file is replaced only with its owner's leave."""
        path = Path(os.path.expanduser(no_dash(name.strip("'\""))))  # noqa: PTH111 (never raises)
        if "\0" in name:
            raise GourdianError(f"{shown(name)} cannot be a file's name")
        if os.path.lexists(path) and not self.confirm(f"{path} exists. Replace it?", False):
            raise GourdianError("choose another name")
        return path

    def _read_plainly(self, prompt: str) -> str:
        click.echo(prompt, nl=False, err=self._err)
        line = b"" if sys.stdin is None else sys.stdin.buffer.readline(MAX_TEXT_BYTES)
        text = decode_text(line, "standard input", GourdianError).strip()
        if not (line and self.is_terminal):  # nothing else echoes it
            self.show([text])
        if not line:
            raise EOFError
        return text


def turn_to_keyboard() -> None:
    """Once a file has been read from standard input, take the answers from the terminal, if there is one."""
    if sys.stdout.isatty():
        with suppress(OSError):
            sys.stdin = Path("CON" if os.name == "nt" else "/dev/tty").open()  # noqa: SIM115 (open until the program ends)


def _line_editor(err: bool) -> LineEditor:
    from gourdian_cli.terminal.line_editor import LineEditor

    return LineEditor(sys.stderr if err else sys.stdout)


def number_reader(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.removeprefix("$")
        if not (digits.isdecimal() and len(digits) < 20 and low <= int(digits) <= high):
            raise GourdianError(f"give a whole number from {low:,} to {high:,}, not {shown(text)}")
        return int(digits)

    return read


def one_of(text: str, choices: Sequence[str]) -> str:
    """A choice, or enough of its start to tell it from the others."""
    word = plain_word(text).replace("_", "")
    spellings = {plain_word(choice).replace("_", ""): choice for choice in choices}
    found = (
        [spellings[word]] if word in spellings else [c for s, c in spellings.items() if s.startswith(word)]
    )
    if len(found) != 1:
        advice = f"it could be {' or '.join(found)}" if found else suggestion(text.lower(), choices)
        raise GourdianError(f"{shown(text)} is not a choice here; {advice}")
    return found[0]
