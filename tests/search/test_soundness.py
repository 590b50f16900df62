"""No limit of the solver's excludes the true value, and none of its savings changes a value."""

import json
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.proving import ALL_PRUNING, Pruning, make_prover
from gourdian.model.evaluators import find_evaluator
from gourdian.runtime.limits import Limits
from tests.pumpkin.oracle import Expectimax, Oracle
from tests.pumpkin.samples import PAIRS, deck_of, position
from tests.search.made_up import made_up, rows_of, solved_endings

SLACK = 1e-7
REFERENCE = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "pumpkin/cases/endgames.jsonl").read_text().splitlines()
]

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def proven(state, pruning=ALL_PRUNING, nodes=10**8):
    limits, variant = Limits(None, nodes, megabytes=8), state._variant
    judge = find_evaluator(variant, None).network
    prover = make_prover(variant.rules, state._timeline.view(0), limits, judge, pruning=pruning)
    prover.solve(limits, None)
    return prover.proven


def value_of(state, pruning=ALL_PRUNING):
    result = proven(state, pruning)
    assert result.exact, state.dumps()
    return result.lower


def reference(cards):
    return [
        (gourdian.loads(case["position"]), case["value"])
        for case in REFERENCE
        if case["cards_left"] == cards and case["value"] is not None
    ]


def assert_holds(solution, value, state, slack=SLACK):
    assert solution.lower - slack <= value <= solution.upper + slack, state.dumps()
    assert solution.lower <= solution.estimate <= solution.upper
    assert solution.exact == (solution.lower == solution.upper) == (solution.stopped is None)


@each_pair
@pytest.mark.parametrize("threads", [1, 2])
def test_limits_hold_the_oracles_value_wherever_the_search_stops(crows, threads):
    for state, value in solved_endings(crows):
        for nodes in (1, 7, 40, 300, 10**7):
            solution = gourdian.solve(state, nodes=nodes, threads=threads, memory=1)
            assert_holds(solution, value, state)
        assert solution.exact


@each_pair
def test_the_oracles_value_is_found_without_each_saving_and_with_each_alone(crows):
    for state, value in solved_endings(crows):
        for flag in Pruning:
            for pruning in (ALL_PRUNING & ~flag, flag):
                assert value_of(state, pruning) == pytest.approx(value), (pruning, state.dumps())


@each_pair
def test_deeper_endings_agree_with_a_search_that_only_remembers_positions(crows):
    rng, compared = random.Random(f"deeper {crows}"), 0
    while compared < 6:
        _, state = made_up(crows, rng, rng.choice([5, 6, 7]))
        plain = proven(state, Pruning.TABLE, nodes=40_000)
        if not plain.exact:
            continue
        compared += 1
        for pruning in (ALL_PRUNING, *(ALL_PRUNING & ~flag for flag in Pruning if flag != Pruning.TABLE)):
            assert value_of(state, pruning) == pytest.approx(plain.lower), (pruning, state.dumps())
        for nodes in (10, 100, 1000):
            solution = gourdian.solve(state, nodes=nodes, threads=1 + compared % 2, memory=1)
            assert_holds(solution, plain.lower, state)


@each_pair
def test_caps_and_chains_change_no_value_where_gooligans_and_seedlings_are_left(crows):
    """Deeper than the oracle can go, so the check is the count relaxation without them."""
    rng, compared = random.Random(f"capped {crows}"), 0
    while compared < 40:
        _, state = made_up(crows, rng, rng.choice([4, 5, 6]), movers=0.15, seedlings=0.6)
        uncapped = proven(state, ALL_PRUNING & ~Pruning.SCORE_CAPS & ~Pruning.CHAINS, nodes=20_000)
        if uncapped.exact:
            compared += 1
            assert value_of(state) == pytest.approx(uncapped.lower), state.dumps()


@pytest.mark.parametrize("flag", Pruning, ids=lambda flag: flag.name)
def test_reference_endgames_keep_their_values_without_a_saving(flag):
    results = [
        (proven(state, ALL_PRUNING & ~flag, nodes=100_000), value) for state, value in reference(5)[::2]
    ]
    assert all(result.lower - 1e-5 <= value <= result.upper + 1e-5 for result, value in results)
    assert sum(result.exact for result, _ in results) >= 3


def rearranged(state, turn, corner):
    """The position with each (row, column) sent through `turn`, and its top left cell on `corner`."""
    head, patch, tail = re.sub(r"corner = .*\n", "", state.dumps()).split('"""')
    words = {
        turn(row, column): word
        for row, line in enumerate(patch.strip().split("\n"))
        for column, word in enumerate(line.split())
        if word != "."
    }
    rows = rows_of(words).replace("/", "\n")
    return gourdian.loads(f'corner = "{corner}"\n{head}"""\n{rows}\n"""{tail}')


@each_pair
def test_turning_mirroring_and_shifting_the_patch_keeps_its_value(crows):
    rng = random.Random(f"turned {crows}")
    turns = [lambda r, c: (r, c), lambda r, c: (c, -r), lambda r, c: (r, -c), lambda r, c: (-c, -r)]
    for _ in range(3):
        rules, state = made_up(crows, rng, 4, movers=0.08, seedlings=1)
        has_direction = any(face.get("where") in ("row", "column") for face in rules["cards"].values())
        value = value_of(state, ALL_PRUNING & ~Pruning.SYMMETRY)
        for turn, corner in zip(turns, ("y25", "z4", "a1", "m26"), strict=True):
            if has_direction and turn(1, 0)[0] == 0:
                continue  # it makes rows into columns
            assert value_of(rearranged(state, turn, corner)) == pytest.approx(value), state.dumps()


def test_limits_narrow_as_the_nodes_grow():
    gains = []
    for state, value in reference(6)[::3]:
        solutions = [gourdian.solve(state, nodes=nodes, memory=8) for nodes in (10, 1000, 100_000)]
        for solution in solutions:
            assert_holds(solution, value, state, slack=1e-5)
        widths = [solution.upper - solution.lower for solution in solutions]
        assert all(later <= earlier + SLACK for earlier, later in pairwise(widths)), state.dumps()
        gains.append(widths[0] - widths[-1])
    assert min(gains) > 0


def test_a_fine_that_cannot_be_paid_does_not_count_against_the_upper_limit():
    """With no seeds, Hungry must leave the 7 after a card that scores nothing. Then the 8 scores in full."""
    rules = deck_of(7, 2, 2, 1, 1, 1, 1, 3)
    rules["cards"]["2"]["base"] = 0
    state = position("7H 3 1A 1 1 1 1 1", hand=[2, 8, 8], scores=[0], rules=rules)
    search = Expectimax(Oracle(("aggressive", "hungry"), rules=rules), 10**4)
    assert search.value(search.oracle.read(state.dumps())) == 8
    for nodes in (1, 10, 10**5):
        assert_holds(gourdian.solve(state, nodes=nodes, memory=1), 8, state)
