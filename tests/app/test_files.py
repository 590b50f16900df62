"""The list of games, and games passed in and out as files and links."""

import re
import zlib
from base64 import urlsafe_b64encode
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import gourdian
from gourdian_app.actions import files
from gourdian_app.actions.game_list import GAMES_PER_PAGE
from tests.app.asking import FARM, PATCH, InProcess, Tab, example, words

EVERY_HAND = PATCH.partition("deal =")[0]


def listing(app, **values):
    return words(app.ask("games.list", **values)["html"])


def test_a_row_says_whose_each_score_is_who_won_and_against_whom(app):
    app.imported(PATCH.replace("5X 3", "7 3X")).enter("play 8 d4")
    app.imported(FARM)
    tab = app.new_game(deal=7)
    while tab.state.to_dict()["turn"] < 1 or tab.state.phase != "play":
        tab.enter(tab.moves[0])
    app.store.create("broken", tab.text.replace('"""', '"', 1))
    app.store.create("notes", "a = 1")
    text = listing(app)
    assert "You won: you 8 seeds, seat 2 0 seeds Pumpkin Patch, 2 players, against the easy engine" in text
    assert "At turn 1: you $3, seat 2 $9" in text and "At turn 2: " in text
    assert "broken cannot be opened" in text and "notes" not in text


def test_the_list_is_paged_and_searched_and_reads_only_its_page(app, monkeypatch):
    text, read = app.new_game(deal=7).text, []
    app.imported(FARM, file="Sunday.toml")
    for number in range(500):
        app.store.create(f"copy-{number}", text)
    monkeypatch.setattr(app.store, "read", lambda name, real=app.store.read: read.append(name) or real(name))
    assert "Older games" in (first := listing(app)) and "Newer" not in first
    assert GAMES_PER_PAGE < len(read) < 60
    assert "Newer games" in (last := listing(app, **{"from": 9000})) and "pumpkin-1" in last
    for search in ("sunday", "Farmageddon EASY"):
        assert "Sunday" in (found := listing(app, search=search)) and "copy" not in found
    assert "No game matches" in listing(app, search="worms")  # which is in a hand


def test_a_game_is_renamed_and_deleted(app):
    tab, other = app.new_game(deal=7), app.new_game(deal=8)
    for name, cause in ((other.name, "is taken"), ("../up", "A name has"), (" ", "A name has")):
        assert cause in app.attempt("games.rename", name=tab.name, to=name)["error"]
    text = tab.text
    app.ask("games.rename", name=tab.name, to="With  Zoë")
    assert app.text("With Zoë") == text and tab.ask("revision")["successor"][0] == "With Zoë"
    app.ask("games.delete", name="With Zoë")
    assert list(app.store.games) == [other.name]


def test_a_download_opens_again_as_the_same_game_under_its_files_name(app):
    tab = app.new_game("farmageddon", players=2, seat=2, level="easy", deal=7)
    whole = app.download("game.record", **tab.values(whole=True))
    copy = app.imported(whole.decode().encode("utf-16"), file="C:\\games\\club night.toml")
    assert (copy.name, copy.text, copy.screen["next"]) == ("club night", tab.text, "engine")


def test_a_file_with_every_hand_is_asked_who_plays(app):
    assert "Who plays" in app.open_file(EVERY_HAND)["question"] and not app.store.games
    assert "viewer = 2" in app.imported(EVERY_HAND, follow=True, seat="2").text
    assert '["human", "hard"]' in app.imported(EVERY_HAND, follow=False, seat="1", level="hard").text


def test_a_rules_file_is_refused_without_the_terminals_flags(app):
    assert "--" not in app.open_file("[cards.6]\ncopies = 2")["error"]


def test_all_the_games_come_back_from_one_download(app):
    tabs = [app.new_game(deal=7), app.imported(FARM), app.imported(example("midgame"))]
    archive, elsewhere = app.download("files.all"), InProcess()
    assert elsewhere.open_file(archive) == {"said": "Added 3 games."}
    assert [elsewhere.text(tab.name) for tab in tabs] == [tab.text for tab in tabs]
    tabs[0].enter(tabs[0].moves[0])
    newer = tabs[0].text
    assert app.open_file(archive) == {"said": "Added 1 game. 2 others were here already."}
    assert tabs[0].text == newer and len(app.store.games) == 4
    assert app.open_file(archive) == {"said": "All the games in that file are here already."}


def test_an_archive_that_is_damaged_or_too_large_adds_nothing(app, monkeypatch):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("../one.toml", FARM)
        archive.writestr("two.toml", PATCH)
    whole = packed.getvalue()
    at = whole.index(b"two.toml") + 20
    assert "damaged" in app.open_file(whole[:at] + b"\xff" * 8 + whole[at + 8 :])["error"]
    with monkeypatch.context() as patch:
        patch.setattr(files, "MAX_UNPACKED_BYTES", len(FARM))
        assert "over the limit" in app.open_file(whole)["error"]
    assert not app.store.games
    app.open_file(whole)
    assert sorted(app.store.games) == ["one", "two"]


@pytest.mark.parametrize("start", [PATCH + "[rules.cards.7]\nbase = 9\n", FARM])
def test_a_link_carries_the_senders_view_and_rules(app, start):
    sender, elsewhere = app.imported(start), InProcess()
    data = sender.ask("link")["route"].removeprefix("position/")
    assert re.fullmatch(r"[\w-]+", data)
    elsewhere.ask("cards.save", game="pumpkin", answers={"copies": {"6": 2, "7": 3}})
    elsewhere.ask("cards.save", game="farmageddon", answers={"corn": {"pays": 9}})
    assert "Try a turn" in elsewhere.ask("page.position", name=data)["html"] and not elsewhere.store.games
    tab = Tab(elsewhere, elsewhere.ask("position.open", name=data)["name"])
    assert tab.state.view(0).to_dict() == sender.state.view(0).to_dict() and tab.moves == sender.moves
    assert set(tab.state.to_dict()["hands"][1]) == {None} and "deal" not in tab.text
    assert gourdian.loads(tab.text).dumps().count("base = 9") == start.count("base = 9")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("é", "damaged"),
        (urlsafe_b64encode(zlib.compress(FARM.encode())[:-9]).decode(), "cut short"),
        (urlsafe_b64encode(zlib.compress(b" " * 9_000_000, 9)).decode(), "damaged"),
        (
            urlsafe_b64encode(zlib.compress(PATCH.replace("[2, 6, 8]", "[8, 8, 8]").encode())).decode(),
            "This link",
        ),
    ],
    ids=range(4),
)
def test_a_link_is_checked_like_any_file(app, data, cause):
    assert cause in app.attempt("page.position", name=data)["error"]
