"""The page in Chromium, with double taps, Back, reloads and a server that goes away."""

import re

import pytest

from tests.app.asking import FARM, Tab, example
from tests.app.browsing import (
    FEW_PUMPKINS,
    await_screen,
    click,
    double_tap,
    follow_link,
    is_in_sight,
    place,
    press,
    settle,
    tap,
    tap_in_twelve_plots,
)
from tests.app.tour import finished_game

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [
    pytest.mark.filterwarnings("ignore:.*the published game has 44"),
    pytest.mark.usefixtures("brief_hints", "brief_reviews"),
]


def open_game(visit, tab, device="phone"):
    page = visit(f"games/{tab.name}", device)
    settle(page)
    return page


@pytest.mark.parametrize("device", ["phone", "sideways"])
def test_a_double_tap_does_not_lift_the_cover_and_back_does_not_either(served, visit, device):
    tab = served.new_game(players=2, humans=2, deal=1)
    while "keep" not in tab.moves:
        tab.enter(tab.moves[0])
    page = open_game(visit, tab, device)
    press(page, "I am seat 1")
    press(page, "More")
    follow_link(page, "Review the game so far")
    follow_link(page, "Back to the game")
    settle(page)
    # Wherever the button is, the cover's own comes up under the finger.
    page.evaluate("""() => new MutationObserver(() => Object.assign(
      document.querySelector("[data-do=sit]")?.style ?? {}, { position: "fixed", inset: 0, height: "100vh" },
    )).observe(document.body, { childList: true, subtree: true })""")
    double_tap(page, page.get_by_role("button", name="Keep the hand"))
    expect(page.locator("#prompt")).to_have_text("Pass the device to seat 2")
    page.evaluate(
        "window.cards = [];"
        "new MutationObserver(() => cards.push(...document.querySelectorAll('[data-card]')))"
        ".observe(document.body, { childList: true, subtree: true })"
    )
    page.evaluate("document.querySelector('.cover').id = 'before'")
    page.go_back()
    await_screen(page, ".cover:not(#before)")
    assert page.evaluate("cards.length") == 0


def test_a_page_that_the_browser_keeps_for_back_has_no_cards_and_comes_back_covered(served, visit):
    page = open_game(visit, served.new_game("farmageddon", players=2, humans=2, deal=7))
    press(page, "I am seat 1")
    tap(page, "hand:corn")
    expect(page.locator("#toast")).to_contain_text("Corn")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert "corn" not in page.inner_html("body").lower()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator("#prompt")).to_have_text("Pass the device to seat 1")


def test_a_double_tap_makes_one_move_and_one_game(served, visit):
    tab = served.new_game(deal=7, crows="aggressive,shy")
    tab.enter("compost d4")
    page = open_game(visit, tab)
    double_tap(page, page.get_by_role("button", name="No scarecrow"))
    assert tab.state.phase == "discard"

    page = visit()
    tap_in_twelve_plots(page)
    page.evaluate("() => { for (const _ of [1, 2]) document.querySelector('#submit').click(); }")
    settle(page)
    assert len(list(served.folder.iterdir())) == 2


def test_a_table_outlasts_back_and_a_change_of_crows_but_not_into_the_next_hint(served, visit):
    page = visit()
    plots = page.locator("#patch button:has(.art)")
    tap_in_twelve_plots(page)
    press(page, "Get the hint")
    page.go_back()
    expect(plots).to_have_count(12)
    follow_link(page, "Change")
    await_screen(page, "#setup")
    click(page.locator("[name=crows][value='aggressive,shy']"))
    click(page.get_by_role("button", name="Tap in the table"))
    expect(place(page, "cell:d6")).to_contain_text("Shy crow")
    expect(page.locator("#verdict")).to_have_text("That table is possible.")
    press(page, "Get the hint")
    follow_link(page, "Your games")
    await_screen(page, ".door")
    click(page.locator(".door"))
    await_screen(page, "#entry")
    expect(plots).to_have_count(0)


