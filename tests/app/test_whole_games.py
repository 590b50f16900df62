"""The page in Chromium, used as a person would."""

import os
import re
from time import sleep
from types import SimpleNamespace

import pytest

import gourdian
from gourdian.games import saved_rules_path
from gourdian_app.review_file import page as review_page
from tests.app.asking import DEALT_MIDGAME, costliest_scarecrow, example
from tests.app.browsing import (
    A_WHILE_LATER,
    AXE,
    FEW_PUMPKINS,
    await_screen,
    click,
    follow_link,
    place,
    play_to_the_end,
    press,
    serious_findings,
    settle,
    take_the_hint,
    tap,
    tap_a_whole_turn,
    tap_in_twelve_plots,
)
from tests.app.serving import eventually
from tests.app.tour import LOOKS, screens

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [
    pytest.mark.filterwarnings("ignore:.*the published game has 44"),
    pytest.mark.usefixtures("brief_hints", "brief_reviews"),
]

FEW_CROPS = {crop: {"copies": 5} for crop in ("wheat", "corn", "melons", "squash")}


def saved(served):
    [path] = served.folder.glob("*.toml")
    return gourdian.load(path)


def choose(page, **answers):
    for name, value in answers.items():
        click(page.locator(f"#page[aria-busy=false] [name={name}][value='{value}']"))


def deal(page, number):
    click(page.get_by_text("Choose the deal"))
    page.fill("[name=deal]", str(number))
    press(page, "Deal")


def test_a_table_of_twelve_plots_is_tapped_in_followed_and_corrected(served, visit):
    page = visit()
    taps = tap_in_twelve_plots(page)
    click(page.locator("#submit"))
    assert taps + 1 < 30
    expect(page.locator("#board [data-turn='0']").first).to_be_attached()
    expect(page.locator("#hint .steps li").first).to_be_visible()
    table = saved(served).to_dict()
    assert (len(table["plots"]), table["hands"], table["scores"]) == (12, [[3, 5, 6]], [52])
    assert {plot["crow"]: plot["cell"] for plot in table["plots"]}["hungry"] == "d6"

    take_the_hint(page)
    expect(page.locator("#prompt")).to_contain_text("Tap what you drew")
    for card in (4, 1, 1)[: 3 - len(saved(served).to_dict()["hands"][0])]:
        tap(page, f"card:{card}")
    assert saved(served).phase == "play" and 4 in saved(served).to_dict()["hands"][0]

    click(page.locator(".history button"))
    click(page.locator(".told li:has-text('drew'):has-text('4') [data-mode=replace]"))
    tap(page, "card:8")
    press(page, "Save the correction")
    press(page, "Save it")
    hand = saved(served).to_dict()["hands"][0]
    assert 8 in hand and 4 not in hand

    press(page, "More")
    follow_link(page, "Set the table right")
    await_screen(page, "#entry")
    for key in ("[data-slot=score-1]", "[data-erase] >> visible=true", "[data-erase] >> visible=true"):
        click(page.locator(key))
    page.keyboard.type("70")
    press(page, "Go on from this table")
    assert (saved(served).scores, saved(served).to_dict()["hands"]) == ((70,), [hand])


def test_what_is_impossible_is_marked_where_it_is_and_outlasts_a_reload(visit):
    page = visit("table", "desktop")
    await_screen(page, "#entry")
    page.keyboard.type("13121")
    for key in ("ArrowDown", "ArrowDown", "2"):
        page.keyboard.press(key)
    for _ in range(2):
        expect(page.locator(".wrong")).to_have_attribute("data-place", "cell:i6")
        page.reload()


def use_cards(served, game, answers):
    """A small deck makes a whole game short."""
    served.ask("cards.save", game=game, answers=answers)


def test_a_whole_game_of_solitaire_and_its_review(served, visit):
    use_cards(served, "pumpkin", {"copies": FEW_PUMPKINS})
    page = visit("new")
    choose(page, crows="greedy,hungry")
    deal(page, 2)
    assert play_to_the_end(page) > 20
    end = saved(served)
    assert end.is_over
    expect(page.locator("#worth")).to_contain_text("same deal")
    expect(page.locator(".histogram .own")).to_have_text(f"You: {end.scores[0]}")

    follow_link(page, "Review the game")
    heading = page.locator(".stage h2 >> visible=true")
    expect(page.locator(".turns .worst")).to_have_attribute("aria-current", "step")
    click(page.locator(".turns button"))
    expect(heading).to_contain_text("Turn 1 ")
    page.keyboard.press("ArrowRight")
    expect(heading).to_contain_text("Turn 2 ")
    page.locator(".plot input").tap(position={"x": 200, "y": 20})
    expect(heading).not_to_contain_text("Turn 2 ")
    click(page.locator("[data-go=mistake]"))
    played = page.locator(".stage > :not([hidden]) [data-turn='1']").first
    expect(played).to_be_hidden()
    click(page.locator("[name=drawn][value=played]"))
    expect(played).to_be_visible()
    follow_link(page, "Retry this turn")
    settle(page)
    expect(page.locator("#hint")).to_be_hidden()
    tap_a_whole_turn(page)
    expect(page.locator(".verdict")).to_contain_text(re.compile("Right|Not the best"))
    expect(page.locator("#reveal")).to_be_visible(visible="Not" in page.inner_text(".verdict"))
    assert saved(served).record() == end.record()


