"""The arguments and options that commands share. Ranges are checked by the `gourdian` package."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

import gourdian
from gourdian.games import DEFAULT_GAME
from gourdian.runtime import DEFAULT_MEMORY
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import no_dash

FILE = click.Path(readable=False, allow_dash=True)  # the library opens it, and explains any fault

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def file(flag: str, meaning: str) -> _Decorator:
    return click.option(
        flag, type=FILE, metavar="FILE", help=meaning, callback=lambda _context, _option, name: no_dash(name)
    )


position = click.argument("position", metavar="POS", type=FILE)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
all_hands = click.option(
    "--all-hands", is_flag=True, help="Show every seat's cards, even if the game is still being played."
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
    "--memory", default=DEFAULT_MEMORY, show_default=True, metavar="MB", help="The search's memory limit."
)
weights = file("--weights", "Use these weights, made by `gourdian train`.")


def _rules_option(*, uses_saved: bool) -> _Decorator:
    return click.option(
        "--rules",
        type=FILE,
        metavar="FILE",
        callback=lambda _context, _option, given: RulesOption(given, uses_saved=uses_saved),
        help='A rules file; "saved" means your own cards, and "default" the shipped ones.',
    )


rules, rules_or_saved = _rules_option(uses_saved=False), _rules_option(uses_saved=True)


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Name the file when its position turns out to lack what a command needs."""
    try:
        yield
    except (gourdian.PositionError, gourdian.UnknownCardsError) as fault:
        raise type(fault)(f"{'standard input' if path == '-' else path}: {fault}") from None
