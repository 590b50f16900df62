"""Playing through the application: what is stored, what each seat is sent, and hints."""

import json
import re
from collections import Counter
from random import Random

import pytest

import gourdian
from gourdian.runtime import finish
from gourdian.session import SaveError
from gourdian_app.site import site_files
from tests.app.asking import Tab, example, words

STEPS = 30
NOTATION = re.compile(
    r"\b(play \w+ [a-z]\d|crow [A-Z] |no-scarecrow|offer \d|space-[abc]|dust-bowl|draw \?|CELL|CARDS|None)"
    r"|`|--|\w_\w|\s'[a-z?]+ "
)


def test_a_move_that_cannot_be_stored_is_not_made(app, monkeypatch):
    def store_is_full(*_):
        raise SaveError("no space left")

    tab = app.new_game(deal=7)
    moves = tab.moves
    with monkeypatch.context() as patch:
        patch.setattr(app.store, "replace", store_is_full)
        assert tab.attempt("enter", moves=moves[0]) == {"error": "No space left.", "kind": "unsaved"}
    tab.send("look")
    assert tab.moves == moves


def test_a_move_meant_for_an_earlier_table_is_not_made(app):
    first = app.new_game(deal=7)
    second = Tab(app, first.name)
    first.enter(first.moves[0])
    saved = first.text
    assert second.attempt("enter", moves="no-scarecrow")["kind"] == "stale" and first.text == saved


def test_an_engines_turn_is_dropped_if_the_game_changes_between_its_slices(app):
    tab = app.new_game(players=2, level="hard", deal=1)
    while tab.moves:
        tab.enter(tab.moves[0])
    work = app.work("game.engine", **tab.values())
    next(work)
    tab.send("undo")
    saved = tab.text
    assert finish(work)["kind"] == "stale" and tab.text == saved


def test_a_record_edited_by_hand_goes_on_under_a_new_name_and_says_so(app):
    name = app.new_game(deal=7).name
    app.store.replace(app.store.entry(name), edited := "# my notes\n" + app.text(name))
    tab, other = Tab(app, name), Tab(app, name)
    tab.enter(tab.moves[0])
    assert (tab.name, app.text(name)) == ("pumpkin-2", edited)
    assert "pumpkin-1 was edited by hand" in tab.words and "goes on as pumpkin-2" in tab.words
    assert other.ask("revision")["successor"][0] == "pumpkin-2" and other.screen["successor"] == []
    tab.enter("no-scarecrow")
    assert tab.name == "pumpkin-2" and "edited" not in tab.words


def test_looking_at_a_record_that_was_typed_by_hand_writes_nothing(app):
    app.store.create("typed", typed := f'deal = 1\nplayed_by = ["human"]\n{gourdian.new().dumps()}')
    assert Tab(app, "typed").moves and [saved.text for saved in app.store.games.values()] == [typed]


@pytest.mark.parametrize(
    "setup",
    [
        {"players": 3, "follow": True},
        {"crows": "greedy,hungry", "deal": 1},
        {"game": "farmageddon", "players": 3, "follow": True},
        {"game": "farmageddon", "players": 2, "humans": 2, "deal": 1},
    ],
    ids=str,
)
def test_every_move_has_its_own_places_every_place_answers_and_no_notation_is_shown(app, setup):
    app.ask("cards.save", game="pumpkin", answers={"copies": {"crook": 3, "ghost": 3}})
    tab, rng, kinds, explained = app.new_game(**setup), Random(1), Counter(), set()
    for _ in range(STEPS):
        if cover := re.search(r'data-do="sit" data-seat="(\d)"', tab.screen["html"]):
            tab.sit(int(cover[1]))
        choices = tab.screen["choices"]
        places = set(re.findall('data-place="(.*?)"', tab.screen["html"]))
        assert {tap for choice in choices for tap in choice["taps"]} <= places
        assert len({(*choice["taps"], choice["label"]) for choice in choices}) == len(choices)
        assert not NOTATION.search(tab.words + tab.screen["said"] + tab.screen["own_scores"])
        phase = tab.state.phase
        for kind, place in {place.split(":")[0]: place for place in sorted(places)}.items():
            if (phase, kind) not in explained:
                explained.add((phase, kind))
                said = tab.ask("explain", taps=place, as_move=True)["said"]
                assert said and not NOTATION.search(said), place
        pair = " ".join(rng.sample(sorted(places), 2))
        assert not NOTATION.search(tab.ask("explain", taps=pair, as_move=True)["said"]), pair
        moves = [move for move in tab.moves if not re.match("futures|pass|stop|play 8", move)]
        if not moves:  # only the end of the game is left
            break
        move = min(moves, key=lambda move: (kinds[move.split()[0]], rng.random()))
        kinds[move.split()[0]] += 1
        tab.enter(move)
    assert len(kinds) > 5
    if cover := re.search(r'data-do="sit" data-seat="(\d)"', tab.screen["html"]):
        tab.sit(int(cover[1]))
    for at in re.findall(r'data-mode="look" data-at="(\d+)"', tab.screen["html"])[:4]:
        for index in (int(at), int(at) + 1):  # each later move that is dropped comes with its reason
            answer = tab.attempt("look", mode="delete", at=index)
            assert not NOTATION.search(words(answer.get("html") or answer["error"]))


