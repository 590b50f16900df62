"""A deal's number fixes the cards, on every platform and in every release."""

import random
import tomllib

import pytest

import gourdian
from tests.pumpkin.oracle import CARD_TEXTS, Oracle
from tests.pumpkin.samples import GOURDS, thrifty_move

WORD = 2**64


def mix(value):
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % WORD
    value = (value ^ value >> 27) * 0x94D049BB133111EB % WORD
    return value ^ value >> 31


def index_drawn(deal, draw, deck_size):
    return (mix((mix(deal) + (draw + 1) * 0x9E3779B97F4A7C15) % WORD) >> 32) * deck_size >> 32


@pytest.mark.parametrize("deal", [0, 1, 999_999_999, 2**63 - 1])
@pytest.mark.parametrize("variant", [{"players": 3}, {"crows": ("greedy", "shy"), "rules": GOURDS}])
def test_draws_follow_the_documented_function_through_saves_and_reshuffles(variant, deal):
    state, oracle, rng = gourdian.new(**variant), Oracle(**variant), random.Random(deal)
    table, draws, reshuffles = oracle.opening(), 0, 0
    while not state.is_over and draws < 60:
        if not state.is_chance:
            free = [
                move for move in sorted(oracle.options(table)) if move.count(" ") == 1 and "discard" in move
            ]
            state.push(move := free[0] if free else thrifty_move(state, rng))
            table = oracle.options(table)[move]
            continue
        state = gourdian.loads(state.dumps())
        state.draw_from(deal)
        while oracle.odds(table):
            reshuffles += not table.deck
            deck = table.deck or table.discard
            table = oracle.options(table)[f"draw {CARD_TEXTS[deck[index_drawn(deal, draws, len(deck))]]}"]
            draws += 1
        assert oracle.read(state.dumps()).hands == table.hands
    assert reshuffles


@pytest.mark.parametrize(
    ("deal", "hands"),
    [
        (0, [[1, 3, 6], [1, 2, 8], [2, 2, 5]]),
        (7, [[2, 3, 7], [2, 4, 6], [3, 4, 5]]),
        (1000000000, [[4, 5, 7], [1, 2, 4], [3, 3, 6]]),
    ],
)
def test_pinned_deals(deal, hands):
    assert tomllib.loads(gourdian.new(players=3, deal=deal).dumps())["hands"] == hands


@pytest.mark.parametrize("deal", [-1, 2**63, 1.5, "7"])
def test_a_deal_is_a_whole_number_in_range(deal):
    with pytest.raises(ValueError, match="deal"):
        gourdian.new(deal=deal)
