"""The offline app in Chromium: its size, how soon it starts, its speed, its taps and its memory.

    python -m benchmarks.offline FOLDER [SECTION...]

FOLDER is from `.ci/build-app`. It is served on loopback, and shown at a phone's size. Run this on an idle
machine, with the `test` extra installed, since it drives the page with the tests' own helpers.
"""

import argparse
import gzip
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic, sleep
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.strength import Rows, print_table
from tests.app.asking import example
from tests.app.browsing import DEVICES, await_screen, click, follow_link, tap_in_twelve_plots
from tests.offline.hosting import hosted
from tests.offline.visiting import BrowserTab, release_of

POSITIONS = {"midgame": 400_000, "two-players": 20_000, "farmageddon": 5_000}  # iterations of a timed search
GAMES: dict[str, dict[str, object]] = {
    "solitaire": {"game": "pumpkin"},
    "Pumpkin Patch for three": {"game": "pumpkin", "players": 3, "level": "medium"},
    "Farmageddon for four": {"game": "farmageddon", "players": 4, "level": "medium"},
}
ROUND_TRIP_SECONDS = 0.05
VISITS, SEARCHES = 3, 5

# Both builds run this same text.
TIMED_SEARCH = """
import time, gourdian

def timed_search(text, iterations):
    position, started = gourdian.loads(text), time.perf_counter()
    hint = gourdian.hint(position, iterations=iterations, memory=64, explain=False)
    return hint.iterations / (time.perf_counter() - started)
"""

# Gives the page's own clock at the first frame that has the element.
WHEN_SHOWN = """window.whenShown = async (query) => {
  await new Promise((resolve) => {
    const look = () => document.querySelector(query) && resolve(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, attributes: true, childList: true });
    look();
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now();
};
window.firstScreen = whenShown("#page[aria-busy=false] .door");
window.firstHint = whenShown("#take-turn");"""

# Takes the best turn so far until the game ends. Gives the milliseconds of each tap made during a search.
TAKE_EVERY_HINT = """async () => {
  const times = [];
  for (;;) {
    await whenShown("#screen[aria-busy=false] :is(#take-turn, #worth)");
    if (document.querySelector("#worth")) return times;
    await new Promise((resolve) => setTimeout(resolve, 50 + 200 * Math.random()));
    const [isSearching, tapped] = [document.querySelector("#hint").ariaBusy === "true", performance.now()];
    // If the hint has just changed, the first tap only stops the search. Otherwise the second is dropped.
    for (const _ of [1, 2]) document.querySelector("#take-turn").click();
    const answered = await whenShown("#screen[aria-busy=false]");
    if (isSearching) times.push(answered - tapped);
  }
}"""


@contextmanager
def browser_tab(host: Any, profile: str) -> Iterator[Any]:
    """In a browser that has just started, and so has no compiled code left. It is the whole Chromium, and
    not the headless shell that the tests prefer."""
    with sync_playwright() as playwright:
        window = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=["--disable-gpu", "--disable-software-rasterizer"],
            reduced_motion="reduce",
            **DEVICES["phone"],
        )
        window.set_default_timeout(300_000)
        window.add_init_script(WHEN_SHOWN)
        await_idle_browser()
        yield BrowserTab(window.pages[0], host)
        window.close()


def await_idle_browser() -> None:
    """Chromium goes on starting after its first tab is there, and that work is not the app's."""
    used, before = 0.0, -1.0
    while used - before > 0.03:
        sleep(0.25)
        before, used = used, 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                used += sum(process.cpu_times()[:2])


def compressed_megabytes(site: Path, paths: Iterable[str]) -> str:
    contents = [(site / path).read_bytes() for path in paths]
    return f"{sum(min(len(one), len(gzip.compress(one, 6))) for one in contents) / 1e6:.1f} MB"


def spread(values: Sequence[float], form: str, unit: str = "") -> str:
    return f"{median(values):{form}}{unit} ({min(values):{form}} to {max(values):{form}})"