def test_a_whole_game_of_farmageddon_with_an_offer(served, visit):
    use_cards(served, "farmageddon", FEW_CROPS)
    page = visit("new")
    choose(page, game="farmageddon", level="easy")
    deal(page, 1)
    press(page, "Offer…")
    click(page.locator(".goods .key"))
    click(page.locator("[data-field='asks.dollars'] [data-step='1']"))
    press(page, "Offer it")
    expect(page.locator(".history")).to_contain_text(
        re.compile(r"Offer [\w ]+ to seat 2 for \$1, (accept|decline)")
    )
    assert play_to_the_end(page) > 10
    assert saved(served).is_over
    expect(page.locator("#prompt")).to_contain_text(re.compile("win|share"))


def test_two_people_and_an_engine_play_a_whole_game_at_one_device(served, visit):
    use_cards(served, "pumpkin", {"copies": FEW_PUMPKINS})
    page = visit("new")
    choose(page, players=3, humans=2, level="easy")
    deal(page, 4)
    expect(page.locator("#prompt")).to_have_text("Pass the device to seat 1")
    play_to_the_end(page)
    assert saved(served).is_over


def test_a_real_game_of_farmageddon_is_tapped_in_and_followed(served, visit):
    page = visit("table?game=farmageddon&players=2")
    await_screen(page, "#entry")
    for card in ("corn", "futures"):
        click(page.locator(f"[data-name=hand] [data-card={card}]"))
    page.fill("[name=crop_deck]", "50")
    page.fill("[name=farmer_deck]", "37")
    page.check("[name='spaces.a.crop'][value=wheat]")
    page.fill("[name='spaces.a.compost']", "3")
    expect(page.locator("[data-field^='spaces.a'].wrong")).to_be_visible()
    page.fill("[name='spaces.a.compost']", "0")
    press(page, "Get the hint")
    click(place(page, "hand:futures"))
    click(place(page, "seat:2"))
    for card in ("wheat", "wheat", "wheat", "melons", "squash", "worms", "bumper"):
        click(page.locator(f"#pick [data-card={card}]"))
    press(page, "That is all")
    tap(page, "held:2:squash")
    tap(page, "hand:corn", "space:a")
    press(page, "End the turn")
    tap(page, "card:melons", "space:b")
    table = saved(served).to_dict()
    assert table["hands"][0] == ["squash"]
    assert [(space["crop"], space["owner"]) for space in table["spaces"][:2]] == [("wheat", 1), ("melons", 2)]


