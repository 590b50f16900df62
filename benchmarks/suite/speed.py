"""One thread's speed. Each function gives one repeat of its figures."""

from collections.abc import Iterator
from itertools import count
from time import perf_counter

from benchmarks.game_loop import played_out
from benchmarks.suite.figures import Figure
from benchmarks.suite.workload import Workload, subject
from gourdian.engine.default_policy import INSTANT_MARGIN
from gourdian.engine.speed import dealt_opening, grow_tree
from gourdian.model.evaluators import find_evaluator
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Copy, ListMoves, MakeAndUndo
from gourdian_ext.search import Budget, Planner, Policy

_MICROBENCHMARKS = {"copy": Copy, "make and undo": MakeAndUndo, "move generation": ListMoves}
_GAMES_PER_BATCH = 100


def state(workload: Workload, seed: int) -> Iterator[Figure]:
    for variant in workload.timed:
        for name, microbenchmark in _MICROBENCHMARKS.items():
            seconds = microbenchmark(variant.opening(), seed).seconds_each(workload.seconds / 3)
            yield Figure(subject(variant), name, 1e9 * seconds, "ns", "lower")


def random_games(workload: Workload, seed: int) -> Iterator[Figure]:
    for variant in workload.timed:
        policy, opening = Policy(variant.engine), variant.opening()
        started, games, moves, seconds = perf_counter(), 0, 0, 0.0
        while seconds < workload.seconds:
            moves += policy.play_games(opening, _GAMES_PER_BATCH, derived_seed(seed, games))[0]
            games, seconds = games + _GAMES_PER_BATCH, perf_counter() - started
        yield Figure(subject(variant), "random games", games / seconds, "/s")
        yield Figure(subject(variant), "moves in random games", moves / seconds, "/s")


def ismcts(workload: Workload, seed: int) -> Iterator[Figure]:
    for variant in workload.timed:
        iterations, moves = ismcts_rates(variant, workload.seconds, seed)
        yield Figure(subject(variant), "ISMCTS iterations", iterations, "/s")
        yield Figure(subject(variant), "moves in ISMCTS", moves, "/s")


def ismcts_rates(variant: Variant, seconds: float, seed: int) -> tuple[float, float]:
    """Iterations and moves a second, with random rollouts from the opening of deal `seed`."""
    position, started = dealt_opening(variant, seed), perf_counter()
    tree = grow_tree(position, Policy(variant.engine), Budget(seconds), seed)
    seconds = perf_counter() - started
    return tree.iterations / seconds, tree.moves / seconds


def evaluator(workload: Workload, seed: int) -> Iterator[Figure]:
    """As `instant` uses it over whole games, so the time includes making the moves that it judges."""
    for variant in workload.timed:
        planner, seconds = Planner(find_evaluator(variant, None).network()), 0.0
        for deal in count(1000 * seed):
            seconds += _seconds_planning(variant, planner, deal)
            if seconds >= workload.seconds:
                break
        yield Figure(subject(variant), "evaluations", planner.evaluations / seconds, "/s")


def _seconds_planning(variant: Variant, planner: Planner, deal: int) -> float:
    seconds = []

    def timed(state: State) -> list[int]:
        view, started = state._timeline.view(state.player), perf_counter()
        turn = planner.best_turn(view, INSTANT_MARGIN)
        seconds.append(perf_counter() - started)
        return turn

    played_out(State(variant, variant.opening()), deal, timed)
    return sum(seconds)
