"""A move that has been shown is never lost, and one that was not stored is never shown."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.app.asking import Tab
from tests.app.browsing import click, settle
from tests.app.serving import eventually

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLE = Path(__file__).parents[1] / "compatibility" / "samples" / "browser-storage-1.json"

STORE_SAMPLE = """async ({ format, items }) => {
  const opening = indexedDB.open(`gourdian ${new URL("..", location).pathname}`, format);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("items", { keyPath: ["key", "version"] });
    for (const item of items) {
      store.put({ ...item, contents: Uint8Array.from(atob(item.contents), (byte) => byte.charCodeAt(0)) });
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}"""
RESERVE_ROOM = (
    """async () => (await caches.open("reserve")).put("room", new Response(new Uint8Array(500_000)))"""
)
FILL_THE_STORE = """async () => {
  const opening = indexedDB.open("junk");
  opening.onupgradeneeded = () => opening.result.createObjectStore("junk", { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  for (let size = 65536; size >= 1; ) {
    const transaction = opening.result.transaction("junk", "readwrite");
    transaction.objectStore("junk").add(crypto.getRandomValues(new Uint8Array(size)));
    await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    if (transaction.error) size /= 4;
  }
}"""
COUNT_REQUESTS_TO_PERSIST = (
    "window.asked = 0; if (navigator.storage) navigator.storage.persist = async () => ++window.asked"
)
# The tab does not see what another stores, as when both move within the same few milliseconds.
MISS_OTHER_TABS = """async () => {
  const getAllKeys = IDBObjectStore.prototype.getAllKeys;
  IDBObjectStore.prototype.getAllKeys = function () {
    const request = getAllKeys.call(this);
    if (self.keysSeen) {
      Object.defineProperty(request, "result", { value: self.keysSeen });
      IDBObjectStore.prototype.getAllKeys = getAllKeys;
    } else request.addEventListener("success", () => (self.keysSeen = request.result));
    return request;
  };
}"""


def make_a_move(page):
    """In solitaire, by tapping."""
    click(page.locator(".lit[data-place^=hand]"))
    click(page.locator(".lit[data-place^=cell]"))
    settle(page)


def test_a_killed_worker_and_a_closed_tab_lose_no_move(visitor):
    visitor.window.add_init_script(COUNT_REQUESTS_TO_PERSIST)
    tab = visitor.open()
    tab.ask("games.list")
    assert tab.page.evaluate("asked") == 0
    game = tab.new_game(deal=1)
    game.enter(game.moves[0])
    first = game.text
    assert tab.page.evaluate("asked") == 1

    with tab.page.expect_worker():
        tab.worker().evaluate("setTimeout(close)")
    game.send("look")
    game.enter(game.moves[0])
    assert game.text != first
    tab.page.close()
    assert Tab(visitor.open(), game.name).words == game.words


def test_two_tabs_take_turns_and_never_write_over_each_other(visitor):
    one = visitor.open().new_game(deal=1)
    other = Tab(visitor.open(), one.name)
    one.enter(one.moves[0])
    assert other.attempt("enter", moves=other.moves[1])["kind"] == "stale"
    other.send("look")
    assert other.moves == one.moves

    other.client.worker().evaluate(MISS_OTHER_TABS)
    other.send("look")
    one.enter(one.moves[0])
    won = one.text
    refusal = other.attempt("enter", moves=other.moves[-1])
    assert refusal == {"error": "Another tab has just changed it.", "kind": "stale"}
    other.send("look")
    assert (other.text, other.moves) == (won, one.moves)


def test_a_full_store_refuses_the_move_and_takes_it_once_there_is_room(host, visitor):
    host.refuses = lambda path: path == "service-worker.js"  # so this is also a browser that has none
    blank = visitor.window.new_page()
    blank.goto(f"{host.url}icons/180.png")
    quota = {"origin": blank.evaluate("location.origin"), "quotaSize": 1_000_000}
    visitor.window.new_cdp_session(blank).send("Storage.overrideQuotaForOrigin", quota)
    blank.evaluate(RESERVE_ROOM)
    tab = visitor.open()
    page, game = tab.page, tab.new_game(deal=1)
    tab.go(f"games/{game.name}", "#screen[aria-busy=false]")
    before, board = game.text, page.locator("#board").text_content()

    blank.evaluate(FILL_THE_STORE)
    make_a_move(page)
    expect(page.locator("#toast")).to_contain_text("storage is full")
    assert (game.text, page.locator("#board").text_content()) == (before, board)
    assert tab.attempt("cards.save", game="pumpkin", answers={"copies": {"1": 9}})["kind"] == "unsaved"

    blank.evaluate("caches.delete('reserve')")
    eventually(lambda: "error" not in game.attempt("enter", moves=game.moves[0]))
    assert game.text != before
    assert list(tab.stored()) == [f"games/{game.name}"]


def test_what_format_1_stored_still_opens(visitor):
    """The sample has a game of each kind, saved cards for Farmageddon, and their fit."""
    page = visitor.window.new_page()
    page.goto(f"{visitor.host.url}icons/180.png")
    page.evaluate(STORE_SAMPLE, json.loads(SAMPLE.read_text(encoding="utf-8")))
    tab = visitor.open()
    expect(tab.page.locator(".games a")).to_have_text(["farmageddon-1", "pumpkin-1"])
    before = tab.stored()
    assert [Tab(tab, name).state.scores for name in ("pumpkin-1", "farmageddon-1")] == [(3,), (10, 10)]
    assert tab.stored() == before
    game = tab.new_game("farmageddon", players=2, deal=1)
    assert tomllib.loads(game.text)["rules"]["crops"]["wheat"]["copies"] == 9
    tab.go(f"games/{game.name}", "#screen[aria-busy=false]")
    expect(tab.page.locator("#fitting")).to_be_hidden()
