"""The first visit, updates, and browsers and networks that let the site down."""

import hashlib
import json
import shutil
import subprocess
import time
from threading import Event

import pytest

from tests.app.asking import ROOT, Tab
from tests.app.browsing import click, tap_in_twelve_plots
from tests.offline.visiting import release_of
from tests.processes import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect

LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
  return worker.state;
}"""


def megabytes(site, paths):
    return sum((site / path).stat().st_size for path in paths) / 1e6


def release_shown(page):
    return page.locator("script[type=module]").get_attribute("src").split("/")[1]


def next_release(site, folder):
    """A copy of the site, as the build would write it after a change to host.js."""
    shutil.copytree(site, folder)
    (old,) = (folder / "release").iterdir()
    script = old.rename(old.with_name("next")) / "host.js"
    before = script.read_bytes()
    script.write_bytes(after := before + b"// changed\n")
    for path in (folder / "index.html", folder / "service-worker.js"):
        text = path.read_text(encoding="utf-8").replace(f"release/{old.name}/", "release/next/")
        text = text.replace(hashlib.sha256(before).hexdigest(), hashlib.sha256(after).hexdigest())
        path.write_text(text, encoding="utf-8")
    return folder


def test_a_table_is_tapped_in_while_the_engine_loads_and_other_weights_wait(site, host, visitor):
    arrived = Event()
    host.refuses = lambda path: path.endswith("gourdian.bin") and not arrived.wait(600)
    visitor.window.add_init_script("setInterval(() => dispatchEvent(new Event('keydown')), 50)")  # never idle
    tab = visitor.open()
    page = tab.page
    try:
        tap_in_twelve_plots(page)
        page.wait_for_function("() => document.querySelector('#loading progress').value > 0.5")
        expect(page.locator("#loading")).to_contain_text("Loading the engine")
        click(page.locator("#submit"))
    finally:
        arrived.set()
    page.wait_for_selector("#take-turn")
    expect(page.locator("#loading")).to_be_hidden()
    assert [path.rpartition("/")[2] for path in host.sent if "/weights/" in path] == [
        "pumpkin-aggressive-hungry.npz"
    ]
    # As a host that compresses nothing sends them.
    assert megabytes(site, [path for path in host.sent if "/first/" not in path]) < 14
    assert megabytes(site, release_of(site)["files"]) < 24

    host.go_down()
    name = tab.ask("games.start", game="farmageddon", deal=1)["name"]
    assert "has not been downloaded yet" in tab.attempt("game.look", name=name)["error"]
    host.come_back()
    assert Tab(tab, name).moves


def test_an_update_waits_for_the_game_and_is_taken_only_whole(site, host, visitor, tmp_path):
    tab = visitor.open()
    game, first = tab.new_game(deal=1), release_shown(tab.page)
    tab.await_installation()
    tab.go(f"games/{game.name}", "#screen")
    tab.page.evaluate("window.isSamePage = true")

    host.folder = next_release(site, tmp_path / "next")
    script = host.folder / "release/next/host.js"
    whole = script.read_bytes()
    script.write_bytes(whole[:-100])
    assert tab.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    script.write_bytes(whole)
    host.sent.clear()
    assert tab.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert set(host.sent) == {"service-worker.js", "release/next/host.js"}

    game.enter(game.moves[0])
    # The host no longer has this release's weights.
    assert "html" in tab.new_game("farmageddon", deal=1).ask("hint", seconds=1)
    assert tab.page.evaluate("isSamePage")
    second = visitor.open().page
    assert release_shown(second) == first

    host.go_down()
    for page in (second, tab.page):
        page.close()
    deadline = time.monotonic() + PATIENCE
    while release_shown((later := visitor.open(f"games/{game.name}")).page) != "next":
        later.page.close()  # the browser had not yet noticed that the old release was free
        assert time.monotonic() < deadline
        time.sleep(0.5)
    assert Tab(later, game.name).moves == game.moves


def test_a_download_that_fails_says_so_and_is_tried_again(host, visitor):
    host.refuses = lambda path: path.endswith("python.bin")
    page = visitor.open().page
    expect(page.locator("#trouble")).to_contain_text("could not be downloaded")
    host.come_back()
    page.wait_for_selector(".games")
    expect(page.locator("#trouble")).to_be_empty()


@pytest.mark.parametrize("lacking", ["WebAssembly", "DecompressionStream"])
def test_a_browser_that_cannot_run_it_is_told_so_and_downloads_no_engine(host, visitor, lacking):
    visitor.window.add_init_script(f"delete window.{lacking}")
    page = visitor.open().page
    expect(page.get_by_text("This browser cannot run Gourdian")).to_be_visible()
    expect(page.locator(".door").first).to_be_hidden()
    assert [path for path in host.sent if "/worker/" in path] == []


def test_opened_as_a_file_it_says_that_it_needs_a_host(site, browser):
    with browser.new_page() as page:
        page.goto((site / "index.html").resolve().as_uri())
        expect(page.get_by_text("Gourdian cannot run from a file")).to_be_visible()


def test_it_can_be_added_to_a_home_screen_and_has_its_licences(site, host, visitor):
    host.refuses = lambda path: "/worker/" in path
    page = visitor.open().page
    devtools = visitor.window.new_cdp_session(page)
    found = devtools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], host.url)
    for icon in json.loads(found["data"])["icons"]:
        width = int.from_bytes((site / icon["src"]).read_bytes()[16:20])
        assert icon["sizes"] == f"{width}x{width}"
    click(page.get_by_role("link", name="Licences"))
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "jinja2"):
        expect(page.locator("body")).to_contain_text(words)


def test_the_build_writes_over_nothing_of_someone_elses(site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = subprocess.run([ROOT / ".ci/build-app", tmp_path], capture_output=True, text=True, check=False)
    assert (done.returncode, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "index.html is already there" in done.stderr
