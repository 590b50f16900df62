"""One thread's speed over that of another program, in solitaire against Aggressive and Hungry.

python -m benchmarks.reference ./reference

`PROGRAM playouts 1` and `PROGRAM rate 1` must each run for about a second, and print a label and then their
uniformly random games, or their UCT iterations with such rollouts, a second. The two programs take turns,
and every rate is corrected to processor time.
"""

import os
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

import click
import numpy as np

from benchmarks.strength import MAIN_PAIR, Rows, print_table
from gourdian.engine.speed import dealt_opening, grow_tree
from gourdian.games.catalogue import choose_variant
from gourdian.model.statistics import ratio_and_error
from gourdian_ext.search import Budget, Policy

SOLITAIRE = choose_variant("pumpkin", crows=MAIN_PAIR)

_WORK = 100_000  # games or iterations in one of our runs


def their_rate(program: Path, mode: str) -> float:
    before, started = os.times(), perf_counter()
    try:
        printed = subprocess.run([program, mode, "1"], capture_output=True, check=True, timeout=60).stdout
        rate = float(printed.split()[1])
    except (OSError, subprocess.SubprocessError, IndexError, ValueError) as fault:
        raise click.ClickException(f"`{program} {mode} 1` gave no rate: {fault}") from None
    seconds, after = perf_counter() - started, os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return rate * seconds / used if used else rate  # Windows does not say


def our_rate(work: Callable[[int], None], seed: int) -> float:
    started = process_time()
    work(seed)
    return _WORK / (process_time() - started)


def play_games(seed: int) -> None:
    Policy(SOLITAIRE.engine).play_games(SOLITAIRE.opening(), _WORK, seed)


def search(iterations: int, seed: int) -> None:
    for deal in range(seed, seed + _WORK // iterations):
        grow_tree(dealt_opening(SOLITAIRE, deal), Policy(SOLITAIRE.engine), Budget(work=iterations), seed)


_MEASURES: dict[str, tuple[str, Callable[[int], None]]] = {
    "Random games": ("playouts", play_games),
    "ISMCTS iterations, 10,000 to a search, as in `bench`": ("rate", partial(search, 10_000)),
    "ISMCTS iterations, 100,000 to a search": ("rate", partial(search, 100_000)),
}


def rows(program: Path, repeats: int) -> Rows:
    yield "A second", "Gourdian", "Reference", "Ratio"
    for name, (mode, work) in _MEASURES.items():
        pairs = [(our_rate(work, seed), their_rate(program, mode)) for seed in range(repeats)]
        ours, theirs = np.transpose(pairs)
        ratio, error = ratio_and_error(ours, theirs)
        yield name, f"{ours.mean():,.0f}", f"{theirs.mean():,.0f}", f"{ratio:.2f} ± {error:.2f}"


@click.command(help=__doc__)
@click.argument("program", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@click.option("--repeats", default=8, type=click.IntRange(2), help="Pairs of runs for each row.")
def main(program: Path, repeats: int) -> None:
    print_table(rows(program, repeats))


if __name__ == "__main__":
    main()
