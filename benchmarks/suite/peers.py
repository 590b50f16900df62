"""Our ISMCTS beside OpenSpiel's, all with random rollouts on one thread, and timed back to back."""

import random
from collections.abc import Iterator
from time import perf_counter

from benchmarks.suite.figures import Figure
from benchmarks.suite.speed import ismcts_rates
from benchmarks.suite.workload import Workload, subject
from gourdian.engine.speed import dealt_opening
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits

_HEARTS_ITERATIONS = 1000  # in one search
_HEARTS_EXPLORATION = 10.0  # in points


def openspiel_speed(workload: Workload, seed: int) -> Iterator[Figure]:
    """Its C++ ISMCTS cannot play our games, so that comparison is in moves, and across different games."""
    on_hearts = _moves_per_second_on_hearts(workload.seconds, seed)
    yield Figure("hearts", "moves in OpenSpiel's C++ ISMCTS", on_hearts, "/s")
    for variant in workload.timed:
        iterations, moves = ismcts_rates(variant, workload.seconds, seed)
        in_python = _iterations_per_second_in_python(variant, 2 * workload.seconds, seed)
        game = subject(variant)
        yield Figure(game, "ISMCTS moves over OpenSpiel's C++ on hearts", moves / on_hearts, "times")
        yield Figure(game, "iterations of OpenSpiel's Python ISMCTS", in_python, "/s")
        yield Figure(game, "ISMCTS iterations over OpenSpiel's Python", iterations / in_python, "times")


def _iterations_per_second_in_python(variant: Variant, seconds: float, seed: int) -> float:
    from gourdian.adapters.openspiel.ismcts import search

    opening = State(variant, dealt_opening(variant, seed))
    search(opening, Limits(None, 1), seed)  # making its game is not part of the search
    started = perf_counter()
    _, iterations = search(opening, Limits(seconds, None), seed)
    return iterations / (perf_counter() - started)


def _moves_per_second_on_hearts(seconds: float, seed: int) -> float:
    """Every game of hearts from one position has the same length, which gives the moves in an iteration."""
    import pyspiel

    rng, state = random.Random(seed), pyspiel.load_game("hearts").new_initial_state()
    while state.is_chance_node() or len(state.legal_actions()) == 1:
        state.apply_action(rng.choice(state.legal_actions()))
    ending, moves_left = state.clone(), 0
    while not ending.is_terminal():
        ending.apply_action(rng.choice(ending.legal_actions()))
        moves_left += 1
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, rollouts, _HEARTS_EXPLORATION, _HEARTS_ITERATIONS)
    started, searches = perf_counter(), 0
    while searches == 0 or perf_counter() - started < seconds:
        bot.step(state)
        searches += 1
    return searches * _HEARTS_ITERATIONS * moves_left / (perf_counter() - started)
