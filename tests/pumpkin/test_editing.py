"""What a rules editor is built from: wordings, sentences, samples and drafts."""

import random
import re
from functools import partial
from itertools import combinations

import pytest

import gourdian
from gourdian.games import load_rules
from gourdian.games.pumpkin import (
    WORDINGS,
    PumpkinDraft,
    PumpkinVariant,
    describe_card,
    sample_plays,
)
from tests.pumpkin.oracle import CARDS, Oracle
from tests.pumpkin.samples import REGIONS, random_ability


def draft_with(face, card=6):
    draft = PumpkinDraft(load_rules(PumpkinVariant, None))
    draft.set_face(card, face)
    return draft


def sentence(face):
    return describe_card(draft_with(face).rules, 6)


@pytest.mark.parametrize(
    ("key", "answers", "read_back"),
    [
        ("fixed", {"base": "9"}, "9 seeds."),
        ("count", {"each": 2, "where": "row", "which": "white"}, "2 seeds for each white plot in its row."),
        ("count", {"where": "column"}, "1 seed for each plot in its column, not counting itself."),
        (
            "count",
            {"where": "diagonal", "which": "3 5"},
            "1 seed for each plot showing 3 or 5 diagonal to it.",
        ),
        ("count", {"where": "apart", "most": 8}, "1 seed for each plot not next to it; at most 8 in all."),
        ("sets", {"each": 3, "which": "white"}, "3 seeds for every 2 white plots in the patch."),
        (
            "empty",
            {"base": 3, "where": "surrounding"},
            "3 seeds, and 1 seed for each empty cell of the eight round it.",
        ),
        ("less", {"each": 2}, "10 seeds, less 2 seeds for each plot next to it; never under 0."),
        ("sum", {}, "As many seeds as the sum of the numbers on the plots next to it."),
        ("lowest", {"each": 2}, "2 seeds times the lowest number among the plots next to it."),
        (
            "groups",
            {"each": 3, "which": "white"},
            "3 seeds for each separate group of white plots in the patch.",
        ),
        ("move", {}, "Moves another plot, which then scores."),
    ],
)
def test_a_wording_is_read_back(key, answers, read_back):
    assert sentence(WORDINGS[key].face(answers)) == read_back


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda draft: draft.set_copies({1: 3}), "the 1: setting up takes 7 copies, but there are 3"),
        (lambda draft: draft.set_copies({6: 79}), "120 cards are over the limit of 80"),
        (lambda draft: draft.set_name(6, "Blaze"), "the 4: the name 'Blaze' also means another card"),
        (
            lambda _: WORDINGS["sets"].face({"per": "0"}),
            "For every how many: give a whole number from 1 to 99, not '0'",
        ),
        (
            lambda _: WORDINGS["less"].face({"which": "empty", "where": "row"}),
            "cells with no plot can be counted only next to a card, diagonal to it or round it",
        ),
    ],
)
def test_a_refusal_names_no_key_of_a_file(change, message):
    with pytest.raises(gourdian.GourdianError) as fault:
        change(draft_with({"base": 1}))
    assert str(fault.value) == message


@pytest.mark.parametrize("wording", WORDINGS.values(), ids=lambda wording: wording.key)
def test_a_wording_makes_a_face_of_any_of_its_choices(wording):
    faces = [wording.face({})]
    for blank in (*wording.blanks, *wording.extras):
        faces += [wording.face({blank.key: answer}) for answer in blank.choices or [str(blank.high)]]
    assert len({sentence(face) for face in faces}) > 1


@pytest.mark.parametrize("wording", WORDINGS.values(), ids=lambda wording: wording.key)
def test_a_wording_left_as_it_is_has_the_numbers_and_colours_of_its_example(wording):
    stated = partial(re.findall, r"[1-9]\d*|white|orange")
    assert stated(wording.example) in ([], stated(sentence(wording.face({}))))


def test_no_two_wordings_are_the_same_face():
    assert len({sentence(wording.face({})) for wording in WORDINGS.values()}) == len(WORDINGS)


@pytest.mark.parametrize("card", CARDS)
def test_a_sample_scores_what_it_says(card):
    rng = random.Random(card)
    for _ in range(2):
        for sample in sample_plays(draft_with(random_ability(rng), CARDS[card]).rules, CARDS[card]):
            state = gourdian.loads(sample.state.dumps())
            state.push(str(sample.move))
            assert state.scores == (sample.seeds,)
            assert f"scores {sample.seeds} seed" in sample.sentence


def test_samples_tell_a_face_from_those_that_look_elsewhere():
    for where, other in combinations(REGIONS, 2):
        face = {"each": 1, "where": where, "which": "orange"}
        rules, differs = {"cards": {"6": face | {"where": other}}}, False
        for sample in sample_plays(draft_with(face).rules, 6):
            text, _, own_rules = sample.state.dumps().partition("[rules")
            assert own_rules
            oracle = Oracle(("aggressive", "hungry"), rules=rules)
            oracle.copies = dict.fromkeys(range(1, 9), 20)
            differs |= oracle.options(oracle.read(text))[str(sample.move)].scores != (sample.seeds,)
        assert differs, (where, other)


def test_a_new_face_replaces_the_whole_old_one_and_a_refused_one_changes_nothing():
    draft = draft_with({"each": 2, "measure": "sum", "per": 3, "most": 9})
    draft.set_face(6, {"base": 4})
    with pytest.raises(gourdian.RulesError, match="empty"):
        draft.set_face(6, {"which": "empty", "where": "patch"})
    assert draft.rules.overlay() == {"cards": {"6": {"ability": "count", "base": 4, "each": 0}}}


@pytest.mark.parametrize(
    "text", ["Dear diary", "# only a heading\n", 'game = "farmageddon"\n', "[tool]\nname = 1\n", "\0\1"]
)
def test_saving_never_replaces_a_file_of_another_kind(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(gourdian.GourdianError, match="not a rules file"):
        draft_with({"base": 4}).save(path)
    assert path.read_text() == text


def test_saving_replaces_a_rules_file_even_with_a_wrong_value(tmp_path):
    (path := tmp_path / "mine.toml").write_text("[cards.6]\nbase = 500\n")
    (draft := draft_with({"base": 4})).save(path)
    assert load_rules(PumpkinVariant, path).hash == draft.rules.hash