@pytest.mark.parametrize(
    ("start", "hands"),
    [
        (
            'players = 2\npatch = ". 1 .\\n1X 3 1Y\\n. 1 ."\nhands = [[2, 4, 5], {}]\n',
            ("[2, 2, 3]", "[6, 7, 8]"),
        ),
        (
            'game = "farmageddon"\nseat = 1\ngone = []\nface_down = 0\n'
            'players = [{{money = 9, hand = ["corn"]}}, {{money = 9, hand = {}}}]\n',
            ('["wheat", "worms"]', '["squash", "futures"]'),
        ),
    ],
)
def test_what_a_seat_is_sent_does_not_depend_on_hidden_cards(app, start, hands):
    def everything(hand, deal):
        tab = app.imported(start.format(hand) + f'deal = {deal}\nplayed_by = ["human", "easy"]\n')
        answers = [
            tab.screen,
            tab.ask("look", mode="try", line=tab.moves[:1]),
            *(tab.attempt(action) for action in ("page.game", "page.table", "page.rules", "record", "link")),
            tab.attempt("review", seat=2),
            *(tab.ask("explain", taps=place, as_move=True) for place in ("seat:2", "deck", "gone")),
            tab.ask("look", mode="retry"),
            tab.enter(tab.moves[0]),
            tab.ask("look", mode="look", at=0),
            re.sub('data-seconds=".*?"', "", app.ask("games.list")["html"]),
        ]
        app.ask("games.delete", name=tab.name)
        return re.sub('"revision": ".*?"', "", json.dumps(answers))

    assert everything(hands[0], 1) == everything(hands[1], 2)


def test_between_people_nothing_is_sent_until_the_device_is_passed(app):
    tab = app.new_game("farmageddon", players=2, humans=2, deal=7)
    turn = gourdian.hint(tab.state, iterations=5).turns[0].moves
    tab.send("enter", moves=", ".join(map(str, turn)))
    while tab.moves:
        tab.send("enter", moves="end" if "end" in tab.moves else tab.moves[0])
    assert tab.words == "Pass the device to seat 2 I am seat 2: show my cards"
    assert not any(tab.screen[key] for key in ("said", "own_scores", "done_to_you"))
    actions = ("hint", "enter", "undo", "redo", "correct", "explain", "record", "link", "review")
    assert {tab.attempt(action, moves="end", taps="gone")["kind"] for action in actions} == {"stale"}
    assert tab.ask("page.review", seat=2) == {"game": tab.name}
    assert "hand:" in tab.sit(2)["html"]


def test_undo_asks_before_it_takes_back_another_persons_move(app):
    tab = app.new_game(players=2, humans=2, deal=1)
    while tab.moves:
        tab.enter(tab.moves[0])
    tab.sit(2)
    saved = tab.text
    assert "seat 1" in tab.ask("undo")["question"].lower() and tab.text == saved
    assert tab.send("undo", agreed=True)["is_covered"] and tab.text != saved


def test_after_the_game_each_person_can_retry_their_own_turns(app):
    start = 'players = 2\npatch = "7 3 1X 1Y 1"\nhands = [[2, 4, 5], [3, 5, 8]]\nscores = [0, 0]\n'
    moves = 'moves = "compost e3, crow X e3, keep, play 8 d4"\n'
    tab = app.imported(
        f'{start}seat = 1\ncompost_left = 6\ndiscard = []\ndeal = 1\nplayed_by = ["human", "human"]\n{moves}'
    )
    assert tab.screen["next"] == "worth" and "Cinderella" in words(tab.screen["html"].split("</header>")[0])
    tab.send("look", mode="retry", at=0, holder=2, seat=1)
    assert "compost e3" in tab.moves


def test_a_move_is_tried_at_its_exact_cost_without_being_made(app):
    tab = app.imported(example("endgame"))
    saved, worst = tab.text, gourdian.hint(gourdian.loads(example("endgame")), time=30).turns[-1]
    answer = tab.ask("hint", mode="try", line=list(map(str, worst.moves)), seconds=30)
    assert worst.gap > 0 and f"{worst.gap:.2f}" in answer["html"] and "Exact" in answer["html"]
    assert "data-turn" not in tab.screen["html"] and 'data-turn="1"' not in tab.ask("hint")["board"]
    assert 'data-turn="1"' in answer["board"] and tab.text == saved


def test_a_hand_that_a_move_shows_is_asked_for(app):
    tab = app.imported(example("farmageddon").replace('"worms"', '"futures"'))
    assert tab.attempt("enter", moves="futures 2")["kind"] == "needs_hand"
    assert tab.send("look", mode="try", line=["futures 2"])["choices"] == []
    tab.enter("futures 2 showing corn corn wheat worms worms")
    assert sorted(tab.moves) == ["take corn", "take wheat", "take worms"]
    assert {"text": "take corn", "taps": ["held:2:corn"], "label": "", "figure": ""} in tab.screen["choices"]
    assert 'data-place="held:2:corn"' in tab.screen["html"]


def test_names_stay_text(app, brief_reviews):
    name = "<img src=x onerror=a()>"
    faces = "".join(f'[rules.cards.{n}]\nname = "{name}{n}"\n' for n in range(1, 9))
    app.store.rename(app.imported(re.sub("(?m)^rules =.*", "", example("endgame")) + faces).name, name)
    tab = Tab(app, name)
    pages = [tab.ask(action)["html"] for action in ("games.list", "look", "page.table", "page.rules")]
    pages += map(str, tab.ask("hint").values())
    tab.enter(tab.moves[0])
    pages += [tab.ask("review")["html"], tab.ask("look", mode="look", at=0)["html"]]
    assert "&lt;img src=x" in pages[0] and not any("<img src=x" in page for page in pages)


def test_the_screens_made_ahead_are_those_that_the_application_gives(app):
    files = site_files(prerender=True)
    routes = json.loads(re.search("data-first-screens='(.*?)'", files["index.html"].decode())[1])
    assert len(routes) > 20
    for route, file in routes.items():
        screen, _, query = route.partition("?")
        values = dict(pair.replace("%2C", ",").split("=") for pair in query.split("&") if pair)
        assert app.ask(f"page.{screen or 'home'}", **values) == json.loads(files[file])
