"""Faces scored by hand on one patch, the cells that they count, and the faces that are refused."""

from pathlib import Path

import pytest

import gourdian
from gourdian.games import load_rules
from gourdian.games.pumpkin import PumpkinVariant
from tests.pumpkin.samples import GOURDS, RETURNING_GOURDS, position

PATCH = "3 4 2 . / . 5 2 1H / 1A 3 . 6 / . 2 2 1"  # from d4; the 6 is played on e5


def play_six(face, **others):
    """Its seeds, and the cells that it counts."""
    rules = {"cards": {"6": face} | {card.removeprefix("card_"): keys for card, keys in others.items()}}
    rules["cards"] |= {"2": {"copies": 12} | rules["cards"].get("2", {})}
    state = position(PATCH, hand=[6, 7, 8], rules=rules)
    [effect] = state.effects(["play 6 e5"])
    state.push("play 6 e5")
    return state.scores[0] - 20, " ".join(sorted(effect["counted"]))


@pytest.mark.parametrize(
    ("face", "seeds", "cells"),
    [
        ({"where": "diagonal"}, 3, "d4 d6 f4"),
        ({"where": "row"}, 2, "f5 g5"),
        ({"where": "column", "measure": "sum"}, 9, "e4 e6 e7"),
        ({"where": "apart", "which": "orange"}, 4, "e7 f4 f7 g6"),
        ({"which": "empty", "each": 3}, 3, "d5"),
        ({"which": "empty", "where": "diagonal"}, 1, "f6"),
        ({"which": "empty", "where": "surrounding"}, 2, "d5 f6"),
        ({"measure": "numbers", "where": "surrounding"}, 4, "d4 d6 e4 e6 f4 f5"),
        ({"measure": "sum"}, 9, "e4 e6 f5"),
        ({"measure": "sum", "include_self": True, "per": 4}, 3, "e4 e5 e6 f5"),
        ({"measure": "sum", "which": "crow", "where": "patch"}, 2, "d6 g5"),
        ({"measure": "highest"}, 4, "e4"),
        ({"measure": "lowest", "each": 2}, 4, "f5"),
        ({"measure": "lowest", "which": [7], "base": 1}, 1, ""),
        ({"measure": "commonest", "where": "patch"}, 4, "e7 f4 f5 f7"),
        ({"measure": "groups", "where": "patch", "which": "orange"}, 3, "e4 e5 e7 f4 f5 f7 g6"),
        ({"measure": "largest_group", "where": "patch", "which": "orange"}, 4, "e4 e5 f4 f5"),
        ({"base": 10, "each": -2}, 4, "e4 e6 f5"),
        ({"base": 10, "each": -4}, 0, "e4 e6 f5"),
        ({"base": 10, "each": -3, "per": 2}, 7, "e4 e6 f5"),
        ({"base": 1, "each": 3, "most": 8}, 8, "e4 e6 f5"),
        ({"base": 9, "most": 5}, 5, ""),
        ({"ability": "sequence", "base": 9, "each": -2}, 7, "e5"),
        ({"ability": "copy"}, 4, "f5"),  # whose orange group the 6 has just joined
        ({"ability": "copy", "which": "white", "each": 2, "base": 1}, 3, "e6"),
        ({"ability": "copy", "where": "patch", "which": [6]}, 0, ""),
    ],
    ids=str,
)
def test_a_face_scores_and_counts_what_it_says(face, seeds, cells):
    assert play_six(face) == (seeds, cells)


def test_a_copy_leaves_out_cards_that_move():
    assert play_six({"ability": "copy", "which": [3, 4]}, card_4={"ability": "move", "base": 9}) == (1, "e6")


def test_a_copied_card_counts_the_crow_that_is_on_it():
    crows = {"which": "crow", "where": "patch", "each": 5}
    assert play_six({"ability": "copy", "where": "diagonal"}, card_1=crows) == (10, "d6")


def test_a_run_is_shown_as_one_path():
    """The 3 above the Blaze leads nowhere, so it is not part of the run."""
    state = position(". . . 3 . / 1A 2 3 3 5 / . . . 1H 1 / . . . 1 .", hand=[4, 7, 8])
    assert sorted(state.effects(["play 4 g5"])[0]["counted"]) == ["d5", "e5", "f5", "g5", "h5"]


