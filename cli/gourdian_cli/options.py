"""The arguments and options that commands share. Ranges are checked by the `gourdian` package."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

import gourdian
from gourdian.formats import read_stream, read_text
from gourdian.games import DEFAULT_GAME, read_record
from gourdian.model import Record
from gourdian.runtime import DEFAULT_MEMORY
from gourdian_cli.saved_rules import mention_saved_rules

FILE = click.Path(readable=False, allow_dash=True)

position = click.argument("position", metavar="POS", type=FILE)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rules = click.option(
    "--rules",
    type=FILE,
    metavar="FILE",
    help="A rules file to lay over the shipped rules; or saved, or default.",
)
game = click.option(
    "--game", default=DEFAULT_GAME, show_default=True, metavar="GAME", help="pumpkin or farmageddon."
)
crows = click.option(
    "--crows", metavar="A,B", help="Solitaire against two of aggressive, greedy, hungry, shy."
)
players = click.option("--players", type=int, metavar="N", help="The number of players.")
deal = click.option(
    "--deal", type=int, metavar="N", help="The number that fixes the cards; by default a random one."
)
seed = click.option("--seed", default=0, metavar="N", help="Fixes the search's randomness, not the cards.")
threads = click.option("--threads", default=1, show_default=True, metavar="N", help="Threads to search on.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
memory = click.option(
    "--memory",
    default=DEFAULT_MEMORY,
    show_default=True,
    metavar="MB",
    help="The most that the search may use.",
)


def load_position(path: str, rules: str | None) -> gourdian.State:
    return load_record(path, rules).state()


def load_record(
    path: str, rules: str | None, usual_rules: Callable[[str], str | None] = mention_saved_rules
) -> Record:
    """A position or a record; "-" is standard input."""
    if path != "-":
        return read_record(read_text(path, gourdian.PositionError), path, rules, usual_rules)
    if sys.stdin is None:
        raise gourdian.PositionError("standard input is closed")
    text = read_stream(sys.stdin.buffer, "standard input", gourdian.PositionError)
    return read_record(text, "standard input", rules, usual_rules)


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Name the file when its position turns out to lack what a command needs."""
    try:
        yield
    except (gourdian.PositionError, gourdian.UnknownCardsError) as fault:
        raise type(fault)(f"{'standard input' if path == '-' else path}: {fault}") from None
