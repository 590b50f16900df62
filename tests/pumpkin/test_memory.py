"""What a seat can work out about the other hands, against a list of every world that fits what it saw."""

import random
import tomllib

import numpy as np
import pytest

import gourdian
from tests.pumpkin.oracle import Oracle
from tests.pumpkin.samples import deck_of, thrifty_move

DECKS = {2: deck_of(7, 4, 2, 2, 0, 2, 2, 1), 3: deck_of(7, 4, 2, 2, 0, 3, 3, 1)}
MOST_WORLDS, MOST_SAMPLES = 12, 3000


def worlds_after(oracle, worlds, move, viewer):
    """Of another seat's draw, the viewer sees only that a card was drawn."""
    after = set()
    for world in worlds:
        options = oracle.options(world)
        if move.startswith("draw") and world.seat != viewer:
            after |= set(options.values())
        elif move in options:
            after.add(options[move])
    return after


def sampled_hands(view, possible, rng):
    found = set()
    for count in range(MOST_SAMPLES):
        line = next(line for line in view.sample(rng).dumps().split("\n") if line.startswith("hands"))
        found.add(tuple(map(tuple, tomllib.loads(line)["hands"])))
        if count >= 20 and found >= possible:
            break
    return found


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("players", [2, 3])
def test_sampled_worlds_are_exactly_the_possible_ones(players, seed):
    rules, viewer = DECKS[players], seed % players
    oracle, state = Oracle(players=players, rules=rules), gourdian.new(players=players, rules=rules)
    rng, sampler = random.Random(seed), np.random.default_rng(seed)
    worlds, reshuffles, checked = {oracle.opening()}, 0, 0
    while not state.is_over and checked < 25:
        move = thrifty_move(state, rng)
        if move == "pass":
            break
        reshuffles += state.is_chance and not next(iter(worlds)).deck
        worlds = worlds_after(oracle, worlds, move, viewer)
        state.push(move)
        possible = {world.hands for world in worlds}
        if reshuffles and len(possible) <= MOST_WORLDS:
            view = state.view(viewer)
            assert sampled_hands(view, possible, sampler) == possible, state.record()
            reread = gourdian.loads(view.dumps()).view(viewer)
            assert sampled_hands(reread, possible, sampler) == possible, state.record()
            checked += 1
    assert checked