def test_a_table_with_a_short_hand_is_entered_and_its_discards_are_asked_for(served, visit):
    served.ask("cards.save", game="pumpkin", answers={"copies": FEW_PUMPKINS})
    page = visit("table?game=pumpkin&players=3&seat=1", "small")
    await_screen(page, "#entry")
    page.keyboard.type("4x33y121")
    for slot, keys in (("hand", "156"), ("score-1", "9"), ("score-2", "9"), ("score-3", "9")):
        click(page.locator(f"[data-slot={slot}]"))
        page.keyboard.type(keys)
    assert is_in_sight(page.locator("[name=compost_left][value='0']"))
    for name, value in (("compost_left", 0), ("held-2", 1)):
        click(page.locator(f"[name={name}][value='{value}']"))
    expect(page.locator("#verdict")).to_contain_text("Give the discards")
    click(page.locator("[name=no_discards]"))
    expect(page.locator("#verdict")).to_have_text("That table is possible.")
    press(page, "Get the hint")
    assert list(map(len, Tab(served, "pumpkin-1").state.to_dict()["hands"])) == [3, 1, 3]


def test_a_table_is_set_right_in_another_seats_turn(served, visit):
    tab = served.imported(example("farmageddon").replace('"worms"', '"futures"'))
    tab.enter(
        "futures 2 showing corn corn wheat worms worms", "take worms", "plant squash b, compost wheat b, end"
    )
    before, page = tab.state.to_dict(), open_game(visit, tab)
    press(page, "More")
    follow_link(page, "Set the table right")
    await_screen(page, "#entry")
    page.fill("[name='players.1.money']", "2.5")
    expect(page.locator("#verdict")).to_contain_text("expected a whole number")
    page.fill("[name='players.1.money']", "30")
    press(page, "Go on from this table")
    after = tab.state.to_dict()
    assert {key for key in before if before[key] != after[key]} == {"players", "scores"} and before["memory"]


def test_the_shipped_cards_are_chosen_for_one_hint_only(served, visit):
    served.ask("cards.save", game="pumpkin", answers={"copies": {"6": 2, "7": 3}})
    page = visit("new?for=hint")
    await_screen(page, "#setup")
    click(page.locator("[name=shipped_rules]"))
    click(page.get_by_role("button", name="Tap in the table"))
    expect(page.locator("#entry header")).to_contain_text("with the shipped cards")
    follow_link(page, "Gourdian")
    await_screen(page, ".door")
    click(page.locator(".door"))
    expect(page.locator("#entry header")).to_contain_text("with your own cards")


def test_a_retry_outlasts_a_reload_an_arrow_and_another_tabs_move_and_esc_leaves_it(served, visit):
    tab = served.imported(finished_game())
    page = visit(f"games/{tab.name}/review")
    page.locator(".turns button").last.click()
    expect(page.locator(".explained")).to_be_in_viewport(ratio=0.5)
    page.keyboard.press("w")
    worst = page.locator(".stage h2:visible").inner_text()
    follow_link(page, "Retry this turn")
    settle(page)
    for _ in range(2):
        click(page.locator(".lit"))
    expect(page.locator("#aside")).to_contain_text("Your turn: Play")
    page.reload()
    settle(page)
    page.keyboard.press("ArrowRight")
    page.evaluate("document.querySelector('#aside').className = 'old'")
    tab.send("undo")
    tab.send("redo")
    expect(page.locator("#aside:not(.old)")).to_contain_text("Your turn: Play")
    page.keyboard.press("Escape")
    expect(page.locator(".stage h2:visible")).to_contain_text(worst[:8])


def test_a_review_that_is_cut_off_does_not_look_whole_and_goes_on(served, visit):
    tab, page = served.imported(finished_game()), visit()
    cut_off = {"body": '{"update": {"fraction": 0.5}}\n', "content_type": "application/x-ndjson"}
    page.route("**/game.review", lambda route: route.fulfill(**cut_off))
    page.goto(f"{served.url}#/games/{tab.name}/review")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#view")).to_contain_text("Judging every turn")
    page.unroute("**/game.review")
    expect(page.locator("#view")).to_contain_text("Mistakes by kind")


