"""A deal's cards are the same on every platform and in every release."""

import tomllib
from pathlib import Path

import pytest

import gourdian

DEALS = tomllib.loads((Path(__file__).with_name("samples") / "deals.toml").read_text(encoding="utf-8"))


def cards_drawn(game, players, deal):
    """Over a whole game, in which each move is the first in alphabetical order."""
    state = gourdian.new(game, players=players, deal=deal, rules={"format": 1})  # the rulings of the sample
    while not state.is_over:
        state.push(min(map(str, state.legal_moves())))
        state.draw_from(deal)
    moves = tomllib.loads(state.record())["moves"].replace("\n", ", ").split(", ")
    return [move.removeprefix("draw ") for move in moves if move.startswith("draw ")]


@pytest.mark.parametrize("pin", DEALS["deals"], ids=lambda pin: f"{pin['game']}-{pin['deal']}")
def test_every_card_of_a_game(pin):
    assert cards_drawn(pin["game"], pin["players"], pin["deal"]) == pin["cards"].split()
