from functools import cache, partial

import pytest

import gourdian
from gourdian.model import standard_fit
from gourdian.review import review_in_slices
from gourdian.session import score_worth
from gourdian_app.actions import play, review
from tests.app.asking import InProcess
from tests.app.browsing import CHROMIUM, DEVICES, launch
from tests.app.serving import Served
from tests.processes import PATIENCE


@pytest.fixture
def app():
    return InProcess()


@pytest.fixture
def served(tmp_path):
    (tmp_path / "games").mkdir()
    with Served(tmp_path / "games").running() as server:
        yield server


@pytest.fixture
def brief_hints(monkeypatch):
    """A page can only ask for whole seconds. This leaves time for an update before the last one."""

    def briefly(engine, *arguments, real=gourdian.Engine.analyse_in_slices, **options):
        if options.get("time"):
            options["time"] = min(options["time"], 0.3)
        return real(engine, *arguments, **options)

    monkeypatch.setattr(gourdian.Engine, "analyse_in_slices", briefly)


@pytest.fixture
def brief_reviews(monkeypatch):
    monkeypatch.setattr(review, "review_in_slices", partial(review_in_slices, iterations=20, samples=4))
    monkeypatch.setattr(play, "score_worth", partial(score_worth, games=10, time=PATIENCE))


@pytest.fixture
def brief_fits(monkeypatch):
    monkeypatch.setattr(standard_fit, "FITTING_SECONDS", 0.01)


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright's event loop would be in the way of other tests' loops."""
    if CHROMIUM is None:
        pytest.skip("the browser's tests need Chromium, which is not on the PATH; `.ci/web` installs it")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        yield launch(driver)


@pytest.fixture(scope="module")
def window(browser):
    """One for each device, since each takes a while to open."""
    return cache(lambda device: browser.new_context(**DEVICES[device]))


@pytest.fixture
def visit(window, served):
    """Opens a route in a new tab. The test fails if a script does, or if a page asks anything elsewhere."""
    pages, faults = [], []

    def visit(route="", device="phone", **media):
        page = window(device).new_page()
        pages.append(page)
        page.emulate_media(**{"reduced_motion": "reduce", **media})
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda one: one.url.startswith((served.url, "file:", "blob:")) or faults.append(one.url),
        )
        page.goto(route if route.startswith("file:") else f"{served.url}#/{route}")
        return page

    yield visit
    for page in pages:
        page.evaluate("localStorage.clear()")  # a later test's server may get the same port
        page.close()
    assert faults == []
