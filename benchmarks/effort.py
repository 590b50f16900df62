"""What more effort adds to a hint with hidden hands. Agents with a time limit need an idle machine.

python -m benchmarks.effort pumpkin-2 instant auto:time=0.02 auto:time=0.02,threads=2 auto:time=2

Each agent advises a turn in the same open positions, with a seed of its own. Fresh searches then value those
turns in the same determinizations, so none is judged by its own luck. They share the evaluator's bias.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import click
import numpy as np

import gourdian
from benchmarks.advice import GAMES, positions
from benchmarks.strength import print_table
from benchmarks.versus.sides import with_error
from gourdian.engine.explanations import Explanations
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
@click.argument("specs", metavar="AGENT...", nargs=-1, required=True)
@click.option("--positions", "wanted", default=100, show_default=True)
@click.option("--judge", default=3000, show_default=True, help="The iterations that value one turn.")
def main(name: str, specs: tuple[str, ...], wanted: int, judge: int) -> None:
    opening = gourdian.new(**GAMES[name])
    searcher = Searcher(variant_of(opening))
    agents = [AgentSpec.parse(text).build(searcher.variant) for text in specs]
    for seed, agent in enumerate(agents):
        agent.start_game(seed)
    values, tables = [], []
    for view in islice(open_views(opening, searcher), wanted):
        turns = [agent.moves(view, None) for agent in agents]
        values.append(values_of(searcher, view, turns, judge))
        tables.append(list(map(Explanations(searcher, view._timeline, JUDGE_SEED).table_after, turns)))
    gains = 100 * np.array(values)

    def rows() -> Iterator[Sequence[str]]:
        yield "Agent", "Points over the first", "Over the row above", "The same turn as that"
        for index, text in list(enumerate(specs))[1:]:
            gaps = gains[:, index], gains[:, index] - gains[:, index - 1]
            same = sum(row[index] == row[index - 1] for row in tables)
            yield f"`{text}`", *(with_error(*mean_and_error(gap)) for gap in gaps), f"{same} of {wanted}"

    print_table(rows())


if __name__ == "__main__":
    main()
