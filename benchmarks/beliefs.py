"""What `auto` gains in two-player Pumpkin Patch by reading its rival's hand from the rival's choices.

It plays the same search with no belief, with the same number of iterations, in both seats of each deal.
"""

from statistics import fmean

import click
import numpy as np

import gourdian
from benchmarks.game_loop import played_out, seated
from benchmarks.strength import percent
from gourdian.engine.agents import SearchAgent
from gourdian.engine.searcher import Searcher
from gourdian.matches.luck import luck_of
from gourdian.model.statistics import mean_and_error
from gourdian.runtime.limits import Limits
from gourdian_ext.search import Planner


class Forgetful(SearchAgent):
    def view_of(self, state: gourdian.State) -> gourdian.View:
        return state.view(state.player)


def payoff(reader: SearchAgent, rival: Forgetful, planner: Planner, deal: int, own_seat: int) -> float:
    """Less the luck of the draws."""
    agents = [rival, reader] if own_seat else [reader, rival]
    game = played_out(gourdian.new(players=2), deal, seated(agents, deal))._timeline
    return game.payoffs()[own_seat] - luck_of(game, planner)[own_seat]


@click.command(help=__doc__)
@click.option("--deals", default=800, show_default=True)
@click.option("--iterations", default=250, show_default=True, help="For each turn.")
def main(deals: int, iterations: int) -> None:
    searcher, limits = Searcher(gourdian.new(players=2)._variant), Limits(None, iterations)
    reader, rival = SearchAgent(searcher, limits), Forgetful(searcher, limits)
    planner = Planner(searcher.evaluator.network())
    shares = [fmean(payoff(reader, rival, planner, deal, seat) for seat in range(2)) for deal in range(deals)]
    click.echo(f"With a belief it wins {percent(*mean_and_error(np.array(shares)))} over {deals} deals.")


if __name__ == "__main__":
    main()
