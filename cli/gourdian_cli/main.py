"""The command group, and the one place where a fault becomes a message and an exit code."""

import io
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules

import click

from gourdian import GourdianError, GourdianWarning, __version__
from gourdian_cli import commands
from gourdian_cli.terminal.output import note


class _BadInput(click.ClickException):
    exit_code = 2


class _Gourdian(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with warnings.catch_warnings():
            warnings.simplefilter("default", GourdianWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            try:
                return super().invoke(ctx)
            except GourdianError as fault:
                raise _BadInput(str(fault)) from None
            except MemoryError:
                raise _BadInput("there is not enough memory; try a lower --memory") from None


@click.group(
    "gourdian",
    cls=_Gourdian,
    commands=[
        import_module(f"{commands.__name__}.{name}").command for _, name, _ in iter_modules(commands.__path__)
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="gourdian")
def cli() -> None:
    """Hints, exact endgames and matches for Pumpkin Patch: Bad Seeds and Farmageddon.

    \b
    Example:
      gourdian new --deal 7 > game.toml
      gourdian hint game.toml

    \b
    Tab completion, in ~/.bashrc (for zsh, zsh_source in ~/.zshrc):
      eval "$(_GOURDIAN_COMPLETE=bash_source gourdian)"
    """


def main() -> None:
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
