"""The command group, and the one place where a fault becomes a message and an exit code."""

import gc
import io
import os
import sys
import warnings
from collections import UserDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from gourdian import GourdianError, GourdianWarning, __version__
from gourdian.errors import InternalError
from gourdian_cli import commands
from gourdian_cli.terminal.output import note

_BAD_INPUT, _INTERNAL_ERROR = 2, 3


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except GourdianError as fault:
        note(f"Error: {fault}")
        raise click.exceptions.Exit(_BAD_INPUT) from None
    except InternalError as fault:
        note(f"Internal error: {fault}")
        raise click.exceptions.Exit(_INTERNAL_ERROR) from None
    except click.ClickException as fault:  # click would print the user's words as they are
        fault.show(message := io.StringIO())
        note(message.getvalue().rstrip())
        raise click.exceptions.Exit(fault.exit_code) from None


class _Commands(UserDict[str, Any]):
    """Holds each command's module by name, and imports only those that are asked for."""

    def __getitem__(self, name: str) -> Any:
        return import_module(self.data[name]).command


class _Gourdian(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _faults_explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with warnings.catch_warnings(), _faults_explained():
            warnings.simplefilter("default", GourdianWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            try:
                return super().invoke(ctx)
            except MemoryError:
                options = {option.name for option in self.commands[str(ctx.invoked_subcommand)].params}
                advice = (f"; try a lower --{name}" for name in ("memory", "threads") if name in options)
                raise GourdianError(f"there is not enough memory{next(advice, '')}") from None


@click.group(
    "gourdian",
    cls=_Gourdian,
    commands=_Commands(
        {name: f"{commands.__name__}.{name}" for _, name, _ in iter_modules(commands.__path__)}
    ),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="gourdian")
def cli() -> None:
    """Hints, games and analysis for Pumpkin Patch: Bad Seeds and Farmageddon.

    \b
    Example:
      gourdian serve       # hints and games in a browser
      gourdian hint        # a hint for the cards in front of you
      gourdian play        # a game in this terminal
      gourdian rules edit  # enter your own cards

    \b
    Tab completion, in ~/.bashrc (for zsh, zsh_source in ~/.zshrc):
      eval "$(_GOURDIAN_COMPLETE=bash_source gourdian)"
    """


def main() -> None:
    gc.freeze()  # imported objects live until exit, so the collector can skip them
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # for a terminal that has no ± or cannot spell a card's name
    try:
        cli()  # a closed pipe never gets here: click exits quietly
    except OSError as fault:
        with suppress(OSError):
            note(f"Error: {fault.filename or 'output'}: {fault.strerror}")
        # Otherwise Python would fail once more, when it flushes the streams at exit.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        sys.exit(1)