@pytest.mark.parametrize(
    ("face", "cause"),
    [
        ({"which": "empty", "where": "patch"}, "where: empty cells are counted only for"),
        ({"which": "empty", "measure": "sum"}, "measure: .* can only be counted"),
        ({"which": "empty", "ability": "copy"}, "cannot be copied"),
        ({"ability": "copy", "measure": "sum"}, "measure: this key is only for"),
        ({"ability": "sequence", "measure": "sum"}, "measure: this key is only for"),
        ({"ability": "move", "most": 3}, "most: .* counts no plots"),
        ({"ability": "move", "each": -1}, "each: .* counts no plots"),
        ({"measure": "largest"}, "largest_group"),
        ({"most": 3}, "say what the card scores"),
        ({"each": -100}, "from -99 to 99"),
        ({"per": 0}, "from 1 to 99"),
        ({"each": 1, "most": 10_000}, "from 0 to 9,999"),
    ],
    ids=str,
)
def test_a_face_that_means_nothing_is_refused(face, cause):
    with pytest.raises(gourdian.RulesError, match=cause):
        gourdian.new(rules={"cards": {"6": face}})


def test_rules_are_refused_only_if_a_score_could_pass_the_limit():
    richest = {"base": 99, "each": 99, "where": "patch"}
    cards = GOURDS["cards"] | {"5": {"ability": "move", "base": 99}, "6": richest | {"measure": "sum"}}
    state = gourdian.new(deal=1, rules={"cards": cards, "spent_gourds": "return", "turn_limit": 1000})
    assert 10**6 < gourdian.solve(state, nodes=10).upper <= 2 * 10**7
    with pytest.raises(gourdian.RulesError, match=r"cards\.7: .* 10,000,000 seeds"):
        gourdian.new(rules={"cards": cards | {"7": richest | {"ability": "copy"}}})


@pytest.mark.parametrize(
    ("face", "digest"),
    [
        ({"each": 2, "where": "lines", "which": "crow"}, "fbccda2600b24778"),
        ({"ability": "sequence", "each": 3, "base": 1}, "5cce65b716987804"),
        ({"ability": "move", "base": 2}, "e88bbaae36f46208"),
        ({"each": 0, "where": "group", "base": 4}, "c8967f4faf18102d"),
        ({"which": [1, 3], "where": "patch", "include_self": False}, "4777ab0d44883390"),
        ({"each": 2, "where": "lines", "which": "crow", "per": 1, "measure": "plots"}, "fbccda2600b24778"),
        (
            {"base": 9, "each": -2, "where": "apart", "measure": "groups", "per": 2, "most": 8},
            "2d524495721678c7",
        ),
        ({"which": "empty", "where": "diagonal"}, "7c68aafd6d649bd2"),
        ({"ability": "copy"}, "d41e298128d63cae"),
    ],
)
def test_hashes_never_change_since_saved_files_are_keyed_by_them(face, digest):
    rules = load_rules(PumpkinVariant, {"cards": {"6": face}})
    assert rules.hash == load_rules(PumpkinVariant, rules.overlay()).hash == digest


def test_with_gourds_the_caveat_owns_up_to_the_turn_limit():
    assert "turn_limit" not in load_rules(PumpkinVariant, None).caveat
    caveat = load_rules(PumpkinVariant, RETURNING_GOURDS | {"turn_limit": 200}).caveat
    assert "after 200 turns (turn_limit). That is our own ruling" in caveat


def test_the_invented_decks_are_whole_and_all_different():
    decks = [
        load_rules(PumpkinVariant, path)
        for path in (Path(__file__).parents[2] / "benchmarks/decks").iterdir()
    ]
    assert len({deck.hash for deck in decks}) == len(decks) >= 8
    assert not any(deck.warnings for deck in decks)


@pytest.mark.parametrize(("where", "places"), [("lines", 1), ("row", 2), ("column", 2)])
def test_a_hint_tells_rows_from_columns_only_if_a_face_does(where, places):
    rules = {"cards": {"6": {"where": where}}}
    state = position(". 1 . / 1 3 1 / . 1 .", hand=[2, 7, 8], compost=[], rules=rules)
    turns = gourdian.hint(state, iterations=50, explain=False).turns
    assert len([turn for turn in turns if str(turn.moves[0]).startswith("play 2")]) == places
