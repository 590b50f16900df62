"""How often a Farmageddon game is a lock-out, with and without reshuffling the Farmer deck.

A seat is shut out when it ends a turn with a rival's crop on every space. A game is a lock-out if some seat
is shut out for a third of its turns in a row.
"""

from itertools import groupby, product

import click
import numpy as np

import gourdian
from benchmarks.game_loop import decisions, seated
from gourdian.games.farmageddon.packing import unpack
from gourdian.matches.agents import AgentSpec
from gourdian.model.statistics import mean_and_error


def play(texts: list[str], rules: dict[str, object], deals: int) -> np.ndarray:
    """For each deal: whether it was a lock-out, the share of turns shut out, and the winner's lead."""
    opening = gourdian.new("farmageddon", players=len(texts), rules=rules)
    variant, rows = opening._variant, []
    agents = [AgentSpec.parse(text).build(variant) for text in texts]
    for deal in range(deals):
        state, order = opening.copy(), agents[deal % len(agents) :] + agents[: deal % len(agents)]
        shut_out: list[list[bool]] = [[] for _ in agents]  # by seat and turn
        for seat, code in decisions(state, deal, seated(order, deal)):
            if variant.ends_turn(code):
                spaces = unpack(state._timeline).spaces
                shut_out[seat].append(all(space.crop and space.owner != seat for space in spaces))
        locked = any(3 * sum(run) >= len(turns) for turns in shut_out for _, run in groupby(turns))
        best, second = sorted(state.scores, reverse=True)[:2]
        rows.append((100 * locked, 100 * np.concatenate(shut_out).mean(), best - second))
    return np.array(rows, float)


def cell(mean: float | None, error: float | None) -> str:
    return (f"{mean:.1f}" + ("" if error is None else f" ± {error:.1f}")).rjust(16)


@click.command(help=__doc__)
@click.option("--deals", default=400, show_default=True)
def main(deals: int) -> None:
    click.echo(f"{'Players':32}{'Lock-outs, %':>16}{'Shut out, %':>16}{'Lead, $':>16}")
    for players, reshuffled in product((2, 4), (True, False)):
        games = play(["instant"] * players, {"reshuffle_farmers": reshuffled}, deals)
        name = f"{players} instant, {'' if reshuffled else 'not '}reshuffled"
        click.echo(f"{name:32}" + "".join(cell(*mean_and_error(column)) for column in games.T))


if __name__ == "__main__":
    main()
