"""A review repeats, resumes, agrees with a hint, and says what each mistake cost and where."""

import json

import pytest

import gourdian
from gourdian.review import appraisal, review_fields, review_in_slices
from gourdian.runtime import finish
from tests.engine.positions import SAMPLES
from tests.farmageddon.samples import crop, table
from tests.table.games import random_game

QUICK = {"iterations": 100, "samples": 8}


def weak_turns(first, last):
    """A game with those turns of a weak player's."""
    turns = gourdian.review(SAMPLES / "weak-game.toml", iterations=1, samples=2).turns
    state = gourdian.loads(turns[first - 1].position.dumps())
    for turn in turns[first - 1 : last]:
        for move in (*turn.drawn, *turn.played) if turn.number > first else turn.played:
            state.push(move)
    return state


@pytest.fixture(scope="module")
def weak():
    return weak_turns(16, 18)


def test_by_default_no_clock_limits_a_review(weak, monkeypatch):
    monkeypatch.setattr(appraisal, "_EVALUATIONS", 3000)
    usual = review_fields(gourdian.review(weak, samples=8))
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr("gourdian.runtime.slices.monotonic", lambda: next(hours))
    assert review_fields(gourdian.review(weak, samples=8)) == usual


def test_the_worst_mistake_is_explained_against_the_best_turn(weak):
    review = gourdian.review(weak, iterations=2000)
    [worst] = review.worst(1)
    assert worst.why[0] == "A compost card used too soon: it was better to play the 4 on c5."
    assert worst.places[0] == ("cell:c5",)
    assert worst.why[1:] and all("fewer than after the best turn" in reason for reason in worst.why[1:])
    assert sum(part.difference for part in worst.breakdown) == pytest.approx(-worst.cost, abs=3)
    assert [(kind.kind, len(kind.turns)) for kind in review.kinds()] == [
        ("a compost card used too soon", 1),
        ("a free discard not used", 2),
    ]
    assert review.totals[0].cost_a_turn == pytest.approx(sum(kind.cost for kind in review.kinds()) / 3)


@pytest.mark.parametrize("company", [{}, {"players": 2}, {"game": "farmageddon", "players": 3}], ids=str)
def test_a_verdict_is_that_of_a_hint_with_the_same_work(company):
    turns = gourdian.review(random_game(2, most_moves=30, **company), **QUICK).turns
    assert any(turn.cost for turn in turns)
    for turn in turns:
        hint = gourdian.hint(turn.position, iterations=100, top=1, moves=[turn.played], explain=False)
        assert turn.value == hint.value
        assert turn.cost in (0, hint.asked[0].gap)


@pytest.mark.parametrize(
    ("is_advised", "detail"),
    [
        (True, "it was better to feed Hyper Wheat to the Uber Squash on space a"),
        (False, "the costliest move was to plant Sluggo Corn on space b"),
    ],
)
def test_a_mistake_advises_only_a_move_that_is_in_the_best_turn(is_advised, detail):
    state = table("wheat corn", "", a=crop("squash", 1, 3))
    variant, view = state._variant, state._timeline.view(0)
    moves = map(variant.read_move, ["plant corn b", "compost wheat a"])
    assert variant.explainer(view).slip(view, *moves, is_advised).detail == detail


@pytest.mark.parametrize(("better", "is_advised"), [("rotation", True), ("thresher a", False)])
def test_an_idle_card_or_one_that_the_best_turn_does_not_play_is_not_asked_for(better, is_advised):
    state = table("rotation thresher", "", a=crop("squash", 2, 3))
    variant, view = state._variant, state._timeline.view(0)
    slip = variant.explainer(view).slip(view, *map(variant.read_move, ["end", better]), is_advised)
    assert (slip.kind, slip.detail) == ("a turn closed too soon", "the costliest move was to end the turn")


def test_a_review_goes_on_from_its_saved_fields(weak, monkeypatch):
    whole = review_fields(gourdian.review(weak, **QUICK))
    work = review_in_slices(weak, **QUICK)
    part = next(step.review for step in work if step and len(step.review.turns) == 2)
    work.close()
    assert not part.complete
    saved = json.loads(json.dumps(review_fields(part)))
    assert review_fields(finish(review_in_slices(weak, resume=saved, **QUICK))) == whole
    saved["turns"][0]["cost"] = 99  # to show that the turn is not judged again
    assert finish(review_in_slices(weak, resume=saved, **QUICK)).turns[0].cost == 99


def test_a_review_for_large_mistakes_gives_the_others_only_a_first_look(weak):
    whole = gourdian.review(weak, iterations=2000, samples=8).turns
    quick = finish(review_in_slices(weak, iterations=2000, samples=8, least=8)).turns
    assert [bool(turn.why) for turn in whole] == [True] * 3
    assert [turn.why for turn in quick] == [(), (), whole[2].why]
    assert quick[2].cost == whole[2].cost
