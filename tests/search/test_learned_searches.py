"""The search of hidden cards that uses the value function."""

from functools import partial

import pytest

import gourdian
from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.learned_ismcts import LearnedSearch
from gourdian.model.evaluators import find_evaluator
from gourdian.runtime import finish
from gourdian.runtime.limits import Limits
from gourdian_ext.learn import Network, Weights
from gourdian_ext.search import PlannedPolicy, Planner
from tests.engine.positions import example
from tests.farmageddon.samples import crop, table

PATCH = r'patch = ". 1 .\n1A 3 1H\n. 1 ."'


def test_ismcts_with_the_learned_rollout_is_the_default_search():
    options = {"iterations": 100, "explain": False}
    hint = gourdian.hint(example("two-players"), **options)
    assert hint.engine == "ismcts"
    assert (
        hint.turns
        == gourdian.hint(example("two-players"), engine="ismcts", rollout="learned", **options).turns
    )


@pytest.mark.parametrize("name", ["two-players", "farmageddon"])
def test_a_search_corrects_the_value_function_alike_for_any_seed(name):
    def value(iterations, seed):
        options = {"iterations": iterations, "seed": seed, "top": 1, "explain": False}
        return gourdian.hint(example(name), **options).value

    searched = value(400, 0)
    assert searched == pytest.approx(value(400, 1), abs=0.08)
    assert searched != pytest.approx(value(1, 0), abs=1e-4)


def test_two_threads_repeat_themselves_under_a_limit_on_iterations():
    options = {"iterations": 301, "threads": 2, "explain": False}
    one, *again = (gourdian.hint(example("two-players"), **options) for _ in range(8))
    assert one.iterations == 301
    assert all(other.turns == one.turns for other in again)


def test_every_play_and_flight_is_tried_however_poor_it_looks():
    """Near the end of a game, the only turn that wins may look tens of points worse than the others."""
    state = example("two-players")
    view, network = state.view(state.player)._timeline, find_evaluator(state._variant, None).network
    search = LearnedSearch(network, DefaultPolicy.learned(state._variant, network), 0, view, 1 << 24, [])
    finish(search.grow(Limits(None, 6000), None))
    plays = [play for play in view.legal_moves() if state._variant.move_text(play).startswith("play 3")]
    flights = [flight for play in plays for flight in search._branches([play])]
    assert len(flights) > 5
    assert all(flight.visits for flight in flights)


def test_pruned_values_choose_the_same_turn_again_with_less_work():
    state = example("two-players")
    view, network = state.view(state.player)._timeline, find_evaluator(state._variant, None).network()
    planner = Planner(state._variant.pruned(network))
    turn, work = planner.best_turn(view, 0), planner.evaluations
    assert turn == planner.best_turn(view, 0) == Planner(network).best_turn(view, 0)
    assert planner.evaluations - work < 0.8 * work


def test_the_trees_find_a_reply_that_the_value_function_misses():
    """An untrained network counts only money, so by itself the rival would never pay for a crop."""

    def value(rival_card):
        memory = [{"seat": 1, "of": 2, "holds": [rival_card]}]
        wheat = crop("wheat", 1, 1, planted_this_turn=True)
        rules = {"crops_drawn": 1, "crops": {name: {"copies": 0} for name in ("corn", "melons", "squash")}}
        state = table("", rival_card, a=wheat, composted=True, busy=True, memory=memory, rules=rules)
        features = state._variant.features()
        network = partial(Network, features, Weights(features.size, 32, 32))
        policy, view = DefaultPolicy.learned(state._variant, network), state.view(0)._timeline
        search = LearnedSearch(network, policy, 0, view, 1 << 22, [state._variant.read_move("end")])
        finish(search.grow(Limits(None, 20_000), None))
        return search.opening_line().value

    assert value("subsidizer") < value("rotation") - 0.04


def test_forgotten_discards_are_searched_to_about_their_value_when_known():
    def hint(discard):
        state = gourdian.loads(
            f'crows = ["aggressive", "hungry"]\n{PATCH}\nhand = [2, 4, 5]\ndiscard = {discard}'
        )
        return gourdian.hint(state, iterations=600, top=1, explain=False)

    forgotten, known = hint(["?"]), hint([3])
    assert (forgotten.engine, known.engine) == ("ismcts", "expectimax")
    assert forgotten.value == pytest.approx(known.value, abs=2)


def test_a_planned_policy_makes_the_planners_turn():
    state = example("farmageddon")
    network, view = find_evaluator(state._variant, None).network(), state._timeline.view(state.player)
    assert PlannedPolicy(network, 1.5).finish_turn(view, state.player, 0) == Planner(network).best_turn(
        view, 1.5
    )
