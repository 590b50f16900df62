"""The exact solver, against the oracle's plain expectimax."""

from functools import partial
from itertools import product

import pytest

import gourdian
from tests.pumpkin.samples import PAIRS, RETURNING_GOURDS, position
from tests.search.endgames import RULES, endgames, gamble

SOURCES = {
    **{f"{rules}-rich": partial(endgames, rules_name=rules, poor=False) for rules in RULES},
    **{f"{rules}-poor": partial(endgames, rules_name=rules, poor=True) for rules in RULES},
    "gamble": partial(gamble, scarecrow=False),
    "gamble-with-scarecrow": partial(gamble, scarecrow=True),
}


@pytest.fixture(params=list(product(PAIRS, SOURCES)), ids=lambda param: "-".join([*param[0], param[1]]))
def cases(request):
    crows, source = request.param
    search, solved = SOURCES[source](crows)
    assert solved
    return search, solved


def test_the_value_is_exact_and_the_turn_earns_it(cases):
    search, solved = cases
    for state, table in solved:
        solution, value = gourdian.solve(state, nodes=10**7, memory=1), pytest.approx(search.value(table))
        assert (solution.exact, solution.stopped) == (True, None)
        assert (solution.lower, solution.upper, solution.estimate) == (value, value, value), state.dumps()
        assert bool(solution.moves) != state.is_chance
        assert search.value_after(table, solution.moves) == value, state.dumps()


def test_limits_from_a_stopped_search_hold_the_value(cases):
    search, solved = cases
    for (state, table), nodes in zip(reversed(solved), (12, 1, 4, 30), strict=False):
        solution = gourdian.solve(state, nodes=nodes, memory=1)
        assert solution.lower - 1e-7 <= search.value(table) <= solution.upper + 1e-7, state.dumps()
        assert solution.lower <= solution.estimate <= solution.upper
        assert solution.stopped == (None if solution.exact else "nodes")


def test_an_exact_hint_lists_the_best_first_moves_at_their_true_values(cases):
    search, solved = cases
    for state, table in [case for case in solved if not case[0].is_chance][-4:]:
        hint = gourdian.hint(state, iterations=10**7, top=4, memory=2)
        best = sorted(map(search.value, search.oracle.options(table).values()), reverse=True)[:4]
        assert hint.exact
        assert [turn.value for turn in hint.turns] == pytest.approx(best), state.dumps()
        assert [search.value_after(table, turn.moves) for turn in hint.turns] == pytest.approx(best)
        assert [turn.gap for turn in hint.turns] == pytest.approx([best[0] - value for value in best])


def test_a_result_with_gourds_mentions_the_turn_limit():
    state = position("1 3 1A 1H 1", hand=[2, 7, "ghost"], bottoms={}, turn=99, rules=RETURNING_GOURDS)
    assert "100 turns" in " ".join(gourdian.solve(state, nodes=10**6).notes)


def test_hidden_hands_are_refused():
    with pytest.raises(ValueError, match="solitaire"):
        gourdian.solve(gourdian.new(players=2, deal=0))


def test_forgotten_discards_stop_the_solver_but_not_a_hint():
    state = position("1 3 1A 1H 1", hand=[2, 7, 8], discard=[7, "?"])
    with pytest.raises(gourdian.UnknownCardsError, match="discard"):
        gourdian.solve(state)
    assert "samples" in gourdian.hint(state, iterations=20).notes[0]
