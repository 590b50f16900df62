"""Holds the shipped weights and the searches that use them, which the signatures of `bench` leave out.

A change that is meant only for speed must leave these alone. Another processor's rounding can send a search
down other lines, as another seed would, so the tolerances allow for that. They do not allow for a search that
adds nothing to the network's own values.
"""

from pathlib import Path

import pytest

import gourdian
from gourdian.model.evaluators import find_evaluator

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ({"crows": "aggressive,greedy"}, 187.498),
        ({"crows": "aggressive,hungry"}, 174.928),
        ({"crows": "aggressive,shy"}, 188.266),
        ({"crows": "greedy,hungry"}, 174.394),
        ({"crows": "greedy,shy"}, 188.547),
        ({"crows": "hungry,shy"}, 178.383),
        ({"players": 2}, 0.570679),
        ({"players": 3}, 0.366044),
        ({"game": "farmageddon", "players": 2}, 0.651193),
        ({"game": "farmageddon", "players": 3}, 0.420288),
        ({"game": "farmageddon", "players": 4}, 0.312522),
    ],
    ids=str,
)
def test_the_shipped_networks_value_the_opening_as_they_did(options, value):
    state = gourdian.new(deal=1, **options)
    network = find_evaluator(state._variant, None).network()
    assert network.value_of(state._timeline) == pytest.approx(value, rel=1e-4)


def test_the_learned_search_finds_what_it_did():
    hint = gourdian.hint(gourdian.load(EXAMPLES / "midgame.toml"), iterations=20_000, top=2)
    assert hint.engine == "expectimax"
    assert {str(turn.moves[0]): turn.value for turn in hint.turns} == pytest.approx(
        {"play 3 f6": 174.05, "play 3 d6": 173.06}, abs=0.1
    )
