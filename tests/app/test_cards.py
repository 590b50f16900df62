"""An owner's cards: entering them, choosing them, and fitting the engine to them."""

import re
from types import SimpleNamespace

import pytest

import gourdian
from gourdian.games import GAMES, load_rules, read_record, saved_rules_path
from gourdian.runtime import finish
from tests.app.asking import words

NINE_SEEDS = {"7": {"face": "fixed", "fixed": {"base": "9"}}}


def saved_rules():
    return load_rules(GAMES["pumpkin"], "saved")


def test_a_face_stays_assumed_until_it_is_confirmed_or_changed(app):
    blanks = {"count": {"where": "adjacent", "which": "white", "each": "3"}}
    for face, is_assumed, each in (("unchecked", True, 2), ("shown", False, 2), ("count", False, 3)):
        app.ask("cards.save", game="pumpkin", answers={"6": {"face": face, **blanks}, "copies": {"7": 2}})
        rules = saved_rules()
        assert ("cards.6.ability" in rules.assumed, rules.cards[6].ability.each) == (is_assumed, each)


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("pumpkin", {"copies": {"1": "-1"}}),
        ("pumpkin", {"copies": {"1": "3"}}),
        ("pumpkin", {"6": {"face": "count", "count": {"each": "999"}}}),
        (
            "pumpkin",
            {"6": {"face": "copy", "copy": {"which": "crow", "where": "group"}}, "7": {"face": "no"}},
        ),
        ("farmageddon", {"corn": {"pays": "2.5"}}),
    ],
)
def test_a_fault_names_no_key_and_saves_nothing(app, game, answers):
    faults = app.ask("cards.check", game=game, answers=answers)["faults"]
    assert faults and not any(
        re.search(r"request|these rules:|\w\.\w+\.|`|--", fault) for fault in faults.values()
    )
    assert "Nothing was saved" in app.attempt("cards.save", game=game, answers=answers)["error"]
    assert not saved_rules_path(game).exists()


def test_a_saved_game_keeps_its_cards_and_the_entry_page_says_which_are_used(app):
    before = app.new_game(deal=1)
    app.ask("cards.save", game="pumpkin", answers={"copies": {"6": "2", "7": "3"}})
    tabs = before, app.new_game(deal=1), app.new_game(deal=1, shipped_rules=True)
    assert [read_record(tab.text, "", None).variant.rules.cards[7].copies for tab in tabs] == [2, 3, 2]
    assert "with your own cards" in words(app.ask("page.table")["html"])
    assert "with the shipped cards" in words(app.ask("page.table", shipped_rules="true")["html"])


def test_saved_cards_with_a_fault_can_be_mended_on_the_page(app):
    app.ask("cards.save", game="pumpkin", answers=NINE_SEEDS)
    path = saved_rules_path("pumpkin")
    path.write_text(path.read_text() + "\n[cards.6]\ncopies = -4\n")
    assert "Your own cards" in app.attempt("games.start", game="pumpkin")["error"]
    assert "alarm" in app.ask("page.cards")["html"]
    app.ask("cards.save", game="pumpkin", answers={})
    assert saved_rules().cards[7].ability.base == 9 and app.new_game().moves


@pytest.mark.parametrize("fitted_in", ["page", "terminal"])
def test_hints_and_opponents_use_a_fit_that_has_just_been_made(app, brief_hints, brief_fits, fitted_in):
    app.ask("cards.save", game="pumpkin", answers=NINE_SEEDS)
    tab = app.new_game(players=2, level="medium", deal=1)

    def notes():
        return [words(answer["html"]) for answer in (tab.ask("look"), tab.ask("hint", seconds=1))]

    assert all("are rough" in text and "gourdian " not in text for text in notes())
    if fitted_in == "page":
        app.ask("fit", name=tab.name)
    else:
        gourdian.train(players=2, rules="saved", games=1, threads=1)
    assert not any("are rough" in text for text in notes())


def test_shared_cards_are_taken_in_by_open_a_file_with_a_way_back(app):
    app.ask("cards.save", game="pumpkin", answers=NINE_SEEDS)
    shared = app.download("cards.share", game="pumpkin")
    app.ask("cards.save", game="pumpkin", answers={"7": {"face": "fixed", "fixed": {"base": "5"}}})
    assert "error" in app.open_file(shared[:200] + shared[260:]) and saved_rules().cards[7].ability.base == 5
    assert "go back to your earlier cards" in app.open_file(shared)["dialog"]
    assert saved_rules().cards[7].ability.base == 9
    app.ask("cards.restore", game="pumpkin")
    assert saved_rules().cards[7].ability.base == 5


def test_learning_goes_on_from_where_the_page_called_it_off(app, brief_fits, monkeypatch):
    stages = []

    def learn(variant, threads):
        for stage in range(3):
            stages.append(stage)
            yield None
            yield SimpleNamespace(kept=stage == 1, is_last=stage == 2, sentence=f"After {stage}.")

    monkeypatch.setattr("gourdian.training.learn_in_slices", learn)
    app.ask("cards.save", game="pumpkin", answers=NINE_SEEDS)
    tab, updates = app.new_game(deal=1), []
    assert app.ask("learn", name=tab.name) == {} and 'name="learns"' not in tab.screen["html"]
    app.ask("fit", name=tab.name)
    assert 'name="learns"' in tab.send("look")["html"]
    work = app.work("learn", name=tab.name)
    next(work)
    work.close()
    assert finish(app.work("learn", name=tab.name), updates.append) == {"said": "After 2."}
    assert (stages, updates) == ([0, 1, 2], [{"said": "After 1."}])