def test_a_second_tab_follows_a_game_to_its_new_file(served, visit):
    tab = served.new_game(deal=7)
    served.path(tab.name).write_text("# mine\n" + tab.text)
    first, second = open_game(visit, tab), open_game(visit, tab, "desktop")
    tap(first, "compost", "cell:d4")
    expect(first.locator("#notice")).to_be_in_viewport()
    expect(second).to_have_url(re.compile("pumpkin-2$"))
    expect(second.locator(".history")).to_contain_text("compost card on d4")


def test_with_the_server_down_the_page_says_so_and_goes_on_when_it_is_back(served, visit):
    tab = served.imported(FARM)
    tab.enter("plant corn a", "compost corn a")
    page = open_game(visit, tab)
    page.route("**/game.engine", lambda route: route.abort())
    press(page, "End the turn")
    expect(page.locator("#prompt")).to_have_text("The engine has not moved.")
    served.stop()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.unroute("**/game.engine")
    served.start()
    expect(page.locator("#news")).to_contain_text("Seat 2")
    expect(page.locator("#trouble")).to_be_empty()


def test_three_players_on_a_small_phone_get_the_whole_width(served, visit):
    page = open_game(visit, served.new_game(players=3, deal=1), "small")
    assert page.locator("#board > svg").bounding_box()["width"] > 330
    assert place(page, "cell:e5").bounding_box()["width"] > 44
    assert is_in_sight(place(page, "compost"))


def test_a_phone_shows_the_whole_table_with_its_prices_and_what_happened_and_nothing_moves(served, visit):
    page = open_game(visit, served.new_game(deal=7))
    hand = place(page, "hand:3").bounding_box()
    tap(page, "compost")
    expect(page.locator(".lit .figure")).to_have_text(["+2"] * 8)
    tap(page, "cell:e3")  # which adds a row
    expect(page.locator("#news")).to_contain_text("for 2 seeds")
    parts = [place(page, "discard"), page.locator("#news"), page.get_by_role("button", name="No scarecrow")]
    assert all(map(is_in_sight, parts)) and place(page, "hand:3").bounding_box() == hand
    expect(page.locator("#toast")).to_be_empty()
    tap(page, "cell:e3")
    expect(page.locator("[data-do=choose]:visible")).to_have_text(
        [re.compile("No scarecrow|Scarecrow here")] * 2
    )
    press(page, "Hint")
    page.wait_for_selector("#hint[aria-busy=false]")
    room = page.locator("#moves").bounding_box()["y"] - page.locator("#hint").bounding_box()["y"]
    assert room > 80  # four lines


def test_what_was_done_to_you_is_said_aloud_where_the_news_is_out_of_sight(served, visit):
    tab = served.imported(FARM)
    page = open_game(visit, tab)
    page.set_viewport_size({"width": 360, "height": 480})
    press(page, "Offer…")
    page.fill("[name='asks.dollars']", "9")
    press(page, "Offer it")
    expect(page.locator("#toast")).to_contain_text("Seat 2 declined")
    expect(page.locator("#toast")).to_be_in_viewport(ratio=1)


def test_cards_tapped_faster_than_the_server_answers_are_all_entered(served, visit):
    tab = served.new_game("farmageddon", players=2, follow=True)
    page = open_game(visit, tab)
    before, held = place(page, "card:corn").bounding_box(), []
    page.route("**/game.enter", lambda route: route.continue_() if held else held.append(route))
    for _ in range(3):
        place(page, "card:corn").tap()
    held[0].continue_()
    expect(page.locator("#board [data-place='hand:corn'] title")).to_contain_text("3 ")
    place(page, "card:corn").tap()
    expect(page.locator("#board [data-place='hand:corn'] title")).to_contain_text("4 ")
    assert tab.state.to_dict()["hands"][0] == ["corn"] * 4
    assert place(page, "card:corn").bounding_box() == pytest.approx(before, abs=1)


