"""What every game must do, through the public API alone."""

import pickle
import random
from functools import cache

import numpy as np
import pytest

import gourdian
from tests.variants import VARIANTS

BY_NAME = {variant.name: variant for variant in VARIANTS}


@pytest.fixture(params=BY_NAME)
def variant(request):
    return BY_NAME[request.param]


@cache
def _game(name):
    variant, rng = BY_NAME[name], random.Random(name)
    state, moves = variant.new(), []
    while not state.is_over:
        moves.append(variant.choose(state, rng))
        state.push(moves[-1])
    return moves


def states(variant, every=1):
    """Copies of the states of one whole game: the first of each phase, and then one in `every`."""
    state, phases = variant.new(), set()
    for index, move in enumerate([*_game(variant.name), None]):
        if index % every == 0 or state.phase not in phases:
            phases.add(state.phase)
            yield state.copy()
        if move is not None:
            state.push(move)


def seats(state):
    return range(len(state.scores))


def facts(state):
    views = [state.view(seat).dumps() for seat in seats(state)]
    return state.dumps(), views, state.phase, state.player, state.scores, state.winners, state.legal_moves()


def test_a_copy_is_equal_and_independent(variant):
    for state in states(variant, every=7):
        before, copy = facts(state), state.copy()
        assert facts(copy) == before
        for move in copy.legal_moves()[:1]:
            copy.push(move)
        assert facts(state) == before


def test_pop_restores_the_state_after_any_move(variant):
    rng = random.Random(0)
    for state in states(variant, every=3):
        before, moves = facts(state), state.legal_moves()
        for move in rng.sample(moves, min(3, len(moves))):
            state.push(move)
            assert state.pop() == move
        assert facts(state) == before


def test_a_whole_game_can_be_taken_back(variant):
    *earlier, state = states(variant)
    for expected in reversed(earlier):
        state.pop()
        assert state.dumps() == expected.dumps()
    with pytest.raises(ValueError, match="no move"):
        state.pop()


def test_states_read_back_and_play_on_alike(variant):
    for state, move in zip(states(variant), [*_game(variant.name), None], strict=True):
        read = gourdian.loads(state.dumps())
        assert facts(read) == facts(state)
        if move is not None:
            read.push(move)
            state.push(move)
            assert read.dumps() == state.dumps()


def test_views_read_back(variant):
    for state in states(variant, every=3):
        for seat in seats(state):
            text = state.view(seat).dumps()
            assert gourdian.loads(text).view(seat).dumps() == text


@pytest.mark.parametrize(
    "restore",
    [lambda state: gourdian.loads(state.record()), lambda state: pickle.loads(pickle.dumps(state))],
    ids=["record", "pickle"],
)
def test_records_and_pickles_keep_the_state_and_its_history(variant, restore):
    for state in list(states(variant, every=25))[1:]:
        restored = restore(state)
        assert facts(restored) == facts(state)
        assert restored.pop() == state.pop()


def test_views_pickle(variant):
    for state in states(variant, every=25):
        for view in map(state.view, seats(state)):
            restored = pickle.loads(pickle.dumps(view))
            assert (restored.viewer, restored.dumps()) == (view.viewer, view.dumps())


def test_move_texts_are_unique_and_parse_back(variant):
    for state in states(variant):
        moves = state.legal_moves()
        assert bool(moves) != state.is_over
        assert len(set(map(str, moves))) == len(moves)
        assert [state.parse_move(str(move)) for move in moves] == moves


def test_the_mover_sees_the_legal_moves(variant):
    for state in states(variant):
        if not state.is_chance:
            assert state.view(state.player).legal_moves() == state.legal_moves()


def test_cards_are_conserved(variant):
    for state in states(variant):
        assert variant.census(state) == variant.cards


def test_chance_sums_to_one(variant):
    for state in states(variant):
        outcomes = dict(state.chance_outcomes())
        assert set(outcomes) == (set(state.legal_moves()) if state.is_chance else set())
        assert sum(outcomes.values()) == pytest.approx(int(state.is_chance))
        assert all(odds > 0 for odds in outcomes.values())


def test_a_sampled_world_looks_the_same_to_its_viewer(variant):
    rng = np.random.default_rng(0)
    for state in states(variant, every=3):
        for view in map(state.view, seats(state)):
            world = view.sample(rng)
            assert world.view(view.viewer).dumps() == view.dumps()
            assert variant.census(world) == variant.cards


@pytest.mark.parametrize("engine", ["ismcts", "auto"])
@pytest.mark.parametrize("variant", [v for v in VARIANTS if v.hides_cards], ids=lambda v: v.name)
def test_hints_do_not_depend_on_hidden_cards(variant, engine):
    rng, compared = np.random.default_rng(0), 0
    for state in states(variant, every=30):
        twin = state.view(state.player).sample(rng)
        if not (state.is_chance or state.is_over) and twin.dumps() != state.dumps():
            hints = [gourdian.hint(s, iterations=60, engine=engine, memory=4) for s in (state, twin)]
            assert hints[0].turns == hints[1].turns
            compared += 1
    assert compared
