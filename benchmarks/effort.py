"""What more time, or a second thread, adds to a hint with hidden hands. It needs an idle machine.

python -m benchmarks.effort pumpkin-2 --time 0.02 --time 0.2 --time 2

Each effort advises a turn in the same open positions. Fresh searches then value each of those turns in the
same determinizations, so no effort is judged by its own luck. They share the evaluator's bias, though.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import click
import numpy as np

import gourdian
from benchmarks.advice import GAMES, positions
from benchmarks.strength import print_table
from benchmarks.versus.sides import with_error
from gourdian.engine.learned_ismcts import LearnedSearch
from gourdian.engine.searcher import Searcher
from gourdian.engine.turns import is_forced
from gourdian.matches.agents import AgentSpec
from gourdian.model import variant_of
from gourdian.model.statistics import mean_and_error
from gourdian.runtime import finish
from gourdian.runtime.limits import Limits

OPEN_CHANCES = (0.1, 0.9)
JUDGE_SEED = 1


def open_views(opening: gourdian.State, searcher: Searcher) -> Iterator[gourdian.View]:
    network = searcher.evaluator.network()
    for state in positions(opening):
        view = state.view(state.player)
        is_open = OPEN_CHANCES[0] < network.value_of(view._timeline) < OPEN_CHANCES[1]
        if is_open and not is_forced(searcher.variant, view._timeline):
            yield view


def values_of(searcher: Searcher, view: gourdian.View, turns: Sequence[list[int]], work: int) -> list[float]:
    """Less the first turn's."""
    limits, values = Limits(None, work), dict.fromkeys(map(tuple, turns), 0.0)
    policy, network = searcher.default_policy(JUDGE_SEED), searcher.evaluator.network
    for turn in values if len(values) > 1 else ():
        search = LearnedSearch(network, policy, JUDGE_SEED, view._timeline, limits.memory, list(turn))
        finish(search.grow(limits, None))
        values[turn] = search.opening_line().value
    return [values[tuple(turn)] - values[tuple(turns[0])] for turn in turns]


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(GAMES)))
@click.option("--time", "times", multiple=True, default=(0.02, 0.2, 2.0), show_default=True)
@click.option("--second-thread", is_flag=True, help="Also give the shortest time two threads.")
@click.option("--positions", "wanted", default=100, show_default=True)
@click.option("--judge", default=3000, show_default=True, help="The iterations that value one turn.")
def main(name: str, times: tuple[float, ...], second_thread: bool, wanted: int, judge: int) -> None:
    opening = gourdian.new(**GAMES[name])
    searcher = Searcher(variant_of(opening))
    names = ["instant", *(f"auto:time={seconds:g}" for seconds in sorted(times))]
    names[2:2] = [f"{names[1]},threads=2"] * second_thread
    agents = [AgentSpec.parse(text).build(searcher.variant) for text in names]
    views = islice(open_views(opening, searcher), wanted)
    gains = 100 * np.array(
        [values_of(searcher, view, [agent.moves(view, None) for agent in agents], judge) for view in views]
    )

    def rows() -> Iterator[Sequence[str]]:
        yield "Agent", "Points over `instant`", "Over the row above", "Behind the last row"
        for index, text in list(enumerate(names))[1:]:
            own = gains[:, index]
            gaps = own, own - gains[:, index - 1], gains[:, -1] - own
            yield f"`{text}`", *(with_error(*mean_and_error(gap)) for gap in gaps)

    print_table(rows())


if __name__ == "__main__":
    main()
