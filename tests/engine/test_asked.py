"""Turns that are asked about, and the other ways to finish the best one."""

import numpy as np
import pytest

import gourdian
from tests.engine.positions import SAMPLES, after, example, sample, texts
from tests.pumpkin.samples import position

EXACTLY = 10**7

FROZEN = SAMPLES / "farmageddon.npz"  # for cases that depend on which turn is best


def test_an_asked_turn_is_solved_like_the_best():
    state = example("endgame")
    every = gourdian.hint(state, iterations=EXACTLY, top=100, explain=False).turns
    starts = [[every[-1].moves[0]], "play 3 f5, scarecrow h6"]
    hint = gourdian.hint(state, iterations=EXACTLY, top=1, moves=starts)
    assert not hint.alternatives
    assert hint.asked[0].value == pytest.approx(every[-1].value)
    assert texts(hint.asked[1])[:2] == ["play 3 f5", "scarecrow h6"]
    for turn in hint.asked:
        assert turn.exact
        assert turn.gap == pytest.approx(hint.value - gourdian.solve(after(state, turn)).lower)
        assert turn.gap > 0


def test_a_poor_turn_is_searched_as_deeply_as_if_it_were_forced():
    state, start = example("midgame"), "play 3 f4, scarecrow f4, keep"
    deep, shallow = (gourdian.hint(state, iterations=n, moves=[start], explain=False) for n in (60_000, 1))
    assert deep.asked[0].gap > 4
    assert abs(deep.asked[0].value - shallow.asked[0].value) > 1e-3


@pytest.mark.parametrize(
    ("name", "start"),
    [("midgame", "play 3 f4"), ("two-players", "compost g4"), ("farmageddon", "compost squash c")],
)
def test_a_started_turn_is_finished_and_the_best_turn_costs_nothing(name, start):
    state, weights = example(name), FROZEN if name == "farmageddon" else None
    best = gourdian.hint(state, iterations=1200, moves=[start], explain=False, weights=weights).turns[0]
    hint = gourdian.hint(state, iterations=1200, moves=[start, best.moves], weights=weights)
    started, same = hint.asked
    assert texts(started)[0] == start
    end = after(state.view(state.player).sample(np.random.default_rng(0)), started)
    assert end.is_chance or end.player != state.player
    assert started.gap > 0
    assert same.moves == best.moves
    assert same.gap < 0.005 * hint.value


def test_a_turn_that_beats_the_searchs_choice_becomes_the_best():
    state = position("7 3 1X 1Y 1", players=2, hand=[2, 4, 8], scores=[20, 27])
    hint = gourdian.hint(state, engine="ismcts", rollout="random", iterations=1, moves=["play 8 d4"])
    assert (texts(hint.turns[0]), hint.value, hint.asked[0].gap) == (["play 8 d4"], 1, 0)


@pytest.mark.parametrize(
    ("turn", "error", "words"),
    [
        ("play 8 f6", gourdian.IllegalMoveError, "no 8"),
        ("dance", gourdian.InvalidMoveError, "not a move"),
        (" , ", gourdian.InvalidMoveError, "from 1 to"),
        (7, gourdian.InvalidMoveError, "a text"),
        ("play 3 f4, scarecrow f4, keep, draw 1", gourdian.IllegalMoveError, "as far as 'keep'"),
    ],
)
def test_a_bad_turn_is_refused_before_any_search(turn, error, words):
    with pytest.raises(error, match=words):
        gourdian.Engine().analyse(example("midgame"), moves=[turn])


@pytest.mark.parametrize(
    ("name", "iterations"), [("midgame", 5000), ("two-players", 1500), ("endgame", EXACTLY)]
)
def test_alternatives_finish_the_best_play_in_other_ways(name, iterations):
    hint = gourdian.hint(example(name), iterations=iterations, explain=False)
    best, gaps = hint.turns[0], [turn.gap for turn in hint.alternatives]
    assert {turn.moves[0] for turn in hint.alternatives} == {best.moves[0]}
    assert len({turn.moves for turn in (best, *hint.alternatives)}) == len(gaps) + 1
    assert any(turn.moves[:-1] == best.moves[:-1] for turn in hint.alternatives)  # another discard
    assert 0 <= gaps[0] <= gaps[-1]
    for turn in hint.alternatives if hint.exact else ():
        assert turn.value == pytest.approx(gourdian.solve(after(example(name), turn)).lower)


def test_another_order_of_the_same_moves_takes_no_rank_from_another_turn():
    state = example("farmageddon")
    few, every = (
        gourdian.hint(state, iterations=300, top=top, explain=False, weights=FROZEN).turns
        for top in (3, 1000)
    )
    assert len({tuple(sorted(texts(turn))) for turn in few}) == 3
    assert sum(turn.gap == 0 for turn in every) > 1


def test_a_turn_that_draws_no_card_ends_at_its_discard():
    state = sample("turns-without-a-draw")
    while state.record().count("keep"):
        state.pop()
    hint = gourdian.hint(state, iterations=200, moves=[["keep"]])
    assert texts(hint.asked[0]) == ["keep"]
    assert "No card is drawn" in hint.asked[0].why[-1]
