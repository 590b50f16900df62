"""Whole games for the tests to follow and review."""

import random
from pathlib import Path

import gourdian
from gourdian.games.positions import read_record
from tests.pumpkin.samples import thrifty_move


def lively_move(state, rng):
    """In Farmageddon, offers are most of the legal moves; here they are a few of those made."""
    if state.game == "pumpkin":
        return thrifty_move(state, rng)
    moves = list(map(str, state.legal_moves()))
    plain = [move for move in moves if not move.startswith("offer")]
    return rng.choice(plain if rng.random() < 0.85 else moves)


def random_game(deal, game="pumpkin", most_moves=10_000, **company):
    state, rng = gourdian.new(game, deal=deal, **company), random.Random(deal)
    for _ in range(most_moves):
        if state.is_over:
            break
        state.push(lively_move(state, rng))
        state.draw_from(deal)
    return record_of(state.record())


def record_of(text):
    return read_record(text, "record", None)


def moves_in(name):
    return [step.text for step in record_of(Path(name).read_text()).steps]
