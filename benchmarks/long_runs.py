"""Add games to the shipped runs that give the low ends. It saves often, so it may be stopped and run again.
A run that was made with other `ITERATIONS` is replaced.

python -m benchmarks.long_runs --games 5000 aggressive,hungry
"""

import argparse

from benchmarks.strength import PAIRS
from gourdian.games.pumpkin.bounds.long_runs import LongRun, ship, shipped_run
from gourdian.games.pumpkin.bounds.sampling import Sampler
from gourdian.games.pumpkin.bounds.study import LOW, Study, Task
from gourdian.model.evaluators import Library

ITERATIONS = 12_000
BATCH = 100


def add_batch(crows: str, games: int) -> bool:
    """False if the run already has so many `games`."""
    study = Study(tuple(crows.split(",")), {}, ITERATIONS, memory=2**20)
    run = shipped_run(study.variant())[0]
    if run is None or run.iterations != ITERATIONS:
        run = LongRun(ITERATIONS, ())
    play, deals = Sampler(study, Library()), range(len(run.games), min(len(run.games) + BATCH, games))
    if deals:
        added = [game for deal in deals if (game := play(Task(LOW, deal), None))]
        ship(study.variant(), LongRun(ITERATIONS, (*run.games, *added)))
    return bool(deals)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=PAIRS)
    parser.add_argument("--games", type=int, required=True)
    arguments = parser.parse_args()
    unfinished = arguments.pairs
    while unfinished:
        unfinished = [crows for crows in unfinished if add_batch(crows, arguments.games)]
