"""Train one evaluator for Farmageddon with any number of players, from nothing.

python -m benchmarks.train_farmageddon --games 280000 --out FILE
"""

from pathlib import Path

import click

from gourdian.games import choose_variant
from gourdian.model.weights import WEIGHTS
from gourdian.runtime import finish
from gourdian.training.run import Run
from gourdian.training.starts import started

LAYERS = (192, 32)


@click.command(help=__doc__)
@click.option("--games", type=int, required=True, help="Half of them are for two players.")
@click.option("--threads", default=1)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True)
def main(games: int, threads: int, out: Path) -> None:
    two, three, four = (choose_variant("farmageddon", players=players) for players in (2, 3, 4))
    WEIGHTS.check(out)
    file = started([two, three, four], "nothing", LAYERS, {"games": games}, 0)
    run = Run([two, three, two, four], file, threads)
    finish(run.rounds(None))
    run.file.finished().write(out, two)


if __name__ == "__main__":
    main()
