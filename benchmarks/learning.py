"""What the first fit gains on one deck, and what learning during one game adds to it.

python -m benchmarks.learning --keep results/

Both are set against a long run, as the agent `instant` on the same deals. Every limit is in games or in
processor time, so the machine need not be idle. A game of self-play takes about 3.75 ms of one core here.
"""

import os
import shutil
import tempfile
from pathlib import Path
from time import process_time

import click

import gourdian
from benchmarks.random_decks import HELD_OUT
from benchmarks.strength import Rows, print_sections, seeds
from gourdian.games import choose_variant
from gourdian.model import Variant
from gourdian.model.evaluators import cache_path
from gourdian.training import learn_in_slices

FIT_GAMES = 16_000  # 30 seconds on two cores
LONG_GAMES = 160_000  # ten processor-minutes


def train(variant: Variant, out: Path, games: int, threads: int) -> Path:
    if not out.exists():
        rules, start = variant.rules.overlay(), variant.shipped_weights
        gourdian.train(rules=rules, start=start, games=games, threads=threads, out=out, **variant.options)
    return out


def play_slowly(variant: Variant, pace: float) -> int:
    """One game, in which the engine learns on one core for `pace` seconds before each turn, and then pauses
    for a hint. Returns the number of turns."""
    state = gourdian.new(rules=variant.rules.overlay(), deal=0, **variant.options)
    learning, turns = learn_in_slices(variant), 0
    with gourdian.Engine() as engine:
        while not state.is_over:
            turns, answer_time = turns + 1, process_time() + pace
            for gain in learning:
                if gain is not None:
                    click.echo(f"Turn {turns}: {gain.sentence}", err=True)
                if process_time() >= answer_time:
                    break
            for move in engine.analyse(state, iterations=200, explain=False).turns[0].moves:
                state.push(move)
            state.draw_from(0)
    return turns


def measure(folder: Path, deck: str, crows: str, pace: float, deals: int) -> Rows:
    variant = choose_variant("pumpkin", HELD_OUT / f"{deck}.toml", crows=crows)
    name = folder / f"{deck}-{variant.label}"
    weights = {
        "Ten processor-minutes of training": train(variant, Path(f"{name}-long.npz"), LONG_GAMES, 1),
        "The general weights": variant.shipped_weights,
        "The first fit": train(variant, Path(f"{name}-fit.npz"), FIT_GAMES, 2),
    }
    with tempfile.TemporaryDirectory() as cache:
        os.environ["GOURDIAN_CACHE"] = cache
        shutil.copy(weights["The first fit"], cache_path(variant))
        turns = play_slowly(variant, pace)
        learned = Path(shutil.copy(cache_path(variant), f"{name}-learned.npz"))
    weights[f"After a game of {turns} turns, at {pace:g} s each"] = learned
    agents = [f"instant:weights={path}" for path in weights.values()]
    result = gourdian.match(agents, rules=variant.rules.overlay(), deals=deals, crows=crows)
    losses = ["", *(seeds(gap.mean, gap.stderr) for gap in result.differences[: len(agents) - 1])]
    yield "Weights", "Score", "Seeds behind the long run"
    for title, agent, loss in zip(weights, result.agents, losses, strict=True):
        yield title, seeds(agent.mean_score, agent.stderr), loss


@click.command(help=__doc__)
@click.option("--deck", default="crowded", show_default=True, help="One of benchmarks/decks.")
@click.option("--crows", default="aggressive,greedy", show_default=True)
@click.option("--pace", default=10.0, show_default=True, help="The seconds that a person takes over a turn.")
@click.option("--deals", default=1000, show_default=True)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the weights.")
def main(deck: str, crows: str, pace: float, deals: int, keep: Path | None) -> None:
    sections = {"learning": lambda folder: measure(folder, deck, crows, pace, deals)}
    print_sections(sections, (), keep, lambda folder: folder)


if __name__ == "__main__":
    main()
