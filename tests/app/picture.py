"""Draws the manual's picture of the page:

python -m tests.app.picture docs/browser.png
"""

import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.app.asking import example
from tests.app.browsing import launch
from tests.app.serving import Served

HEIGHT = 820
PANELS = [("midgame", 1060, "dark"), ("farmageddon", 390, "light")]  # an example, a width, a look


def photograph(browser, served, position, width, scheme):
    tab = served.imported(example(position))
    page = browser.new_page(
        viewport={"width": width, "height": HEIGHT}, color_scheme=scheme, reduced_motion="reduce"
    )
    page.goto(f"{served.url}#/games/{tab.name}")
    page.wait_for_selector("#hint[aria-busy=false]")
    return Image.open(io.BytesIO(page.screenshot()))


def draw(path):
    picture, left = Image.new("RGB", (sum(width for _, width, _ in PANELS), HEIGHT)), 0
    with sync_playwright() as driver, TemporaryDirectory() as home, Served(Path(home)).running() as served:
        os.environ["XDG_CONFIG_HOME"] = home  # so that no saved rules apply
        browser = launch(driver)
        for panel in PANELS:
            picture.paste(shot := photograph(browser, served, *panel), (left, 0))
            left += shot.width
    picture.save(path, optimize=True)


if __name__ == "__main__":
    draw(sys.argv[1])
