"""What the first fit gains on one deck, and what learning during a game adds to it.

python -m benchmarks.learning --keep results/

Each is set against a long run, as the agent `instant` on the same deals. Every limit is in games or in
processor time, so the machine need not be idle. Tune on the decks in benchmarks/decks, and never on the
default one, which is for the reported figures.
"""

import os
import shutil
import tempfile
from pathlib import Path
from time import process_time

import click

import gourdian
from benchmarks.strength import MAIN_PAIR, Rows, print_sections, seeds
from gourdian.games import choose_variant
from gourdian.model import Variant
from gourdian.model.evaluators import cache_path
from gourdian.training import learn_in_slices

UNSEEN_DECK = Path(__file__).with_name("unseen-deck.toml")
FIT_GAMES = 16_000  # about 30 seconds on two cores
LONG_GAMES = 160_000  # about ten processor-minutes


def train(variant: Variant, out: Path, games: int, threads: int) -> Path:
    if not out.exists():
        rules, start = variant.rules.overlay(), variant.shipped_weights
        gourdian.train(rules=rules, start=start, games=games, threads=threads, out=out, **variant.options)
    return out


def play_slowly(variant: Variant, pace: float) -> list[bytes]:
    """One game, in which the engine learns on one core for `pace` seconds before each turn, and then gives
    way to a hint. Returns the fit that each hint used."""
    state = gourdian.new(rules=variant.rules.overlay(), deal=0, **variant.options)
    learning, fits, longest_slice = learn_in_slices(variant), list[bytes](), 0.0
    with gourdian.Engine() as engine:
        while not state.is_over:
            now = process_time()
            answer_time = now + pace
            for gain in learning:
                if gain is not None:
                    click.echo(f"Turn {len(fits) + 1}: {gain.sentence}", err=True)
                before, now = now, process_time()
                longest_slice = max(longest_slice, now - before)
                if now >= answer_time:
                    break
            fits.append(cache_path(variant).read_bytes())
            for move in engine.analyse(state, iterations=200, explain=False).turns[0].moves:
                state.push(move)
            state.draw_from(0)
    click.echo(f"The game had {len(fits)} turns. A hint could have waited {longest_slice:.2f} s.", err=True)
    return fits


def learn(variant: Variant, name: str, fit: Path, pace: float) -> tuple[Path, Path]:
    """The fits in use halfway through a game that began with `fit`, and at its end."""
    halfway, end = Path(f"{name}-halfway.npz"), Path(f"{name}-end.npz")
    if not end.exists():
        with tempfile.TemporaryDirectory() as cache:
            os.environ["GOURDIAN_CACHE"] = cache
            shutil.copy(fit, cache_path(variant))
            fits = play_slowly(variant, pace)
        halfway.write_bytes(fits[len(fits) // 2 - 1])
        end.write_bytes(fits[-1])
    return halfway, end


def measure(folder: Path, deck: Path, crows: str, pace: float, deals: int) -> Rows:
    variant = choose_variant("pumpkin", deck, crows=crows)
    name = folder / f"{deck.stem}-{variant.label}"
    fit = train(variant, Path(f"{name}-fit.npz"), FIT_GAMES, 2)
    weights = {
        "Ten processor-minutes of training": train(variant, Path(f"{name}-long.npz"), LONG_GAMES, 1),
        "The general weights": variant.shipped_weights,
        "The first fit": fit,
    }
    halfway, end = learn(variant, f"{name}-{pace:g}s", fit, pace)
    weights |= {f"Halfway through a game at {pace:g} s a turn": halfway, "At its end": end}
    agents = [f"instant:weights={path}" for path in weights.values()]
    result = gourdian.match(agents, rules=variant.rules.overlay(), deals=deals, crows=crows)
    losses = ["", *(seeds(gap.mean, gap.stderr) for gap in result.differences[: len(agents) - 1])]
    yield "Weights", "Score", "Seeds behind the long run"
    for title, agent, loss in zip(weights, result.agents, losses, strict=True):
        yield title, seeds(agent.mean_score, agent.stderr), loss


@click.command(help=__doc__)
@click.option(
    "--deck", type=click.Path(exists=True, path_type=Path), default=UNSEEN_DECK, help="A rules file."
)
@click.option("--crows", default=MAIN_PAIR, show_default=True)
@click.option("--pace", default=20.0, show_default=True, help="The seconds that a person takes over a turn.")
@click.option("--deals", default=1000, show_default=True)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the weights.")
def main(deck: Path, crows: str, pace: float, deals: int, keep: Path | None) -> None:
    sections = {"learning": lambda folder: measure(folder, deck, crows, pace, deals)}
    print_sections(sections, (), keep, lambda folder: folder)


if __name__ == "__main__":
    main()
