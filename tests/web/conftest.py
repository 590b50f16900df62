import shutil

import pytest

from tests.processes import PATIENCE
from tests.web.browsing import PHONE, launch
from tests.web.serving import Served


@pytest.fixture
def served(tmp_path):
    (tmp_path / "games").mkdir()
    with Served(tmp_path / "games").running() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright's event loop would be in the way of other tests' loops."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("the browser's tests need Chromium, which is not on the PATH; `.ci/web` installs it")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        yield launch(driver, program)


@pytest.fixture
def visit(browser, served):
    """Opens a path in a new tab. The test fails if a script does, or if a page asks anything elsewhere."""
    contexts, faults = [], []

    def visit(path="", device=PHONE, **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda one: one.url.startswith((served.url, "file:")) or faults.append(one.url))
        page.goto(path if path.startswith("file:") else served.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
