"""The engine and the oracle, side by side in random games."""

import random
from collections import Counter

import pytest

import gourdian
from tests.farmageddon.oracle import CARDS, CROPS, SPACES, Oracle
from tests.farmageddon.samples import PLAYERS, oracle_move, position_of, random_offer, random_rules, texts

EVERY_MOVE = [
    *(f"{verb} {crop} {space}" for verb in ("plant", "compost") for crop in CROPS for space in SPACES),
    *(f"{verb} {space}" for verb in ("compost loose", "harvest", "thresher", "manure") for space in SPACES),
    *(f"{verb} {space}" for verb in ("subsidizer", "worms", "bumper") for space in SPACES),
    *(f"{verb} {card}" for verb in ("take", "discard", "draw") for card in CARDS),
    *(f"futures {seat}" for seat in range(1, 5)),
    *("dust-bowl", "rotation", "accept", "decline", "buy", "end"),
]
VERBS = {move.split()[0] for move in EVERY_MOVE} | {"offer"}


def accepts(state, text):
    try:
        state.parse_move(text)
    except gourdian.IllegalMoveError:
        return False
    return True


def compare_one_game(players, rules, rng):
    """Returns how often each verb was played, and how often a typed offer was legal (True) or not (False)."""
    state, oracle, seen = (
        gourdian.new("farmageddon", players=players, rules=rules),
        Oracle(players, rules),
        [],
    )
    while True:
        assert (state.phase, state.player) == (oracle.phase, oracle.player), state.record()
        assert (state.scores, state.winners) == (tuple(oracle.money), oracle.winners()), state.record()
        assert sorted(texts(state.legal_moves())) == sorted([*oracle.moves(), *oracle.menu()]), state.record()
        assert {str(move): p for move, p in state.chance_outcomes()} == pytest.approx(oracle.odds())
        if not state.is_chance:
            assert position_of(state) == oracle.position(), state.record()
        offer = random_offer(oracle, rng)
        for text in (offer, rng.choice(EVERY_MOVE)):
            assert accepts(state, text) == oracle.allows(text), f"{text}\n{state.record()}"
        if state.is_over:
            return Counter(seen)
        move = oracle_move(oracle, rng)
        seen += [oracle.allows(offer), move.split()[0]]
        state.push(move)
        oracle.push(move)


@pytest.mark.parametrize("players", PLAYERS)
def test_the_shipped_rules(players):
    rng = random.Random(players)
    seen = sum((compare_one_game(players, None, rng) for _ in range(2)), Counter())
    assert set(seen) == VERBS | {True, False}


def test_random_rules():
    rng = random.Random(0)
    seen = sum((compare_one_game(players, random_rules(rng), rng) for players in PLAYERS * 6), Counter())
    assert set(seen) == VERBS | {True, False}
