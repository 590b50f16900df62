"""Reviews, retries, puzzles and the teaching game."""

import re
from urllib.parse import unquote

import pytest

import gourdian
from gourdian.games import GAMES
from gourdian.games.pumpkin.bounds import best_games
from gourdian.runtime import finish
from gourdian_app import review_notes
from tests.app.asking import DEALT_MIDGAME, FARM, Tab, costliest_scarecrow, example, words
from tests.app.tour import finished_game


def test_a_review_that_is_cut_off_by_a_restart_goes_on_to_the_same_verdicts(app, brief_reviews):
    tab, judged = app.imported(finished_game()), []
    work = app.work("game.review", **tab.values())
    while len(judged) < 5:
        judged += filter(None, [next(work)])
    work.close()
    app.restart()
    assert review_notes.verdicts(app.store, tab.name, 1, gourdian.model.variant_of(tab.state))["turns"]
    resumed = tab.ask("review")
    app.store.notes.clear()
    assert tab.ask("review") == resumed and "stopped" not in resumed["html"]


def test_a_game_gets_the_same_verdicts_after_a_restart_that_lost_them(app):
    tab = app.imported(FARM)
    tab.enter("plant corn a, compost corn a, end")
    first = tab.ask("review")
    app.store.notes.clear()
    app.restart()
    assert tab.ask("review") == first and "Turn 1" in first["html"]


def test_a_review_groups_mistakes_and_feeds_the_list_and_the_puzzles(app, brief_reviews):
    assert "review it" in app.attempt("puzzle.find", kind="mistake")["error"]
    for name in ("one", "two"):
        html = app.imported(finished_game(), file=name).ask("review")["html"]
    assert re.search(r"Mistakes by kind [A-Z][\w ]+: (once|\d+ times), [\d.]+ seeds Turn \d+", words(html))
    listing = words(app.ask("games.list")["html"])
    [loss] = re.findall(r"Cost a turn ([\d.]+)", words(html))
    assert listing.count(f"{loss} seeds lost a turn") == 2 and "your last 2 reviewed games" in listing
    puzzle = Tab(app, app.ask("puzzle.find", kind="mistake")["name"])
    assert puzzle.moves and len(app.store.games) == 2


def test_a_retry_is_judged_only_as_a_whole_turn_and_keeps_the_best_one_back(app):
    tab, cursor = app.imported(example("endgame")), {"mode": "retry", "at": 0, "line": []}
    hint = gourdian.hint(gourdian.loads(example("endgame")), time=30)
    for move in hint.turns[-1].moves:
        assert tab.send("look", **cursor)["next"] == "person" and "error" in tab.attempt("judge", **cursor)
        cursor["line"].append(str(move))
    assert tab.send("look", **cursor)["next"] == "judge" and "error" in tab.attempt("hint", **cursor)
    answer = tab.ask("judge", **cursor)
    assert answer["verdict"].startswith("Not the best") and answer["html"].lstrip().startswith("<details>")


def test_an_endgame_puzzle_has_the_cards_in_use_and_is_never_stored(app, brief_fits):
    app.ask("cards.save", game="pumpkin", answers={"7": {"face": "fixed", "fixed": {"base": "9"}}})
    name = app.ask("puzzle.find", kind="endgame", cards=5, seed=1, players=1, crows="greedy,shy")["name"]
    tab = Tab(app, name)
    assert "Greedy and Shy" in tab.words and "9 seeds" in words(tab.ask("page.rules")["html"])
    [puzzle] = gourdian.puzzles(count=1, cards=5, seed=1, crows="greedy,shy", rules="saved").puzzles
    table = puzzle.position.to_dict()
    assert ("Cards that you have not seen" in tab.words) == bool(table["deck_left"])
    assert tab.ask("judge", line=list(map(str, puzzle.moves)))["verdict"].startswith("Right")
    assert "error" in tab.attempt("enter", moves=tab.moves[0]) and not app.store.games


def test_a_teaching_game_makes_a_good_turn_and_questions_a_large_mistake(app):
    tab = app.imported(DEALT_MIDGAME)
    best = gourdian.hint(tab.state, iterations=2000).turns[0].moves
    tab.send("teach", moves="play 3 f6")
    tab.send("teach", moves=costliest_scarecrow(tab.state))
    while "keep" not in tab.moves:
        tab.send("teach", moves=tab.moves[0])
    saved = tab.text
    answer = tab.ask("teach", moves=max(tab.moves, key=len))
    assert "There is a better one" in answer["question"] and answer["has_begun"] and tab.text == saved
    assert "scarecrow" in answer["better"] and "The better turn: Play" in answer["better"]
    tab.send("undo", whole_turn=True)
    assert tab.send("teach", moves=", ".join(map(str, best)))["choices"] and tab.state.phase == "play"


def test_a_hint_says_what_follows_each_answer_to_an_offer(app):
    tab = app.imported(example("farmageddon"))
    answer = finish(
        app.work("game.hint", **tab.values(mode="try", line=["offer 2 $5 for nothing"], seconds=1))
    )
    assert re.search("If it is accepted: [A-Z].*If it is declined: [A-Z]", words(answer["html"]))


def test_each_highest_score_is_stepped_through_and_never_stored_or_changed(app):
    page = app.ask("page.highest")["html"]
    links = re.findall(r'href="#/games/(.*?)\?at=(\d+)">(\d+) seeds', page)
    assert [int(score) for *_, score in links] == [game.score for game in best_games()] != []
    assert "Assumed, not the published" in page
    for name, at, score in links:
        tab = Tab(app, unquote(name))
        assert f"It scored {score} seeds" in tab.words and "Undo" not in tab.words.partition("History")[0]
        tab.send("look", at=at)
        assert tab.words.startswith("Turn 1") and "You played" in tab.words and "Insert" not in tab.words
        assert "error" in tab.attempt("undo") and not app.store.games


@pytest.mark.parametrize("game", GAMES)
def test_the_strategy_page_has_every_rule_with_its_worth_and_its_level_plays(app, game):
    tab = app.new_game(game, players=2, seat=2, level="guide", deal=1)
    strategy = gourdian.model.variant_of(tab.state).strategy
    for page in (app.ask("page.strategy", game=game), tab.ask("page.strategy")):
        assert all(f"{one.text} Worth {one.worth}" in words(page["html"]) for one in strategy.advice)
    tab.send("engine")
    assert "Seat 1 " in tab.words
