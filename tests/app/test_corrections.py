"""Correcting a followed game, and entering or setting right its table."""

import re

import pytest

from tests.app.asking import example, words

DEAL = "wheat wheat corn corn melons worms bumper"


@pytest.fixture
def followed(app):
    """Three turns, of which the later two rest on the first."""
    tab = app.new_game("farmageddon", players=2, follow=True)
    tab.enter(DEAL, "wheat corn", "plant wheat a, plant corn b, compost wheat a, end")
    tab.enter("plant squash c, compost ? c, end", "melons melons", "harvest a")
    return tab


def index_of(tab, move):
    """From the buttons of the turn that has it."""
    for at in re.findall(r'data-mode="look" data-at="(\d+)"', tab.screen["html"]):
        html = tab.ask("look", mode="look", at=at)["html"]
        if found := re.search(rf'(?s)Correct: {move}".*?data-at="(\d+)"', html):
            return int(found[1])
    raise AssertionError(move)


def preview(tab, **cursor):
    return words(re.search(r'(?s)<dialog id="preview".*?</dialog>', tab.ask("look", **cursor)["html"])[0])


def test_a_forgotten_move_is_inserted_and_a_false_one_deleted(followed):
    before = followed.text
    cursor = {
        "mode": "insert",
        "at": index_of(followed, "Compost space a with Wheat"),
        "line": ["bumper a"],
    }
    assert "drop" not in preview(followed, **cursor).split("Undo")[-1] and followed.text == before
    followed.send("correct", **cursor)
    assert followed.state.scores[0] == 10 + 4 + 3
    followed.send("correct", mode="delete", at=index_of(followed, "Play Bumper on space a"))
    assert followed.state.scores[0] == 10 + 4


def test_every_move_that_a_correction_drops_is_shown_first_and_outlasts_a_restart(app, followed):
    end = followed.state.to_dict()
    cursor = {
        "mode": "replace",
        "at": index_of(followed, "Plant Wheat on space a"),
        "line": ["plant corn c"],
    }
    told = preview(followed, **cursor)
    assert all(word in told for word in ("Squash", "arvest")) and re.search(r"and drop \d+ moves", told)
    followed.send("correct", **cursor)
    app.restart()
    followed.send("look")
    assert followed.screen["html"].index("waiting-turns") < followed.screen["html"].index('id="board"')
    [number] = re.findall(r'data-mode="restore" data-count="(\d+)"', followed.screen["html"])
    followed.send("correct", mode="restore", count=number)
    assert followed.state.to_dict() == end


@pytest.mark.parametrize(
    "moves",
    [
        ["plant corn a, compost corn a, end"],  # another seat's turn
        ["plant corn a, compost corn a, end", "compost ? c, compost ? c, end"],  # a draw is due
        ["plant corn a"],
        [],
    ],
)
def test_setting_the_table_right_changes_only_what_was_sent(followed, moves):
    followed.enter(*moves)
    before = followed.state.to_dict()
    players = [before["players"][0] | {"money": "20"}, before["players"][1]]
    followed.ask("table.send", table={"players": players})
    after = followed.state.to_dict()
    assert {key for key in before if before[key] != after[key]} == {"players", "scores"}


@pytest.mark.parametrize("money", ["-3", "2.5", "much"])
def test_a_number_that_cannot_be_is_a_fault_in_plain_words(app, money):
    table = app.imported(example("farmageddon")).state.to_dict()
    table["players"][0]["money"] = money
    fault = app.ask("table.check", table=table)["fault"]
    assert fault["key"] == ["players", "1", "money"] and fault["message"].startswith("Seat 1's money: ")
    assert app.attempt("table.send", table=table)["error"] == fault["message"]


def test_a_fault_in_a_tapped_table_names_no_key_of_a_file(app):
    table = {"game": "farmageddon", "seat": 1, "hands": [[], []], "gone": [], "crop_deck": 99}
    table["players"] = [{"seat": seat, "money": 0} for seat in (1, 2)]
    message = app.ask("table.check", table=table)["fault"]["message"]
    assert "deck" in message and not re.search("[`_]|key", message)
