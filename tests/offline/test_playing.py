"""Everything that the served page does, on a later visit with no network.

The tests share one tab, so those that save their own cards come last.
"""

import json
import re
from itertools import product
from pathlib import Path

import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.model.evaluators import cache_path
from gourdian.training.cache import prepare_cache
from gourdian.training.starts import started
from tests.app.asking import DEALT_MIDGAME, InProcess, Tab, costliest_scarecrow, example, words
from tests.app.browsing import (
    await_screen,
    click,
    follow_link,
    play_to_the_end,
    press,
    settle,
    take_the_hint,
    tap,
    tap_in_twelve_plots,
)
from tests.offline import both_builds
from tests.offline.visiting import FEW_CARDS

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.filterwarnings("ignore:.*the published game has")

# The stack grows down through memory that began as zeros.
STACK_USE = """async () => {
  const runtime = (await import(new URL("python.js", location))).pyodide._module;
  const [low, high] = [runtime._emscripten_stack_get_end() + 64, runtime._emscripten_stack_get_base()];
  return 1 - runtime.HEAPU8.subarray(low, high).findIndex((byte) => byte) / (high - low);
}"""

SHORTEN_FITS = "from gourdian.model import standard_fit; standard_fit.FITTING_SECONDS = 1"
COUNT_SLICES = """
from gourdian_app.offline.bridge import Request

slices = 0

def advance(request, real=Request.advance):
    global slices
    slices += not request.is_quick
    return real(request)

Request.advance = advance
"""


@pytest.fixture
def tab(offline_tab):
    offline_tab.go("", ".door")
    return offline_tab


@pytest.fixture
def fitted(tab):
    """A fit to a few of Farmageddon's cards. It is made only if no earlier test made it."""
    tab.ask("cards.save", game="farmageddon", answers=FEW_CARDS["farmageddon"])
    tab.python(SHORTEN_FITS)
    tab.ask("fit", name=tab.new_game("farmageddon", deal=1).name)


def saved(tab):
    return gourdian.loads(tab.text(tab.game_name()))


def test_a_real_table_gets_a_hint_and_is_followed(tab):
    page = tab.page
    tap_in_twelve_plots(page)
    click(page.locator("#submit"))
    take_the_hint(page)
    expect(page.locator("#prompt")).to_contain_text("Tap what you drew")
    tap(page, "card:4")
    assert saved(tab).scores[0] > 52 and 4 in saved(tab).to_dict()["hands"][0]


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pumpkin", {"crows": "greedy,shy"}),
        ("pumpkin", {"players": 2, "level": "medium"}),
        ("farmageddon", {"players": 3, "level": "medium"}),
    ],
    ids=["solitaire", "pumpkin-2", "farmageddon-3"],
)
def test_the_same_deal_and_moves_give_the_same_record_as_the_native_build(tab, game, settings):
    """The engine takes the other seats."""
    records = []
    for client in (tab, InProcess()):
        table = client.new_game(game, deal=5, **settings)
        for _ in range(25):
            if table.screen["next"] == "engine":
                table.send("engine")
            elif table.moves:
                table.enter(table.moves[0])
        records.append(table.text)
    assert records[0] == records[1] and gourdian.loads(records[0]).record().count(",") > 20


def test_both_builds_give_the_same_games_and_exact_values_within_the_stack(tab):
    positions = example("endgame"), example("midgame")
    source = Path(both_builds.__file__).read_text(encoding="utf-8")
    records, values, deepest = json.loads(tab.python(f"{source}\nresults(*{positions!r})"))
    assert [records, values, deepest] == json.loads(both_builds.results(*positions))
    assert all(exact for exact, *_ in values) and all(deepest)
    assert 0.01 < tab.worker().evaluate(STACK_USE) < 0.5


def test_a_position_goes_in_a_link_and_a_damaged_link_is_refused(tab):
    page, game = tab.page, tab.new_game(players=2, deal=3)
    tab.go(f"games/{game.name}", "#screen")
    press(page, "More")
    press(page, "Share this position")
    expect(page.locator("#link-text")).to_have_value(re.compile(re.escape(f"{tab.host.url}#/position/")))
    link = page.input_value("#link-text")
    page.goto(link[:-9])
    expect(page.locator("#reason")).to_contain_text("damaged")
    page.goto(link)
    press(page, "Show the best turn")
    expect(page.locator("#take-turn")).to_be_visible()
    assert saved(tab).to_dict()["hands"] == game.state.view(0).to_dict()["hands"]


