"""No card scores more than its credit where its face reaches furthest: in long runs, and by copying."""

import random
from dataclasses import fields

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.real_chance import store
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceBound
from gourdian_ext.pumpkin_bounds import counting_bound
from tests.pumpkin.samples import PAIRS, REGIONS, deck_of, position, random_ability
from tests.search.test_face_bounds import credits_and_best_plays


def a_whole_run(faces, hand, crows=PAIRS[1]):
    """The plots from 1 to 7 lie in a row, beside a second 7."""
    numbers = [3, 1, 2, 4, 5, 6, 7, 7, 1, 1]  # the first has no 1 or 2 under it
    deck = [card for top in numbers for card in range(1, top + 1)][2:] + hand
    rules = deck_of(*map(deck.count, range(1, 9)))
    for card, face in faces.items():
        rules["cards"][str(card)] = face | {"copies": deck.count(card)}
    first, second = (crow[0].upper() for crow in crows)
    return position(f"1 2 3 4 5 6 7 7 / 1{first} 1{second} . . . . . .", crows=crows, hand=hand, rules=rules)


@pytest.mark.parametrize("draws", [{}, {"deal": 1}], ids=str)
def test_an_8_that_copies_a_run_may_end_it(draws):
    nothing = {"base": 0, "each": 0}
    state = a_whole_run(
        {6: nothing, 7: nothing, 8: {"ability": "copy", "where": "patch", "base": 0, "each": 1}}, [8, 8, 8]
    )
    assert credits_and_best_plays(state) == {8: (8, 8)}
    solution = gourdian.solve(state, nodes=1000, **draws)
    assert solution.lower == solution.upper == state.scores[0] + 8 <= counting_bound(state._timeline)


def test_no_play_on_a_whole_run_scores_more_than_its_credit():
    rng, checked = random.Random("whole runs"), 0
    for _ in range(150):
        copying = {"ability": "copy", "where": rng.choice(REGIONS), "each": 1, "which": "any"}
        faces = {
            card: rng.choice([random_ability(rng), {"ability": "sequence"}, copying]) for card in range(1, 9)
        }
        state = a_whole_run(faces, [rng.randint(2, 7), rng.randint(1, 7), 8], rng.choice(PAIRS))
        for credit, seeds in credits_and_best_plays(state).values():
            assert seeds <= min(credit, counting_bound(state._timeline) - state.scores[0]), state.dumps()
            checked += 1
    assert checked > 300


@pytest.mark.parametrize(("ability", "is_used"), [("copy", False), ("count", True)])
def test_a_stored_bound_of_format_1_is_passed_over_where_the_8_copies(monkeypatch, ability, is_used):
    rules = deck_of(7, 3, 3, 1, 1, 1, 1, 1)
    rules["cards"]["8"] |= {"ability": ability, "each": 1}
    stored = store.Store(gourdian.new(rules=rules)._variant, None)
    stored.prepare()
    with monkeypatch.context() as patch:
        patch.setattr(store, "FORMAT", 1)
        stored.keep(RealChanceBound(*[1] * len(fields(RealChanceBound))))
    assert bool(stored.find()) == is_used
