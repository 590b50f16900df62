"""The engine and the oracle play the same games, move for move."""

import random

import pytest

import gourdian
from tests.pumpkin.oracle import Oracle
from tests.pumpkin.samples import (
    COMPANIES,
    GOURDS,
    RETURNING_GOURDS,
    label,
    legal,
    random_rules,
    thrifty_move,
)

RULES = {
    "shipped": lambda rng: None,
    "gourds": lambda rng: GOURDS | {"turn_limit": 40},
    "returning-gourds": lambda rng: RETURNING_GOURDS | {"turn_limit": 40},
    "random": random_rules,
    "random-gourds": lambda rng: random_rules(rng, gourds=True),
}
MOVES_TO_COMPARE = 350


@pytest.mark.parametrize("rules_name", RULES)
@pytest.mark.parametrize("company", COMPANIES, ids=label)
def test_engine_agrees_with_oracle(company, rules_name):
    rng = random.Random(label(company) + rules_name)
    compared = 0
    while compared < MOVES_TO_COMPARE:
        compared += compare_one_game(company, RULES[rules_name](rng), rng)


def compare_one_game(company, rules, rng):
    state, oracle = gourdian.new(**company, rules=rules), Oracle(**company, rules=rules)
    table, moves = oracle.opening(), 0
    while True:
        options, text = oracle.options(table), state.dumps()
        assert oracle.recorded(oracle.read(text.partition("[rules")[0])) == oracle.recorded(table), text
        assert legal(state) == set(options), text
        assert {str(move): odds for move, odds in state.chance_outcomes()} == pytest.approx(
            oracle.odds(table)
        )
        assert (state.phase, state.player, state.scores) == (table.phase, table.seat, table.scores)
        assert state.winners == oracle.winners(table), text
        if state.is_over:
            return moves
        move = thrifty_move(state, rng)
        state.push(move)
        table, moves = options[move], moves + 1
