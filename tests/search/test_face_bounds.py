"""Bounds and shortcuts hold for faces that fall with more plots, look at cells, or copy other cards."""

import random
from itertools import repeat

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.proving import ALL_PRUNING, Pruning
from gourdian_ext.pumpkin_bounds import relaxed_turns
from tests.pumpkin.samples import MEASURES, PAIRS, deck_of, position, random_ability
from tests.search.made_up import made_up, random_shape, rows_of
from tests.search.test_soundness import proven, value_of


def with_every_face_random(crows, rng, cards, **chances):
    """Cards that move plots stay as they are, and no others do so."""
    rules, state = made_up(crows, rng, cards, scarecrow=0, **chances)
    scoring = (face for face in map(random_ability, repeat(rng)) if face["ability"] != "move")
    for card, face in rules["cards"].items():
        if face.get("ability") != "move":
            rules["cards"][card] = next(scoring) | {"copies": face["copies"]}
    return gourdian.loads(state.dumps().partition("[rules")[0], rules=rules)


def credits_and_best_plays(state):
    """By card. A Gooligan's chain is left to the tests of the relaxation."""
    best = {}
    for move in state.legal_moves():
        if str(move).startswith("play"):
            after, card = state.copy(), int(str(move).split()[1])
            after.push(move)
            best[card] = max(best.get(card, 0), after.scores[0] - state.scores[0])
    return {card: (credit, best[card]) for card, credit, *_ in relaxed_turns(state._timeline) if card in best}


def check_credits(seed):
    rng = random.Random(f"credits {seed}")
    state = with_every_face_random(rng.choice(PAIRS), rng, 4, plots=(5, 12), movers=0, seedlings=1)
    found = credits_and_best_plays(state)
    assert all(seeds <= credit for credit, seeds in found.values()), (found, state.dumps())
    return found


def check_savings(seed):
    """Returns whether the search with no bounds and whole keys finished, so that there was a comparison."""
    rng = random.Random(f"savings {seed}")
    cards, movers, seedlings = rng.choice([(5, 0, 0), (6, 0, 0), (4, 0, 1), (5, 0, 0.5), (4, 0.15, 0.3)])
    state = with_every_face_random(rng.choice(PAIRS), rng, cards, movers=movers, seedlings=seedlings)
    plain = proven(state, Pruning.TABLE, nodes=30_000)
    if plain.exact:
        for pruning in (ALL_PRUNING, Pruning.TABLE | Pruning.BOUNDS | Pruning.MERGING | Pruning.SYMMETRY):
            assert value_of(state, pruning) == pytest.approx(plain.lower), (pruning, state.dumps())
        assert gourdian.solve(state, nodes=1, memory=1).upper >= plain.lower - 1e-7, state.dumps()
    return plain.exact


def test_no_play_scores_more_than_its_credit():
    assert sum(len(check_credits(seed)) for seed in range(120)) > 120


def test_no_saving_changes_a_value():
    assert sum(map(check_savings, range(30))) > 20


@pytest.mark.parametrize("measure", MEASURES[:6])
@pytest.mark.parametrize("scale", [{"each": 2}, {"base": 40, "each": -1}], ids=["rising", "falling"])
def test_a_credit_is_exact_where_the_layout_cannot_matter(measure, scale):
    rules = {"cards": {"6": scale | {"where": "patch", "which": [2, 3, 4, 6], "measure": measure}}}
    state = position("3 4 2 . / . 5 2 1H / 1A 3 2 1", hand=[6, 7, 8], rules=rules)
    credit, seeds = credits_and_best_plays(state)[6]
    assert credit == seeds > 0


def check_seedlings_cell(face, other, seed):
    """A Seedling is placed for the sake of a 6 with `face`, so no shortcut may take one cell for another."""
    rng = random.Random(f"cell {seed}")
    rules = deck_of(7, 5, 3, 2, 2, 1, 0, 3) | {"powers": {"scarecrow": False}}
    for card, keys in {"2": other, "6": face, "8": {"base": 0}}.items():
        rules["cards"][card] |= keys
    words = rng.sample(["5", "5", "3A", "2H", "2", "2", "1"], k=7)
    patch = rows_of(dict(zip(random_shape(rng, 7), words, strict=True)))
    state = position(patch, hand=[1, 6, 8], rules=rules)
    for pruning in (ALL_PRUNING, Pruning.TABLE | Pruning.MERGING | Pruning.SYMMETRY):
        assert value_of(state, pruning) == pytest.approx(value_of(state, Pruning.TABLE)), state.dumps()


@pytest.mark.parametrize(
    ("face", "other"),
    [
        ({"where": "diagonal", "each": 3}, {}),
        ({"which": "empty", "each": -3, "base": 12}, {}),
        ({"where": "apart", "each": -2, "base": 14}, {}),
        ({"where": "patch", "which": [1, 2], "measure": "largest_group", "each": 3}, {}),
        ({"where": "patch", "which": [1, 2], "measure": "groups", "each": -3, "base": 15}, {}),
        ({"ability": "copy", "where": "patch"}, {"where": "diagonal", "each": 3}),
    ],
    ids=str,
)
def test_the_best_cell_for_a_last_seedling_is_found(face, other):
    for seed in range(6):
        check_seedlings_cell(face, other, seed)


@pytest.mark.parametrize("where", ["row", "column"])
def test_a_quarter_turn_is_another_position_to_a_face_that_counts_one_line(where):
    """The patch is its own transpose, so each cell for the Seedling has a twin that scores otherwise."""
    rules = deck_of(7, 5, 3, 2, 2, 1, 0, 3) | {"powers": {"scarecrow": False}}
    rules["cards"]["6"] |= {"where": where, "which": [1], "each": 9}
    state = position("1 2 . / 2 3A 5 / . 5 2H", hand=[1, 6, 8], rules=rules)
    twins = gourdian.hint(state, iterations=10**6, moves=["play 1 g5", "play 1 e7"], explain=False).asked
    in_row, in_column = (turn.value for turn in twins)
    assert all(turn.exact for turn in twins)
    assert in_row - in_column == pytest.approx(9 if where == "row" else -9)
