"""A person's browser at the static site, and ways to look behind its page."""

import json

from tests.app.asking import Client
from tests.app.browsing import DEVICES, FEW_PUMPKINS, await_screen
from tests.processes import PATIENCE

FEW_CARDS = {  # for short games
    "pumpkin": {"copies": FEW_PUMPKINS},
    "farmageddon": {crop: {"copies": 5} for crop in ("wheat", "corn", "melons", "squash")},
}
SEND = """async ([action, body]) => {
  const script = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("../../host.js", script));
  return send(action, body, {});
}"""
_RUN_PYTHON = "async (code) => (await import(new URL('python.js', location))).pyodide.runPython(code)"
_STORED_ITEMS = """async () => {
  const ended = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await ended(indexedDB.open(`gourdian ${location.pathname}`));
  const items = await ended(database.transaction("items").objectStore("items").getAll());
  database.close();
  return items.map((item) => ({ ...item, contents: new TextDecoder().decode(item.contents) }));
}"""
IS_INSTALLED = "() => document.querySelector('#keeping').textContent.includes('works here with no network')"


def release_of(folder):
    """What the service worker knows of its release."""
    script = (folder / "service-worker.js").read_text(encoding="utf-8")
    return json.JSONDecoder().raw_decode(script, script.index("{"))[0]


class Visitor:
    """On leaving, it fails if a script did, or if anything was asked of another site."""

    def __init__(self, browser, host, device="phone"):
        self.host, self.faults = host, []
        self.window = browser.new_context(**DEVICES[device], reduced_motion="reduce")
        self.window.set_default_timeout(3000 * PATIENCE)  # Python takes a while to start on a busy machine
        self.window.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        self.window.on("console", self._check_line)
        self.window.on("request", self._check_request)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.close()
        assert not self.faults, self.faults

    def open(self, route=""):
        page = self.window.new_page()
        page.goto(self.host.url + (f"#/{route}" if route else ""))
        return BrowserTab(page, self.host)

    def _check_line(self, line):
        if "Content Security Policy" in line.text or "Traceback" in line.text:
            self.faults.append(line.text)

    def _check_request(self, request):
        if not request.url.startswith((self.host.url, "blob:")):
            self.faults.append(request.url)


class BrowserTab(Client):
    def __init__(self, page, host):
        self.page, self.host = page, host

    def attempt(self, action, /, **values):
        return self.page.evaluate(SEND, [action, json.dumps(values)])

    def stored(self):
        """Read from the browser's storage, and not asked of Python."""
        return {item["key"]: item for item in self.page.evaluate(_STORED_ITEMS)}

    def text(self, name):
        return self.stored()[f"games/{name}"]["contents"]

    def worker(self):
        self.ask("games.list")
        return self.page.workers[-1]

    def python(self, code):
        """The value of its last line."""
        return self.worker().evaluate(_RUN_PYTHON, code)

    def go(self, route, selector):
        self.page.goto(f"{self.host.url}#/{route}")
        await_screen(self.page, selector)

    def game_name(self):
        return self.page.url.partition("#/games/")[2].partition("?")[0]

    def await_installation(self):
        """On the first screen, which tells the person of it."""
        self.page.wait_for_function(IS_INSTALLED)

    def set_hidden(self, is_hidden):
        """A headless browser hides no tab by itself."""
        self.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            is_hidden,
        )
