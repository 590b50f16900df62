"""With `fixed_actions=true`: the environments' numbers and tensors, and information states."""

import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver
from open_spiel.python.observation import make_observation

import gourdian
from gourdian import rl
from gourdian.openspiel import from_state
from tests.farmageddon import samples as farm
from tests.pumpkin.samples import position

PRIVATE = pyspiel.PrivateInfoType
TINY_FARM = farm.decks((3, 2, 1, 1), (1, 0, 0, 0, 0, 0, 0, 3)) | {"starting_crops": 2, "offers_per_turn": 1}


def fixed(state):
    return from_state(state, fixed_actions=True)


def after(state, moves):
    state = fixed(state)
    for move in moves.split(", "):
        state.apply_action(state.string_to_action(move))
    return state


def recalled(state, seat):
    return state.information_state_string(seat), tuple(state.information_state_tensor(seat))


@pytest.fixture(
    params=[("pumpkin", 1, None), ("pumpkin", 2, None), ("farmageddon", 2, TINY_FARM)], ids=lambda x: x[0]
)
def ours(request):
    game, players, rules = request.param
    return gourdian.new(game, players=players, rules=rules)


def test_openspiels_own_test_passes(ours):
    pyspiel.random_sim_test(fixed(ours).get_game(), num_sims=1, serialize=False, verbose=False)


def test_its_rl_environment_plays_a_game(ours):
    sampler = rl_environment.ChanceEventSampler(seed=0)
    env, rng = (
        rl_environment.Environment(fixed(ours).get_game(), chance_event_sampler=sampler),
        random.Random(0),
    )
    step = env.reset()
    while not step.last():
        seen = step.observations
        assert (len(seen["info_state"][0]),) == env.observation_spec()["info_state"]
        step = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])
    assert step.rewards == env.get_state.returns()


def test_outcome_sampling_mccfr_runs(ours):
    np.random.seed(0)
    game = fixed(ours).get_game()
    solver = OutcomeSamplingSolver(game)
    solver.iteration()
    assert len(solver._infostates) > 3


def test_actions_and_tensors_are_those_of_the_environments(ours):
    theirs, rng = fixed(ours).get_game().new_initial_state(), random.Random(0)
    for _ in range(40):
        action = rng.choice(theirs.legal_actions())
        if ours.is_chance:
            outcomes = [(theirs.action_to_string(draw), odds) for draw, odds in theirs.chance_outcomes()]
            assert outcomes == [(str(move), odds) for move, odds in ours.chance_outcomes()]
        else:
            seen = rl.observe(ours.view(ours.player))
            assert theirs.legal_actions_mask() == seen["action_mask"].tolist()
            assert theirs.observation_tensor() == seen["observation"].tolist()
        ours.push(theirs.action_to_string(action))
        theirs.apply_action(action)
        if ours.is_over:
            break
    assert str(theirs) == ours.dumps()


def test_it_is_a_parameter_and_off_unless_given():
    plain, game = (pyspiel.load_game(f"gourdian_pumpkin({given})") for given in ("", "fixed_actions=true"))
    assert (plain.num_distinct_actions(), plain.get_type().provides_information_state_string) == (1600, False)
    assert (game.num_distinct_actions(), game.get_type().provides_information_state_string) == (2265, True)
    with pytest.raises(gourdian.GourdianError, match="need fixed_actions=true"):
        plain.new_initial_state().information_state_string(0)


def test_an_illegal_action_changes_nothing():
    for state, action in (
        (fixed(gourdian.new()), 9),
        (fixed(gourdian.new()), 10),
        (fixed(gourdian.new(deal=0)), 1),
    ):
        before = recalled(state, 0), str(state)
        with pytest.raises(gourdian.IllegalMoveError, match=f"action {action} "):
            state.apply_action(action)
        assert (recalled(state, 0), str(state)) == before


@pytest.mark.parametrize(
    ("start", "one", "other", "told_apart_by"),
    [
        (gourdian.new(players=2), "draw 1, draw 2", "draw 2, draw 1", {0}),
        (gourdian.new(players=2), "draw 1", "draw 7", {0}),
        (gourdian.new("farmageddon", players=2), "draw wheat", "draw corn", {0}),
        (farm.table("corn wheat", a=farm.crop("squash")), "compost corn a", "compost wheat a", {0}),
        (farm.table("futures", "corn wheat", ""), "futures 2, take corn", "futures 2, take wheat", {0, 1}),
        (farm.table("corn"), "offer 2 corn for $1, decline", "offer 2 corn for $3, decline", {0, 1}),
    ],
    ids=["order", "pumpkin draw", "crop draw", "compost", "theft", "forgotten offer"],
)
def test_two_histories_differ_just_for_the_seats_that_saw_the_difference(start, one, other, told_apart_by):
    first, second = after(start, one), after(start, other)
    for seat in range(len(start.scores)):
        differences = [a != b for a, b in zip(recalled(first, seat), recalled(second, seat), strict=True)]
        assert differences == [seat in told_apart_by] * 2


def events(state, seat, private=PRIVATE.SINGLE_PLAYER):
    observer = make_observation(
        state.get_game(), pyspiel.IIGObservationType(perfect_recall=True, private_info=private)
    )
    observer.set_from(state, seat)
    return observer.dict["events"].tobytes()


def test_cards_that_a_move_shows_are_recalled_by_those_who_saw_them():
    looks = [after(farm.table("futures", hand, ""), "futures 2") for hand in ("corn wheat", "corn corn")]
    assert [events(looks[0], seat) != events(looks[1], seat) for seat in (0, 2)] == [True, False]
    assert events(looks[0], 0, PRIVATE.NONE) == events(looks[1], 0, PRIVATE.NONE)
    passes = [
        after(position("3X 3 3 3 3Y", players=2, hands=[hand, [1, 1, 1]]), "pass")
        for hand in ([6, 7, 7], [6, 6, 7])
    ]
    assert events(passes[0], 1) != events(passes[1], 1)


def test_a_resampled_world_keeps_the_information_state_so_ismcts_can_use_it():
    state, rng = after(gourdian.new(players=2, deal=0), "compost d4"), np.random.default_rng(0)
    worlds = [state.resample_from_infostate(0, rng.random) for _ in range(5)]
    assert {recalled(world, 0) for world in worlds} == {recalled(state, 0)}
    assert len({recalled(world, 1) for world in worlds}) > 1
    assert ISMCTSBot(state.get_game(), RandomRolloutEvaluator(), 0.7, 3).step(state) in state.legal_actions()


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_an_observer_gets_only_the_pieces_that_it_asks_for(game):
    def pieces(deal, public, private):
        state = fixed(gourdian.new(game, players=2, deal=deal))
        wanted = pyspiel.IIGObservationType(public_info=public, perfect_recall=False, private_info=private)
        observer = make_observation(state.get_game(), wanted)
        observer.set_from(state, 1)
        return {name: values.tolist() for name, values in observer.dict.items()}

    public, own = pieces(0, True, PRIVATE.NONE), pieces(0, False, PRIVATE.SINGLE_PLAYER)
    assert public == pieces(1, True, PRIVATE.NONE)
    assert own != pieces(1, False, PRIVATE.SINGLE_PLAYER)
    assert public | own == pieces(0, True, PRIVATE.SINGLE_PLAYER)
    assert {name: by_seat[1] for name, by_seat in pieces(0, False, PRIVATE.ALL_PLAYERS).items()} == own