def test_all_the_games_are_one_download_that_opens_again(tab):
    page, game = tab.page, tab.new_game("farmageddon", deal=8)
    text = game.text
    with page.expect_download() as download:
        click(page.get_by_role("button", name="Download all the games"))
    tab.ask("games.delete", name=game.name)
    assert f"games/{game.name}" not in tab.stored()
    page.set_input_files("#import", download.value.path())
    expect(page.locator("#toast")).to_contain_text("Added 1 game.")
    assert game.text == text


def test_the_pages_that_teach_read_as_in_the_native_build(tab):
    for action, game in product(("page.rules", "page.strategy", "page.highest"), FEW_CARDS):
        assert tab.ask(action, game=game) == InProcess().ask(action, game=game)


def test_a_puzzle_is_the_native_builds_and_is_judged(tab):
    asked = {"cards": 5, "seed": 1, "crows": "greedy,shy"}
    puzzle = Tab(tab, tab.ask("puzzle.find", kind="endgame", players=1, **asked)["name"])
    [native] = gourdian.puzzles(count=1, **asked).puzzles
    assert puzzle.ask("judge", line=list(map(str, native.moves)))["verdict"].startswith("Right")


def test_a_teaching_game_questions_a_large_mistake(tab):
    game = tab.imported(DEALT_MIDGAME)
    game.send("teach", moves="play 3 f6")
    game.send("teach", moves=costliest_scarecrow(game.state))
    while "keep" not in game.moves:
        game.send("teach", moves=game.moves[0])
    assert "There is a better one" in game.ask("teach", moves=max(game.moves, key=len))["question"]


@pytest.mark.parametrize(("game", "players"), [("pumpkin", 1), ("pumpkin", 2), ("farmageddon", 2)])
def test_a_whole_game_with_ones_own_cards_is_played_and_reviewed(tab, game, players):
    page = tab.page
    tab.ask("cards.save", game=game, answers=FEW_CARDS[game])
    tab.go(f"games/{tab.new_game(game, players=players, deal=2).name}", "#screen")
    assert play_to_the_end(page) > 10
    assert saved(tab).is_over
    follow_link(page, "Review the game")
    await_screen(page, ".turns button")


def test_a_fit_rests_while_the_page_is_hidden_and_is_kept(tab):
    page = tab.page
    tab.ask("cards.save", game="farmageddon", answers=FEW_CARDS["farmageddon"])
    tab.python(SHORTEN_FITS)
    tab.go(f"games/{tab.new_game('farmageddon', deal=1).name}", "#screen[aria-busy=false]")
    tab.python(COUNT_SLICES)
    tab.set_hidden(True)
    click(page.locator("#fit"))
    page.wait_for_timeout(500)
    assert tab.python("slices") == 0
    tab.set_hidden(False)
    expect(page.get_by_text("The engine is fitted to your cards.")).to_be_visible()
    assert tab.python("slices") > 0
    page.reload()
    settle(page)
    expect(page.locator("#fitting")).to_be_hidden()


def test_the_engine_learns_only_once_it_is_told_to(tab, fitted):
    page = tab.page
    tab.python(COUNT_SLICES)
    tab.go(f"games/{tab.new_game('farmageddon', deal=1).name}", "#screen[aria-busy=false]")
    page.wait_for_timeout(500)
    assert tab.python("slices") == 0
    tab.python("from gourdian.training import learning; learning._STAGE_GAMES, learning._PATIENCE = 16, 1")
    press(page, "More")
    click(page.locator("[name=learns]"))
    expect(page.locator("#toast")).to_contain_text("gained")
    page.evaluate("localStorage.clear()")


def test_shared_cards_carry_their_fit_to_the_native_build_and_back(tab, fitted):
    native, shared = InProcess(), tab.download("cards.share", game="farmageddon")
    native.ask("cards.save", game="farmageddon", answers=FEW_CARDS["farmageddon"])
    variant = choose_variant("farmageddon", "saved")
    prepare_cache(variant)  # for random weights, which even so short a fit is sure to beat
    started([variant], "nothing", (32, 32), {}, 0).finished().write(cache_path(variant), variant)
    assert "was taken: it played better" in words(native.open_file(shared)["dialog"])
    tab.ask("cards.save", game="farmageddon", answers={"wheat": {"copies": 7}})
    assert "The fit for" in words(tab.open_file(native.download("cards.share", game="farmageddon"))["dialog"])
    assert "copies = 7" not in tab.new_game("farmageddon", deal=1).text
