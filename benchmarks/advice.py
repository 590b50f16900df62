"""What the plainest form of a turn costs, and how near a hint's chances are to what then happens."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise, takewhile
from typing import Any

import click
import numpy as np
from matplotlib.figure import Figure

import gourdian
from benchmarks.game_loop import decisions, played_out, seated
from benchmarks.strength import Rows, print_table
from gourdian.engine.agents import SearchAgent, agent_at_level
from gourdian.engine.searcher import Searcher
from gourdian.games.farmageddon.notation import Action
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model import variant_of
from gourdian.model.statistics import mean_and_error
from gourdian.runtime.limits import Limits

FIRST_DEAL, FIRST_REPLAY = 700_000, 800_000
GAMES: dict[str, dict[str, Any]] = {
    "pumpkin-2": {"players": 2},
    "pumpkin-3": {"players": 3},
    "farmageddon-2": {"game": "farmageddon", "players": 2},
    "farmageddon-3": {"game": "farmageddon", "players": 3},
    "farmageddon-4": {"game": "farmageddon", "players": 4},
}
POSITIONS_A_GAME = 4
BANDS = (0, 0.05, 0.35, 0.65, 0.95, 1)
SHARES = (0.05, 0.3, 0.3, 0.3, 0.05)  # of the positions; the outer bands vary least


class AsFound(SearchAgent):
    """Plays each turn as the search found it."""

    def _plainest(self, view: gourdian.View, codes: list[int]) -> list[int]:
        return codes


def with_error(values: list[float] | np.ndarray, sign: str = "") -> str:
    mean, error = mean_and_error(100 * np.array(values))
    return "" if mean is None or error is None else f"{mean:{sign}.1f} ± {error:.1f}"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--deals", default=150, show_default=True, help="Each is played from both seats.")
@click.option("--iterations", default=60, show_default=True)
def plain(deals: int, iterations: int) -> None:
    """Two-player Farmageddon: the search with its turns made plain, against the same search without."""
    opening, limits = gourdian.new("farmageddon", players=2), Limits(None, iterations)
    searcher, rules = Searcher(variant_of(opening)), variant_of(opening).rules
    assert isinstance(rules, FarmRules)
    agents, worms, wins = [SearchAgent(searcher, limits), AsFound(searcher, limits)], Counter[Any](), []
    for deal in range(FIRST_DEAL, FIRST_DEAL + deals):
        payoffs = []
        for own in (0, 1):
            state, seats = opening.copy(), agents[::-1] if own else agents
            for seat, code in decisions(state, deal, seated(seats, deal)):
                if (action := Action.of(code)).plays(Card.WORMS):
                    space = unpack(state._timeline).spaces[action.target]._replace(worms=False)
                    worms[seat == own, space.compost >= space.need(rules)] += 1
            payoffs.append(state._timeline.payoffs()[own])
        wins.append(sum(payoffs) / 2)
    click.echo(f"The plain turns win {with_error(wins)} percent of {2 * deals} games.")
    for name, is_plain in (("plain", True), ("as found", False)):
        ripe, total = worms[is_plain, True], worms[is_plain, True] + worms[is_plain, False]
        click.echo(f"Worms on a ripe crop, {name}: {ripe} of {total} ({ripe / max(total, 1):.1%})")


def positions(opening: gourdian.State) -> Iterator[gourdian.State]:
    """A few from each game of `instant`, at the start of a plan."""
    instant = agent_at_level("medium", variant_of(opening))
    for deal in count(FIRST_DEAL):
        seen: list[gourdian.State] = []

        def choose(state: gourdian.State, seen: list[gourdian.State] = seen) -> list[int]:
            seen.append(gourdian.State(variant_of(state), state._timeline.snapshot()))
            return instant.moves(state.view(state.player), None)

        played_out(opening, deal, choose)
        yield from random.Random(deal).sample(seen, POSITIONS_A_GAME)


def spread_over_bands(opening: gourdian.State, wanted: int) -> Iterator[gourdian.State]:
    """By the evaluator's chance, since games seldom pass through some bands."""
    network = Searcher(variant_of(opening)).evaluator.network()
    room = [round(share * wanted) for share in SHARES]
    for state in takewhile(lambda _: any(room), positions(opening)):
        if room[band := np.digitize(network.value_of(state._timeline), BANDS[1:-1])]:
            room[band] -= 1
            yield state