def test_scoring_plots_are_shown_and_crows_are_seen_to_move(served, visit):
    tab = served.imported(example("midgame"))
    page = visit(f"games/{tab.name}", reduced_motion="no-preference")
    press(page, "Hint")
    tap(page, "hand:3")
    lit = page.locator(".lit").evaluate_all("places => places.map((place) => place.dataset.place)")
    assert lit == [f"cell:{move.split()[2]}" for move in tab.moves if move.startswith("play 3")]
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flown = [];
      Element.prototype.animate = function (...how) {
        flown.push(this.dataset.crow);
        return animate.apply(this, how);
      };
    }""")
    tap(page, "cell:f6")
    expect(page.locator(".scored")).to_have_count(3)
    press(page, "No scarecrow")
    assert "aggressive" in page.evaluate("flown")


def test_turns_are_played_with_the_keyboard_alone(served, visit):
    page = visit(f"games/{served.new_game(deal=7).name}", "desktop")
    settle(page)
    page.keyboard.press("Tab")
    while not page.locator(".lit:focus").count():
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    first = page.locator(".lit:focus").get_attribute("data-place")
    page.keyboard.press("ArrowDown")
    assert page.locator(".lit:focus").get_attribute("data-place") != first
    while saved(served).to_dict()["turn"] < 2:
        page.keyboard.press("Enter")
        settle(page)
    page.keyboard.press("h")
    page.wait_for_selector("#hint[aria-busy=false]")
    page.evaluate(A_WHILE_LATER)
    page.keyboard.press("t")
    settle(page)
    assert saved(served).to_dict()["turn"] == 3
    page.keyboard.press("u")
    settle(page)
    assert saved(served).to_dict()["turn"] == 2


def test_a_reload_a_second_tab_and_a_restart_lose_nothing(served, visit):
    path = f"games/{served.new_game(deal=7).name}"
    first, second = visit(path), visit(path, "desktop")
    tap(first, "compost", "cell:d4")
    first.reload()
    for page in (first, second):
        expect(page.locator(".history")).to_contain_text("compost card on d4")
    served.stop()
    press(first, "No scarecrow")
    expect(first.locator("#trouble")).to_contain_text("cannot be reached")
    served.start()
    expect(first.locator("#trouble")).to_be_empty()
    tap(first, "cell:d4")
    press(first, "Scarecrow here")
    expect(second.locator(".history")).to_contain_text("compost card on d4, scarecrow on d4")


def test_a_card_is_entered_with_a_live_sample_saved_and_fitted(served, visit, brief_fits):
    page = visit("cards")
    await_screen(page, "#cards")
    page.select_option("[name='7.face']", "count")
    page.select_option("[name='7.count.where']", "diagonal")
    page.select_option("[name='7.count.which']", "white")
    page.fill("[name='7.count.each']", "3")
    expect(page.locator("[data-sample='7']")).to_contain_text(re.compile("3 seeds for each white plot diag"))
    click(page.get_by_role("button", name="Save my cards"))
    expect(page.locator("#saved")).to_contain_text("Saved")
    assert 'where = "diagonal"' in saved_rules_path("pumpkin").read_text()
    page.goto(f"{served.url}#/games/{served.new_game(deal=1).name}")
    click(page.locator("#fit"))
    expect(page.get_by_text("The engine is fitted to your cards.")).to_be_visible()
    page.reload()
    settle(page)
    expect(page.locator("#fitting")).to_be_hidden()


def test_the_engine_learns_only_once_that_is_agreed_and_gives_way_to_a_hint(
    served, visit, brief_fits, monkeypatch
):
    slices = []

    def learn(variant, threads):
        yield SimpleNamespace(kept=True, is_last=False, sentence="So far, it has gained 2 seeds.")
        while True:
            yield slices.append(sleep(0.02))

    monkeypatch.setattr("gourdian.training.learn_in_slices", learn)
    use_cards(served, "pumpkin", {"7": {"face": "fixed", "fixed": {"base": "8"}}})
    page = visit(f"games/{served.new_game(deal=1).name}")
    click(page.locator("#fit"))
    page.wait_for_selector("#learn:visible")
    page.wait_for_selector("[name=learns]", state="attached")
    settle(page)
    assert not slices and not served.routes.pools["fits"].jobs
    click(page.locator("#learn"))
    expect(page.locator("#toast")).to_contain_text("gained 2 seeds")
    page.route("**/game.hint", lambda route: None)  # which never ends
    press(page, "Hint")
    eventually(lambda: not served.routes.pools["fits"].jobs)


def test_a_teaching_game_offers_another_try_or_plays_on(served, visit):
    tab = served.imported(DEALT_MIDGAME)
    page = visit(f"games/{tab.name}")
    press(page, "More")
    click(page.locator("[name=teaches]"))
    page.keyboard.press("Escape")
    for reply, turns in (("Try the turn again", 0), ("Keep my turn", 1)):
        tap(page, "hand:3", "cell:f6")
        tap(page, costliest_scarecrow(tab.state).replace("scarecrow ", "cell:"))
        press(page, "Scarecrow here")
        while not page.get_by_role("button", name="Keep the hand").count():
            click(page.locator(".lit"))
            settle(page)
        tab.send("look")
        tap(page, f"hand:{max(tab.moves, key=len).split()[1]}")
        click(page.locator(f"[data-move='{max(tab.moves, key=len)}']"))
        expect(page.locator("#mistake[open]")).to_contain_text("There is a better one")
        press(page, reply)
        expect(page.locator("#prompt")).to_have_text("Tap a card, then a lit place.")
        expect(page.locator(".history button")).to_have_count(turns)


def test_a_review_in_a_file_steps_with_no_server(visit, tmp_path):
    game = gourdian.new(deal=1)
    for _ in range(16):
        game.push(game.legal_moves()[0])
    file = tmp_path / "review.html"
    file.write_text(
        review_page(gourdian.review(game, iterations=20, samples=2), "game.toml"), encoding="utf-8"
    )
    page = visit(file.as_uri())
    click(page.locator(".turns button"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stage h2 >> visible=true")).to_contain_text("Turn 2 ")
    assert page.evaluate("getComputedStyle(document.querySelector('.toolbar')).position") == "fixed"


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; `.ci/web` installs it")
@pytest.mark.parametrize("look", LOOKS if os.environ.get("EVERY_LOOK") else ["small-light"])
def test_axe_finds_nothing_serious_on_any_screen(served, visit, look):
    device, scheme = look.split("-")
    page = visit("", device, color_scheme=scheme)
    findings = [f"{name}: {found}" for name in screens(served, page) for found in serious_findings(page)]
    assert not findings, "\n".join(findings)
