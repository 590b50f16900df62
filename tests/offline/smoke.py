"""Both hosts in Firefox and in WebKit: a hint for a table, a game of each kind, and a later visit.

    .ci/smoke FOLDER [firefox] [webkit]

The offline app is played with its host gone. Playwright cannot drive these builds, so this uses Selenium.
"""

import json
import os
import shutil
import sys
import warnings
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.app.asking import example
from tests.app.browsing import A_WHILE_LATER, PLAY_ON
from tests.app.serving import Served
from tests.offline.hosting import hosted
from tests.offline.visiting import FEW_CARDS, IS_INSTALLED, SEND

PATIENCE = 120  # seconds


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    os.environ["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # emulating a graphics card is slow
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Page:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def until(self, function, argument=None):
        try:
            WebDriverWait(self.driver, PATIENCE, 0.2).until(lambda _: self.run(function, argument))
        except TimeoutException:
            shown = self.run("() => location.hash + document.body.innerText")
            raise AssertionError(f"waited for {argument or function}, and the page shows:\n{shown}") from None

    def await_element(self, selector):
        self.until("(query) => document.querySelector(query) !== null", f"#page[aria-busy=false] {selector}")

    def click(self, selector):
        self.await_element(selector)
        tap = (
            "(query) => document.querySelector(query).dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        )
        self.run(tap, selector)

    def ask(self, action, **values):
        answer = self.run(SEND, [action, json.dumps(values)])
        assert "error" not in answer, answer
        return answer

    def visit(self, route=""):
        """As a new visit, and not a change of the fragment."""
        self.driver.get("about:blank")
        self.driver.get(f"{self.url}#/{route}")


def get_a_hint(page):
    data = b64encode(example("midgame").encode()).decode()
    page.run("(name) => { location.hash = `#/games/${name}` }", page.ask("files.open", data=data)["name"])
    page.await_element("#take-turn")
    page.run(f"() => {{ ({A_WHILE_LATER})(); document.querySelector('#take-turn').click(); }}")
    page.await_element("[data-place='card:4']")


def play_games(page):
    for game, cards in FEW_CARDS.items():
        page.ask("cards.save", game=game, answers=cards)
        name = page.ask("games.start", game=game, players=2, deal=2)["name"]
        page.visit(f"games/{name}")
        page.await_element("#screen[aria-busy=false]")
        assert page.run(PLAY_ON) > 10
    page.click("a[href*='/review']")
    page.await_element(".turns button")
    page.visit()
    page.await_element(".games a")
    assert page.run("() => document.querySelectorAll('.games > li').length") == 3


def tap_in_a_card(page):
    page.click("a.door")
    page.click("#entry [data-card='2']")
    page.await_element("#entry [data-place^=cell] svg")


def try_the_server(driver, _site):
    with TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["GOURDIAN_CACHE"] = f"{folder}/own"
        with Served(Path(folder)).running() as server:
            page = Page(driver, server.url)
            page.visit()
            tap_in_a_card(page)
            get_a_hint(page)
            play_games(page)
            driver.get("about:blank")


def try_the_offline_app(driver, site):
    with hosted(site) as host:
        page = Page(driver, host.url)
        page.visit()
        page.until(IS_INSTALLED)
        host.go_down()
        tap_in_a_card(page)
        get_a_hint(page)  # on the first visit, whose worker has not yet read any weights
        play_games(page)


BROWSERS = {"firefox": firefox, "webkit": webkit}
HOSTS = {"the offline app": try_the_offline_app, "the server": try_the_server}


def main(site, *names):
    if unknown := set(names) - BROWSERS.keys():
        sys.exit(f"smoke: {min(unknown)} is not one of {', '.join(BROWSERS)}")
    warnings.filterwarnings("ignore", ".*the published game has")  # of the few cards
    for name in names or BROWSERS:
        with BROWSERS[name]() as driver:
            driver.set_script_timeout(3 * PATIENCE)  # a whole game is one script
            driver.command_executor.client_config.timeout = 4 * PATIENCE
            for host, attempt in HOSTS.items():
                attempt(driver, Path(site))
                print(f"{name} {driver.capabilities['browserVersion']}: {host} passed", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
