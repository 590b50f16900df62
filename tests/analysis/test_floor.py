"""The floor at 0, where a player who has fewer seeds pays less of Hungry's fine."""

import random
from pathlib import Path

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.proving import Pruning
from tests.pumpkin.samples import PAIRS
from tests.search.made_up import ending_at_the_floor
from tests.search.test_soundness import proven, value_of

FINE_FORGIVEN = Path(__file__).with_name("samples") / "fine-forgiven.toml"


def test_the_poor_plot_is_taken_first_so_that_the_fine_is_forgiven():
    state = gourdian.load(FINE_FORGIVEN)
    solution, hint = gourdian.solve(state, nodes=10**6), gourdian.hint(state, iterations=10**5)
    [pair] = gourdian.bounds(state, deep=True, deals=2, iterations=10, memory=16).results
    assert (solution.exact, solution.lower, str(solution.moves[0])) == (True, 2, "play 3 d5")
    assert (hint.exact, hint.value, str(hint.turns[0].moves[0])) == (True, 2, "play 3 d5")
    assert (pair.interval.low, pair.interval.high) == (2, 2)


@pytest.mark.parametrize("crows", [pair for pair in PAIRS if "hungry" in pair], ids="-".join)
def test_every_saving_together_keeps_the_value_of_a_plain_search(crows):
    rng, compared = random.Random(f"floor {crows}"), 0
    while compared < 100:
        _, state = ending_at_the_floor(crows, rng)
        if (plain := proven(state, Pruning.TABLE, nodes=20_000)).exact:
            compared += 1
            assert value_of(state) == pytest.approx(plain.lower), state.dumps()
