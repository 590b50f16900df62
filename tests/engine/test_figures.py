"""No figure of a hint or a review contradicts a proof, or claims more than was measured."""

import pytest

import gourdian
from gourdian.engine import plus_or_minus
from gourdian.engine.clamping import ProvenBounds, Range
from gourdian.engine.searcher import Searcher
from gourdian.model.ranking import Line
from gourdian.model.samples import Samples
from gourdian.runtime import finish
from tests.engine.positions import EXAMPLES, SAMPLES, after, example, sample, texts
from tests.pumpkin.samples import position

CEILING = 116  # without Gooligans
QUICK = {"iterations": 30, "samples": 4}


def test_estimates_stay_under_the_ceiling_and_keep_their_order():
    state = sample("no-gooligans")
    too_hopeful = gourdian.new(crows="greedy,shy")._variant.shipped_weights
    hint = gourdian.hint(state, iterations=300, moves=["play 2 e6"], explain=False, weights=too_hopeful)
    values = [turn.value for turn in hint.turns]
    assert max(turn.value for turn in (*hint.turns, *hint.asked, *hint.alternatives)) <= CEILING
    assert values == sorted(values, reverse=True)
    assert values[0] > values[-1] + 0.5
    assert any("lowered" in note for note in hint.notes)
    [judged] = gourdian.review(after(state, hint.turns[-1]), **QUICK).turns
    assert 0 < judged.value - judged.cost <= judged.value <= CEILING


def test_the_bounds_hold_the_exact_values_and_raise_an_estimate_that_is_too_low():
    state = example("endgame")
    bounds = ProvenBounds(Searcher(state._variant), state._timeline.view(0))
    finish(bounds.tighten(None, None))
    for turn in gourdian.hint(state, iterations=10**7, top=50, explain=False).turns:
        line = Line([move._code for move in turn.moves], 0.0)
        finish(bounds.prove_after([line]))
        lower, upper = (bounds.clamped(line, shift).value for shift in (-1000, 1000))
        assert after(state, turn).scores[0] <= lower <= turn.value + 1e-6 <= upper + 2e-6
        assert bounds.clamped(line, 0).value == lower <= bounds.shift(line, Range())


def test_alike_samples_have_no_error_and_no_error_reads_as_zero():
    assert Samples.of([7.8] * 64).stderr is None
    assert Samples.of([0, 1]).stderr == pytest.approx(0.5)
    assert [plus_or_minus(error) for error in (None, 0.001, 0.25)] == ["", " ± 0.1", " ± 0.3"]
    state = position("7 3 1X 1Y 1", players=2, hand=[2, 4, 8], scores=[20, 27])
    assert gourdian.hint(state, iterations=100).turns[0].stderr is None


def test_with_gourds_our_ruling_is_noted():
    state = gourdian.new(deal=1, rules=EXAMPLES / "gourds.toml")
    hint = gourdian.hint(state, iterations=1)
    for notes in (hint.notes, gourdian.review(after(state, hint.turns[0]), **QUICK).notes):
        assert sum("spent_gourds" in note for note in notes) == 1


def test_turns_without_a_draw_are_reviewed_one_by_one():
    review = gourdian.review(SAMPLES / "turns-without-a-draw.toml", **QUICK)
    assert [(turn.number, turn.index, len(turn.played)) for turn in review.turns] == [
        (1, 0, 4),
        (2, 4, 3),
        (3, 7, 4),
    ]
    for turn in review.turns:
        assert [str(move).split()[0] in ("keep", "discard") for move in turn.best].index(True) == len(
            turn.best
        ) - 1
    from_state = gourdian.review(sample("turns-without-a-draw"), **QUICK)
    assert [(t.best, t.cost) for t in from_state.turns] == [(t.best, t.cost) for t in review.turns]


def test_a_mistake_in_a_review_says_why():
    state = example("endgame")
    *_, worst = gourdian.hint(state, iterations=10**7).turns
    [judged] = gourdian.review(after(state, worst), iterations=10**7).turns
    assert judged.is_mistake
    assert list(map(str, judged.played)) == texts(worst)
    assert judged.why[0] == "The wrong card played: it was better to play the 3 on f5."


def test_a_brief_fitting_does_not_lift_estimates_past_a_proof():
    state = sample("own-cards")
    gourdian.train(crows="greedy,shy", rules=state._variant.rules.overlay(), games=1, threads=1)
    assert gourdian.hint(state, iterations=200, explain=False).value <= gourdian.solve(state, nodes=1).upper
