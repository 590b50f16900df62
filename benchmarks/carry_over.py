"""How `instant` plays rules that it was never trained on: with no training, and after the standard fit.

python -m benchmarks.carry_over solitaire --keep results/

Both are set against long training on the one variant. The standard fit is limited by time, so it needs two
idle cores. The decks in benchmarks/decks and benchmarks/farms are invented, and kept out of all training.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import click

import gourdian
from benchmarks.random_decks import HELD_OUT
from benchmarks.strength import MAIN_PAIR, PAIRS, Rows, percent, print_sections, seeds
from gourdian.games import choose_variant
from gourdian.model.evaluators import find_evaluator
from gourdian.model.standard_fit import FITTING_SECONDS
from gourdian.model.variant import Variant

FARMS = Path(__file__).with_name("farms")

Company = TypeVar("Company")


@dataclass(frozen=True)
class Bench:
    folder: Path
    names: tuple[str, ...]
    deals: int
    long_seconds: float

    def decks(self, company: Sequence[Company], folder: Path = HELD_OUT) -> list[tuple[Path, Company]]:
        """Each with the crows or the number of players that fall to it, in turn."""
        paired = zip(sorted(folder.glob("*.toml")), cycle(company), strict=False)
        return [(path, one) for path, one in paired if not self.names or path.stem in self.names]

    def fitted(self, deck: Path, variant: Variant) -> Path:
        name = f"{deck.stem}-{variant.label}-fitted"
        return self._trained(name, variant, time=FITTING_SECONDS, threads=2, **variant.options)

    def long_trained(self, deck: Path, variant: Variant) -> Path:
        name = f"{deck.stem}-{variant.label}-{self.long_seconds:g}s"
        return self._trained(name, variant, time=self.long_seconds, threads=1, **variant.options)

    def _trained(self, name: str, variant: Variant, **settings: Any) -> Path:
        path = self.folder / f"{name}.npz"
        if not path.exists():
            rules, start = variant.rules.overlay(), variant.shipped_weights
            gourdian.train(
                variant.game, players=variant.seats, rules=rules, start=start, out=path, **settings
            )
        return path

    def match(self, variant: Variant, *weights: Path) -> gourdian.MatchResult:
        agents = [f"instant:weights={path}" for path in weights]
        rules = variant.rules.overlay()
        return gourdian.match(agents, game=variant.game, rules=rules, deals=self.deals, **variant.options)


def solitaire(bench: Bench) -> Rows:
    yield (
        "Deck",
        "Crows",
        "Long training",
        "Lost with no training",
        "Lost after the fit",
        "Error of the forecast",
    )
    losses = []
    for deck, crows in bench.decks(PAIRS):
        variant = choose_variant("pumpkin", deck, crows=crows)
        fitted = bench.fitted(deck, variant)
        result = bench.match(variant, bench.long_trained(deck, variant), variant.shipped_weights, fitted)
        best, _, quick = result.agents
        forecast = find_evaluator(variant, fitted).network().value_of(variant.opening())
        losses.append([gap.mean or 0 for gap in result.differences[:2]])
        yield (
            deck.stem,
            crows,
            seeds(best.mean_score, best.stderr),
            *(seeds(gap.mean, gap.stderr) for gap in result.differences[:2]),
            seeds(forecast - (quick.mean_score or 0), quick.stderr),
        )
    for name, summary in (("Mean", fmean), ("Worst", max)):
        yield name, "", "", *(f"{summary(column):.1f}" for column in zip(*losses, strict=True)), ""


def scores(bench: Bench) -> Rows:
    """How far the headline scores move from deck to deck, with no training."""
    yield "Deck", "`simple`", "`instant`", "`instant` with the shipped deck's weights"
    for deck, crows in bench.decks([MAIN_PAIR]):
        weights = (choose_variant("pumpkin", rules).shipped_weights for rules in (deck, None))
        agents = ["simple", *(f"instant:weights={path}" for path in weights)]
        result = gourdian.match(agents, crows=crows, rules=deck, deals=bench.deals)
        yield deck.stem, *(seeds(agent.mean_score, agent.stderr) for agent in result.agents)


def _win_rates(bench: Bench, game: str, decks: list[tuple[Path, int]]) -> Rows:
    """The other seats all have the long-trained weights."""
    yield "Rules", "Players", "An even share", "Wins with no training", "Wins after the fit"
    shortfalls = []
    for deck, count in decks:
        variant = choose_variant(game, deck, players=count)
        rivals = [bench.long_trained(deck, variant)] * (count - 1)
        tried = variant.shipped_weights, bench.fitted(deck, variant)
        agents = [bench.match(variant, weights, *rivals).agents[0] for weights in tried]
        rates = (percent(agent.win_rate, agent.win_stderr) for agent in agents)
        shortfalls.append([100 * (1 / count - (agent.win_rate or 0)) for agent in agents])
        yield deck.stem, str(count), percent(1 / count, None), *rates
    for name, summary in (("Mean shortfall", fmean), ("Worst shortfall", max)):
        yield name, "", "", *(f"{summary(column):.1f} points" for column in zip(*shortfalls, strict=True))


def multiplayer(bench: Bench) -> Rows:
    return _win_rates(bench, "pumpkin", bench.decks((2, 3)))


def farmageddon(bench: Bench) -> Rows:
    return _win_rates(bench, "farmageddon", bench.decks((2, 3, 4), FARMS))


SECTIONS: dict[str, Callable[[Bench], Rows]] = {
    section.__name__: section for section in (solitaire, scores, multiplayer, farmageddon)
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--deck", "names", multiple=True, help="Only the decks with these names.")
@click.option("--deals", default=400, show_default=True)
@click.option("--long-seconds", default=600.0, show_default=True, help="Of long training, on one core.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the weights.")
def main(
    sections: tuple[str, ...], names: tuple[str, ...], deals: int, long_seconds: float, keep: Path | None
) -> None:
    print_sections(SECTIONS, sections, keep, lambda folder: Bench(folder, names, deals, long_seconds))


if __name__ == "__main__":
    main()
