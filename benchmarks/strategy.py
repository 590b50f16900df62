"""What the rules of docs/strategy.md achieve, and what each of them is worth.

`guide` plays solitaire against Aggressive and Hungry, and both seats of two-player games against `simple`.
A rule's worth is what `guide` loses on the same deals when that rule alone is left out.
"""

from statistics import fmean

import click
import numpy as np

import gourdian
from benchmarks.game_loop import played_out, seated
from gourdian.engine.agents import PolicyAgent
from gourdian.model import variant_of
from gourdian.model.statistics import mean_and_error

GAMES = {"solitaire": ("pumpkin", 1), "pumpkin": ("pumpkin", 2), "farmageddon": ("farmageddon", 2)}
DEALS = {"solitaire": 2000, "pumpkin": 20_000, "farmageddon": 4000}
FIRST_DEAL = 500_000  # the rules were chosen on other deals


def results(opening: gourdian.State, rules: list[int], deals: int) -> np.ndarray:
    """By deal: the score in solitaire, and otherwise the percentage of wins over the seats."""
    variant = variant_of(opening)
    guide, rival = PolicyAgent(variant.guide_policy(rules)), PolicyAgent(variant.simple_policy())
    seats = range(variant.seats)

    def payoff(deal: int, own: int) -> float:
        agents = [guide if seat == own else rival for seat in seats]
        return played_out(opening, deal, seated(agents, deal))._timeline.payoffs()[own]

    scale = 1 if variant.seats == 1 else 100
    numbers = range(FIRST_DEAL, FIRST_DEAL + deals)
    return np.array([scale * fmean(payoff(deal, own) for own in seats) for deal in numbers])


def row(name: str, values: np.ndarray) -> str:
    mean, error = mean_and_error(values)
    return f"{name:40}{mean:6.1f} ± {error:.1f}"


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--deals", type=click.IntRange(2), help="By default, as many as the manual gives.")
def main(games: tuple[str, ...], deals: int | None) -> None:
    for name in games or GAMES:
        (game, players), count = GAMES[name], deals or DEALS[name]
        opening = gourdian.new(game, players=players)
        strategy = variant_of(opening).strategy
        with_all = results(opening, strategy.rules, count)
        click.echo(row(strategy.title, with_all))
        for advice in strategy.advice:
            without = results(opening, [rule for rule in strategy.rules if rule != advice.rule], count)
            click.echo(row(f"  {advice.title}", with_all - without))


if __name__ == "__main__":
    main()