def test_a_tap_takes_no_turn_that_has_only_just_come_up(served, visit):
    tab, page = served.imported(example("midgame")), visit()
    read, newer = "play 3 f6", tab.moves[0]
    page.evaluate(
        """() => {
        performance.now = () => window.time ?? 0;
        const fetched = fetch;
        window.fetch = async (url, how) => !`${url}`.endsWith("game.hint") ? fetched(url, how) : new Response(
          new ReadableStream({ start(stream) { window.update = (line) => stream.enqueue(line); } })
            .pipeThrough(new TextEncoderStream()), { headers: { "content-type": "application/x-ndjson" } });
        }"""
    )
    page.goto(f"{served.url}#/games/{tab.name}")
    page.wait_for_function("() => window.update")
    for time, move in ((0, read), (2000, newer)):
        take = f'<button id="take-turn" data-do="take" data-move="{move}">{move}</button>'
        update = {"update": {"html": "", "take": take, "board": ""}}
        page.evaluate(
            "([now, line]) => { window.time = now; update(JSON.stringify(line) + '\\n'); }", [time, update]
        )
        expect(page.locator("#take-turn")).to_have_text(move)
    click(page.locator("#take-turn"))
    expect(page.locator("#toast")).to_contain_text("nothing was played")
    assert read != newer and read not in tab.text and newer not in tab.text
    click(page.locator("#take-turn"))
    settle(page)
    assert newer in tab.text and read not in tab.text


def test_what_cannot_be_done_is_explained_and_a_refused_offer_stays_open(served, visit):
    page = open_game(visit, served.imported(FARM))
    tap(page, "hand:worms")
    expect(page.locator("#toast")).to_contain_text("has no crop")
    press(page, "End the turn")
    expect(page.locator("#toast")).to_contain_text("Nothing has been composted")
    press(page, "What is this?")
    tap(page, "hand:corn")
    expect(page.locator("#toast")).to_contain_text("Needs 2 compost")
    expect(page.locator(".chosen")).to_have_count(0)
    press(page, "Offer…")
    for _ in range(3):
        click(page.locator(".goods [data-card=corn]"))
    expect(page.locator(".goods .chip")).to_have_count(2)
    page.fill("[name='gives.dollars']", "4")
    press(page, "Offer it")
    expect(page.locator("#compose[open] .fault")).to_have_text("That cannot be done: seat 1 has only $3.")
    page.fill("[name='gives.dollars']", "3")
    press(page, "Offer it")
    expect(page.locator(".history")).to_contain_text("Offer Corn and Corn and $3 to seat 2 for nothing")


def test_games_are_renamed_downloaded_deleted_and_opened_again(served, visit):
    text, page = served.new_game(deal=7).text, visit()
    click(page.get_by_role("button", name="Edit pumpkin-1"))
    page.fill("[name=to]", "Sunday")
    click(page.get_by_role("button", name="Rename it"))
    expect(page.locator(".games")).to_contain_text("Sunday")
    with page.expect_download() as download:
        click(page.get_by_role("button", name="Download all the games"))
    for button in ("Edit Sunday", "Delete the game", "Delete it"):
        click(page.get_by_role("button", name=button))
    expect(page.locator(".games")).to_contain_text("None yet")
    page.set_input_files("#import", download.value.path())
    expect(page.locator(".games")).to_contain_text("Sunday")
    assert served.text("Sunday") == text
    file = {"name": "both.toml", "mimeType": "text/plain", "buffer": FARM.partition("deal")[0].encode()}
    page.set_input_files("#import", file)
    click(page.locator("[name=others][value=engines]"))
    press(page, "Open it")
    assert 'played_by = ["human", "medium"]' in served.text("both")


def test_a_screen_that_has_just_been_left_does_not_take_the_address_back(visit):
    leave_and_record = """async () => {
      const { go, recordRoute } = await import("./static/scripts/route.js");
      go("strategy");
      recordRoute("", new URLSearchParams());
      return location.hash;
    }"""
    assert visit().evaluate(leave_and_record) == "#/strategy"


@pytest.mark.parametrize("name", ["midgame", "farmageddon"])
def test_on_a_small_phone_one_tap_brings_a_hints_reasons_into_sight(served, visit, name):
    page = open_game(visit, served.imported(example(name)))
    page.set_viewport_size({"width": 360, "height": 560})
    page.wait_for_selector("#hint[aria-busy=false]")
    reasons = page.locator("#hint > .stack > *").first
    assert not is_in_sight(reasons)
    press(page, "Why?")
    foot = reasons.bounding_box()
    assert is_in_sight(reasons) and foot["y"] + foot["height"] <= page.locator("#moves").bounding_box()["y"]
