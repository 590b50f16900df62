"""Compare this checkout with any commit, on the same deals and in the same run. Each part prints a table.

python -m benchmarks.versus HEAD~1 auto-matches --deals 200

COMMIT is installed afresh, unless it is the path of a Python that has it already. Both sides play by the
rulings of that commit. The parts with a time limit need an idle machine.
"""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from sys import executable

import click

from benchmarks.strength import Rows, print_table
from benchmarks.versus import speed, strength
from benchmarks.versus.installing import install, isolated_environment
from benchmarks.versus.sides import GAMES, Comparison, running

PARTS: dict[str, Callable[[Comparison], Rows]] = {
    "signatures": speed.signatures,
    "iterations": speed.iterations,
    "solitaire-instant": strength.solitaire_instant,
    "solitaire-auto": strength.solitaire_auto,
    "instant-matches": strength.instant_matches,
    "auto-matches": strength.auto_matches,
    "auto-against-instant": strength.auto_against_instant,
}


@click.command(help=__doc__)
@click.argument("commit")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="Only this game.")
@click.option("--deals", type=click.IntRange(1), help="For each row, in place of the part's own number.")
@click.option("--first-deal", default=0, type=click.IntRange(0))
@click.option("--time", "seconds", type=click.FloatRange(0, min_open=True), help="For `auto`, in seconds.")
@click.option(
    "--old-weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For the other commit's agents in matches.",
)
def main(
    commit: str,
    parts: tuple[str, ...],
    games: tuple[str, ...],
    deals: int | None,
    first_deal: int,
    seconds: float | None,
    old_weights: Path | None,
) -> None:
    with ExitStack() as stack:
        if not (python := Path(commit)).is_file():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            python = install(commit, folder)
        new = stack.enter_context(running(Path(executable), None))
        old = stack.enter_context(running(python, isolated_environment()))
        comparison = Comparison(new, old, games or list(GAMES), first_deal, deals, seconds, old_weights)
        for name in parts or PARTS:
            print(f"\n{name}\n")
            print_table(PARTS[name](comparison))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.versus")
