"""The ruling `reshuffle_farmers`."""

import random

import numpy as np
import pytest

import gourdian
from tests.farmageddon.samples import PLAYERS, decks, farming_move
from tests.farmageddon.test_against_oracle import compare_one_game

FEW_FARMERS = decks((8, 6, 4, 3), (1, 1, 0, 0, 1, 1, 0, 1)) | {
    "starting_crops": 2,
    "starting_farmers": 1,
    "farmer_price": 0,
}
EMPTY_DECK = """
game = "farmageddon"
seat = 1
gone = ["thresher", "worms", "bumper"]
crop_deck = 20
players = [{ money = 5, hand = [] }, { money = 5, hand = ["manure", "futures"] }]
spaces.a = { crop = "wheat", owner = 2, worms = true }
"""


def test_spent_cards_become_the_deck_and_those_on_a_space_stay():
    state = gourdian.loads(EMPTY_DECK, rules=FEW_FARMERS)
    state.push("buy")
    assert {str(move): odds for move, odds in state.chance_outcomes()} == {
        "draw thresher": 0.5,
        "draw bumper": 0.5,
    }


def test_without_the_ruling_nothing_is_for_sale():
    state = gourdian.loads(EMPTY_DECK, rules=FEW_FARMERS | {"reshuffle_farmers": False})
    with pytest.raises(gourdian.IllegalMoveError, match="Farmer deck is empty"):
        state.push("buy")


def test_a_reshuffle_shows_the_only_other_hand():
    state, rng = gourdian.loads(EMPTY_DECK, rules=FEW_FARMERS), np.random.default_rng(0)
    state.push("buy")
    draws = {str(move) for _ in range(30) for move in state.view(0).sample(rng).legal_moves()}
    assert draws == {"draw thresher", "draw bumper"}


@pytest.mark.parametrize("players", PLAYERS)
def test_the_oracle_agrees_over_many_reshuffles(players):
    assert compare_one_game(players, FEW_FARMERS, random.Random(players))["buy"] > 5


@pytest.mark.parametrize("players", PLAYERS)
def test_views_read_back_across_reshuffles(players):
    state, rng = gourdian.new("farmageddon", players=players, rules=FEW_FARMERS), random.Random(players)
    reshuffles = 0
    while not state.is_over:
        was_empty = not state.to_dict()["farmer_deck"]
        state.push(move := farming_move(state, rng))
        if str(move) == "buy":
            reshuffles += was_empty
            world = state.view(0).sample(np.random.default_rng(0))
            assert gourdian.loads(world.dumps()).view(0).dumps() == state.view(0).dumps()
    assert reshuffles