def first_visit(host: Any, profile: str) -> Rows:
    """The engine's last file is held back until a table has been tapped in."""
    tapped_in = Event()

    def delay(path: str) -> bool:
        sleep(ROUND_TRIP_SECONDS)
        return path.endswith("gourdian.bin") and not tapped_in.wait(300)

    host.refuses, times = delay, []
    for _ in range(VISITS - 1):
        with TemporaryDirectory() as unused, browser_tab(host, unused) as tab:
            tab.page.goto(host.url)
            times.append(tab.page.evaluate("firstScreen") / 1000)
    with browser_tab(host, profile) as tab:
        host.sent.clear()
        tab.page.goto(host.url)
        times.append(tab.page.evaluate("firstScreen") / 1000)
        yield ["First screen", spread(times, ".2f", " s"), "1 s"]
        taps = tap_in_twelve_plots(tab.page)
        tab.page.wait_for_selector("#loading progress")
        yield ["Taps taken while the engine loads", f"{taps} of {taps}", "all"]
        tapped_in.set()
        click(tab.page.locator("#submit"))
        tab.page.evaluate("firstHint")
        yield ["Downloaded before the first hint", compressed_megabytes(host.folder, host.sent), "14 MB"]
        everything = ["index.html", "service-worker.js", *release_of(host.folder)["files"]]
        yield ["Downloaded in all", compressed_megabytes(host.folder, everything), "24 MB"]


def later_visits(host: Any, profile: str) -> Rows:
    with browser_tab(host, profile) as tab:
        tab.page.goto(host.url)
        names = {position: tab.imported(example(position), follow=True).name for position in POSITIONS}
    for position, name in names.items():
        times = []
        for _ in range(VISITS):
            with browser_tab(host, profile) as tab:
                tab.page.goto(f"{host.url}#/games/{name}")
                times.append(tab.page.evaluate("firstHint") / 1000)
        yield [f"First hint on a later visit, {position}", spread(times, ".1f", " s"), "4 s"]


def search_speed(host: Any, profile: str) -> Rows:
    """The two builds take turns, after two searches each to warm up."""
    native: dict[str, Any] = {}
    exec(TIMED_SEARCH, native)
    with browser_tab(host, profile) as tab:
        tab.page.goto(host.url)
        tab.python(TIMED_SEARCH)
        for position, iterations in POSITIONS.items():
            call = f"timed_search({example(position)!r}, {iterations})"
            ratios = [tab.python(call) / eval(call, native) for _ in range(2 + SEARCHES)][2:]
            yield [f"Speed against the native build, {position}", spread(ratios, ".2f"), "0.4"]


def whole_games(host: Any, profile: str) -> Rows:
    for title, settings in GAMES.items():
        with browser_tab(host, profile) as tab:
            tab.page.goto(host.url)
            with memory_samples() as samples:
                tab.go(f"games/{tab.new_game(**settings, deal=1).name}", "#screen[aria-busy=false]")
                click(tab.page.locator("#tool-hint"))
                times = tab.page.evaluate(TAKE_EVERY_HINT)
                yield [
                    f"Tap during a search, {title}, of {len(times)}",
                    spread(times, ".0f", " ms"),
                    "100 ms",
                ]
                follow_link(tab.page, "Review the game")
                await_screen(tab.page, ".turns button")
        private = max(one.rss - one.shared for one in samples) / 1e6
        resident = max(one.rss for one in samples) / 1e6
        yield [f"Peak memory, {title}", f"{private:.0f} MB private, {resident:.0f} resident", "400 MB"]


@contextmanager
def memory_samples() -> Iterator[list[Any]]:
    """Of the processes that run pages and workers. Their shared part is Chromium's own code."""
    renderers = [one for one in psutil.Process().children(recursive=True) if is_renderer(one)]
    samples, has_ended = list[Any](), Event()

    def sample() -> None:
        while not has_ended.wait(0.05):
            for renderer in renderers:
                with suppress(psutil.NoSuchProcess):
                    samples.append(renderer.memory_info())

    Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        has_ended.set()


def is_renderer(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return "--type=renderer" in " ".join(process.cmdline())
    return False


LATER_SECTIONS: dict[str, Callable[[Any, str], Rows]] = {
    "later": later_visits,
    "speed": search_speed,
    "games": whole_games,
}


def rows(site: Path, sections: Sequence[str]) -> Rows:
    """All but the first visit is with the host gone."""
    yield ["Figure", "Measured", "Target"]
    with hosted(site) as host, TemporaryDirectory() as profile:
        if "first" in sections:
            yield from first_visit(host, profile)
        host.come_back()
        with browser_tab(host, profile) as tab:
            tab.page.goto(host.url)
            tab.await_installation()
        host.go_down()
        for name, section in LATER_SECTIONS.items():
            if name in sections:
                yield from section(host, profile)


def main() -> None:
    sections = ["first", *LATER_SECTIONS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, metavar="FOLDER")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(sections)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"there is no section called {min(unknown)}")
    if not (arguments.site / "service-worker.js").is_file():
        parser.error(f"{arguments.site} is not from .ci/build-app")
    started = monotonic()
    print_table(rows(arguments.site, arguments.sections or sections))
    print(f"\nMeasured in {monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
