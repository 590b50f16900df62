"""Train Pumpkin Patch's evaluator on random decks, so that it carries over to any.

python -m benchmarks.train_any_deck --start FILE --games 400000 --out FILE
"""

from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from benchmarks.random_decks import pumpkin_deck
from gourdian.games import choose_variant, choose_variants
from gourdian.model.variant import Variant
from gourdian.model.weights import ANY_DECK, WEIGHTS, WeightsFile
from gourdian.runtime import finish
from gourdian.runtime.dispatch import available_cores
from gourdian.training.rounds import Environment
from gourdian.training.run import Run
from gourdian.training.starts import started

FEATURES = "pumpkin-3"  # which describe the rules
DECKS_PER_ROUND = 24
NEW_PER_ROUND = 4
STOCK = 600


class AnyDeckRun(Run):
    """Each round draws its decks from a stock that keeps changing, since a new one takes long to set up."""

    def __init__(
        self, variants: list[Variant], file: WeightsFile, threads: int, shipped_share: float
    ) -> None:
        super().__init__(variants, file, threads)
        self._variants, self._shipped_share = variants, shipped_share
        self._stock: deque[Environment] = deque(maxlen=STOCK)

    def environments(self, first_deal: int) -> list[Environment]:
        rng = Random(first_deal)
        count = NEW_PER_ROUND if self._stock else DECKS_PER_ROUND
        self._stock += (Environment.of(self._draw(rng), self.file.about.features) for _ in range(count))
        return rng.sample(self._stock, DECKS_PER_ROUND)

    def _draw(self, rng: Random) -> Variant:
        shipped = rng.choice(self._variants)
        if rng.random() < self._shipped_share:
            return shipped
        return choose_variant("pumpkin", pumpkin_deck(rng), players=shipped.seats, **shipped.options)


@click.command(help=__doc__)
@click.option("--players", default=1)
@click.option("--start", default="nothing", help='Weights to start from, or "nothing".')
@click.option("--layers", type=(int, int), help="The sizes of a network that starts from nothing.")
@click.option("--games", type=int, required=True)
@click.option("--rate", type=float, help="The highest learning rate, if not the usual one.")
@click.option("--shipped-share", default=0.0, help="The share of games that use the shipped deck.")
@click.option("--threads", default=available_cores)
@click.option("--seed", default=0)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True)
def main(
    players: int,
    start: str,
    layers: tuple[int, int] | None,
    games: int,
    rate: float | None,
    shipped_share: float,
    threads: int,
    seed: int,
    out: Path,
) -> None:
    variants = choose_variants("pumpkin", players=players, crows="all" if players == 1 else None)
    file = started(variants, start, layers, {"games": games}, seed)
    if start == "nothing":
        file = WeightsFile.at_random(replace(file.about, features=FEATURES), variants[0])
    if shipped_share < 1:
        file = replace(file, about=replace(file.about, rules_hash=ANY_DECK))
    WEIGHTS.check(out)
    run = AnyDeckRun(variants, file, threads, shipped_share)
    run.peak_rate = rate or run.peak_rate
    finish(run.rounds(None))
    run.file.finished().write(out, variants[0])


if __name__ == "__main__":
    main()
