"""What the searches behind hints find with frozen weights. A change here is a change in how they play."""

import pytest

import gourdian
from tests.engine.positions import SAMPLES, after, sample, texts

SOLITAIRE_WEIGHTS = SAMPLES.parents[1] / "compatibility" / "samples" / "pumpkin-weights-2.npz"


def found(state, weights, iterations, top=1):
    """The last of the top turns."""
    hint = gourdian.hint(state, weights=weights, iterations=iterations, top=top, explain=False)
    return hint.engine, hint.iterations, ", ".join(texts(hint.turns[-1])), pytest.approx(hint.value, abs=1e-4)


def test_expectimax():
    turn = "play 2 e4, no-scarecrow, crow H e5, discard 3"
    assert found(gourdian.new(deal=1), SOLITAIRE_WEIGHTS, 20_000) == ("expectimax", 20_021, turn, 150.85049)


def test_ismcts_in_pumpkin_patch():
    state, turn = gourdian.new(deal=1, players=2), "compost f6, crow X e6, discard 3 5"
    assert found(state, SAMPLES / "two-players.npz", 600) == ("ismcts", 600, turn, 0.53175)


def test_ismcts_in_farmageddon():
    """The first turn of the hint is this one cut to its last move."""
    state = sample("ripe-melons")
    turn = "subsidizer a, harvest a, plant squash a, worms a, compost wheat a, "
    turn += "plant corn b, compost wheat c, futures 1"
    assert found(state, SAMPLES / "farmageddon.npz", 200, top=2) == ("ismcts", 200, turn, 0.6221)


def test_tables_that_differ_only_in_high_bytes_are_not_merged():
    """A weak hash merges two tables of this turn, and the cycle in the turn tree crashes the search."""
    state = sample("colliding-tables")
    for turn in gourdian.hint(state, iterations=300, top=100, explain=False).turns:
        end = after(state, turn)  # which refuses an illegal move
        assert end.dumps() != state.dumps()
