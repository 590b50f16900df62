"""A walk through every screen, for the accessibility test and for a look at them:

python -m tests.app.tour FOLDER [phone-light small-dark sideways-light desktop-dark ...]
"""

import os
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import gourdian
from tests.app.asking import example
from tests.app.browsing import (
    DEVICES,
    FEW_PUMPKINS,
    await_screen,
    click,
    follow_link,
    launch,
    press,
    settle,
    take_the_hint,
    tap,
    tap_a_whole_turn,
    tap_in_twelve_plots,
)
from tests.app.serving import Served

LOOKS = [f"{device}-{scheme}" for device in DEVICES for scheme in ("light", "dark")]


def screens(served, page):
    """Yields each screen's name when the page is showing it."""

    def visit(route, selector):
        page.goto(f"{served.url}#/{route}")
        await_screen(page, selector)

    def play(tab):
        visit("", ".home")
        visit(f"games/{tab.name}", "#screen[aria-busy=false]")

    for part in (_hint, _playing, _farm, _lessons, _own_cards):
        yield from part(served, page, visit, play)
    visit("", ".games")
    yield "home"
    visit("games/none", "#reason")
    yield "refusal"


@cache
def finished_game():
    """Well played, but for every fifth turn."""
    game = gourdian.new(deal=3, rules={"cards": {card: {"copies": n} for card, n in FEW_PUMPKINS.items()}})
    while not game.is_over:
        turns = gourdian.hint(game, iterations=1, top=8).turns
        for move in turns[-1 if game.to_dict()["turn"] % 5 == 4 else 0].moves:
            game.push(move)
        game.draw_from(3)
    return f'deal = 3\nplayed_by = ["human"]\n{game.record()}'


def _hint(served, page, visit, play):
    visit("", ".home")
    tap_in_twelve_plots(page)
    click(page.locator("[data-place='cell:h3']"))
    click(page.locator("[data-card='4']"))
    page.wait_for_selector(".wrong")
    yield "entry-fault"
    click(page.locator("[data-erase]:visible"))
    page.wait_for_selector("#entry[aria-busy=false] #submit[aria-disabled=false]")
    yield "entry"
    press(page, "Get the hint")
    page.wait_for_selector("#board [data-turn]", state="attached")
    yield "hint"
    click(page.locator("#alternative-1"))
    page.wait_for_selector("#cost")
    page.wait_for_selector("#board [data-turn='1']", state="attached")
    yield "trying"
    take_the_hint(page)
    page.wait_for_selector("#moves .key")
    yield "draw"
    click(page.locator(".history button"))
    page.wait_for_selector("[data-mode=replace]")
    yield "earlier"
    press(page, "Delete")
    page.wait_for_selector("#preview[open]")
    yield "correcting"


def _playing(served, page, visit, play):
    visit("new", "#setup")
    yield "setup"
    click(page.locator("[name=players][value='3']"))
    yield "setup-levels"
    play(served.new_game(players=3, humans=2, deal=1))
    yield "cover"
    press(page, "I am seat 1")
    tap(page, "compost")
    page.wait_for_selector("#toast:not(:empty)")
    yield "three-players"
    press(page, "More")
    yield "more"
    press(page, "Share this position")
    page.wait_for_selector("#link[open]")
    visit(page.input_value("#link-text").partition("#/")[2], "[data-do=open]")
    yield "position"
    play(served.imported(finished_game()))
    page.wait_for_selector(".histogram")
    yield "game-over"
    follow_link(page, "Review the game")
    page.wait_for_selector("[data-go=worst]")
    yield "review"


def _farm(served, page, visit, play):
    visit("table?game=farmageddon&players=3", "#entry.farmageddon")
    click(page.locator("[data-name=hand] [data-card=corn]"))
    page.fill("[name=crop_deck]", "40")
    click(page.locator("[name='spaces.a.crop'][value=melons]"))
    page.wait_for_selector("#entry[aria-busy=false]")
    yield "farm-entry"
    play(served.imported(example("farmageddon")))
    page.wait_for_selector("#board [data-turn]", state="attached")
    yield "farm-hint"
    press(page, "Offer…")
    click(page.locator(".goods [data-card=corn]"))
    yield "offer"
    play(served.new_game("farmageddon", players=4, seat=3, level="easy", deal=2))
    page.wait_for_selector("[data-taps=end]")
    yield "farm-news"


def _lessons(served, page, visit, play):
    for game, title in (("pumpkin", "Pumpkin Patch"), ("farmageddon", "Farmageddon")):
        visit(f"rules?game={game}", f".lesson [aria-current]:text('{title}')")
        yield f"rules-{game}"
    visit("strategy", ".lesson:has-text('Worth')")
    yield "strategy"
    visit("highest", ".lesson .games")
    yield "highest"
    click(page.locator(".games a"))
    settle(page)
    yield "highest-game"
    visit("puzzles", "#puzzles")
    yield "puzzles"
    click(page.get_by_role("button", name="Give me an endgame"))
    settle(page)
    yield "puzzle"
    tap_a_whole_turn(page)
    page.wait_for_selector("#hint:not([hidden])")
    yield "verdict"
    page.evaluate("document.querySelector('#reveal').click()")
    yield "answer"


def _own_cards(served, page, visit, play):
    visit("cards?game=farmageddon", "[data-game=farmageddon] #cards[aria-busy=false]")
    yield "farm-cards"
    visit("cards", "[data-game=pumpkin] #cards")
    page.select_option("[name='6.face']", "empty")
    page.wait_for_selector("#cards[aria-busy=false]")
    page.locator("[data-part='6']").evaluate("(part) => part.scrollIntoView()")
    yield "cards"
    click(page.get_by_role("button", name="Save my cards"))
    page.wait_for_selector("#saved:not(:empty)")
    play(served.new_game(deal=1))
    yield "fitting"


def _photograph(folder, looks):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = launch(driver)
        for look in looks:
            with TemporaryDirectory() as scratch, Served(Path(scratch)).running() as served:
                os.environ["XDG_CONFIG_HOME"] = os.environ["GOURDIAN_CACHE"] = scratch
                device, scheme = look.split("-")
                page = browser.new_page(reduced_motion="reduce", color_scheme=scheme, **DEVICES[device])
                for name in screens(served, page):
                    page.screenshot(path=folder / f"{look}-{name}.png")
                page.close()


if __name__ == "__main__":
    _photograph(Path(sys.argv[1]), sys.argv[2:] or LOOKS)
