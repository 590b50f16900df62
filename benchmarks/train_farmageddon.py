"""Train one evaluator for Farmageddon with three or four players, from the one for two.

python -m benchmarks.train_farmageddon --games 200000 --start FILE --out FILE
"""

from pathlib import Path

import click

from gourdian.games import choose_variant
from gourdian.model.weights import WEIGHTS
from gourdian.runtime import finish
from gourdian.runtime.dispatch import available_cores
from gourdian.training.run import Run
from gourdian.training.starts import started

PEAK_RATE = 2e-3
FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.option("--games", type=int, required=True)
@click.option("--start", type=FILE, required=True)
@click.option("--out", type=FILE, required=True)
def main(games: int, start: Path, out: Path) -> None:
    group = [choose_variant("farmageddon", players=players) for players in (3, 4)]
    WEIGHTS.check(out)
    run = Run(group, started(group, start, None, {"games": games}, 1), available_cores())
    run.peak_rate = PEAK_RATE
    finish(run.rounds(None))
    run.file.finished().write(out, group[0])


if __name__ == "__main__":
    main()