def share_won(state: gourdian.State, turn: gourdian.Turn, number: int, games: int) -> float:
    """After the turn, with the unseen cards dealt anew for each game and `instant` in every seat."""
    variant, seat, total = variant_of(state), state.player, 0.0
    agents = [agent_at_level("medium", variant)] * variant.seats
    for deal in range(FIRST_REPLAY + number * games, FIRST_REPLAY + (number + 1) * games):
        start = state.view(seat).sample(np.random.default_rng(deal))
        for move in turn.moves:
            start.push(move)
        total += played_out(start, deal, seated(agents, deal))._timeline.payoffs()[seat]
    return total / games


def said_and_won(name: str, wanted: int, games: int, efforts: tuple[int, ...]) -> np.ndarray:
    """By effort: the hints' chances, and the shares that were won, for each position."""
    found = []
    for number, state in enumerate(spread_over_bands(gourdian.new(**GAMES[name]), wanted)):
        turns = [gourdian.hint(state, iterations=work, top=1, explain=False).turns[0] for work in efforts]
        different = {turn.moves: turn for turn in turns}
        won = {moves: share_won(state, turn, number, games) for moves, turn in different.items()}
        found.append([(turn.value, won[turn.moves]) for turn in turns])
    return np.array(found).transpose(1, 2, 0)


def by_band(said: np.ndarray) -> list[np.ndarray]:
    return [np.digitize(said, BANDS[1:-1]) == band for band in range(len(BANDS) - 1)]


def save_plot(results: dict[str, np.ndarray], efforts: tuple[int, ...], path: str) -> None:
    figure = Figure(figsize=(3 * len(results), 3.2), layout="constrained")
    for axes, (name, result) in zip(
        figure.subplots(1, len(results), squeeze=False)[0], results.items(), strict=True
    ):
        axes.plot([0, 100], [0, 100], color="0.7", linewidth=1)
        for effort, (said, won) in zip(efforts, 100 * result, strict=True):
            bands = [band for band in by_band(said / 100) if band.sum() > 1]
            errors = [mean_and_error((won - said)[band])[1] or 0 for band in bands]
            points = [said[band].mean() for band in bands], [won[band].mean() for band in bands]
            axes.errorbar(*points, errors, fmt="o", markersize=3, label=f"{effort:,} iterations")
        axes.set(title=name, xlabel="The hint's chance (%)", ylabel="Games won (%)")
        axes.legend(fontsize="small")
    figure.savefig(path, dpi=90)


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--positions", "wanted", default=400, show_default=True)
@click.option("--games", default=6, show_default=True, help="Played on from each.")
@click.option("--iterations", "efforts", default=(60, 2000), show_default=True, multiple=True)
@click.option("--plot", metavar="FILE", help="Also draw it.")
def chances(
    names: tuple[str, ...], wanted: int, games: int, efforts: tuple[int, ...], plot: str | None
) -> None:
    """A hint's chance less the share of games that are then won, in points, for each band of chances."""
    results = {}

    def rows() -> Rows:
        yield "Game", "Iterations", *(f"{low:.0%} to {high:.0%}" for low, high in pairwise(BANDS))
        for name in names or GAMES:
            results[name] = said_and_won(name, wanted, games, efforts)
            for effort, (said, won) in zip(efforts, results[name], strict=True):
                yield name, f"{effort:,}", *(with_error((said - won)[band], "+") for band in by_band(said))

    print_table(rows())
    if plot:
        save_plot(results, efforts, plot)


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--positions", "wanted", default=30, show_default=True)
@click.option("--iterations", default=1000, show_default=True)
def drift(names: tuple[str, ...], wanted: int, iterations: int) -> None:
    """A default hint's chance less that of a shorter one, in points. Pairing makes the errors small, where
    `chances` would need hours for so long a search."""

    def rows() -> Rows:
        yield "Game", "Under 50%", "Over 50%"
        for name in names or GAMES:
            states = list(spread_over_bands(gourdian.new(**GAMES[name]), wanted))
            short = np.array(
                [gourdian.hint(one, iterations=iterations, explain=False).value for one in states]
            )
            long = np.array([gourdian.hint(one).value for one in states])
            yield name, *(with_error((long - short)[half], "+") for half in (short < 0.5, short >= 0.5))

    print_table(rows())


if __name__ == "__main__":
    main()
