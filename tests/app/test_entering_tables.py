"""The forms, in Chromium, take in the tables of random games just as they are."""

from random import Random

import pytest

import gourdian
from gourdian.games import read_record
from tests.app.browsing import await_screen, click

pytestmark = pytest.mark.filterwarnings("ignore:.*the published game has 44")

TABLES = 4  # of each game
NO_GAME = '{"answer": {"error": "The game is not opened, which would start a hint."}}\n'

# Each step is a selector to tap, or a field's name and its value. For speed, one call makes them all,
# and only the finished table is checked.
FILL_IN = """(steps) => {
  const send = fetch;
  window.fetch = () => new Promise(() => {});
  for (const [target, value] of steps) {
    const element = document.querySelector(value === undefined ? target : `[name="${target}"]`);
    if (!element) throw new Error(`the form has no ${target}`);
    if (value === undefined) element.click();
    else Object.assign(element, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
  window.fetch = send;
  document.querySelector("#entry").dispatchEvent(new Event("input", { bubbles: true }));
}"""


def tables_of(state, seed):
    """Spread over a random game, each at the start of a turn."""
    rng, views = Random(seed), []
    while not state.is_over and len(views) < 60:
        if state.phase == "play" and (
            not views or state.player != views[-1].player or len(state.scores) == 1
        ):
            views.append(state.view(state.player))
        moves = [one for one in state.legal_moves() if not str(one).startswith(("offer", "play 8", "stop"))]
        state.push(rng.choice(moves or state.legal_moves()))
        state.draw_from(seed)
    assert len(views) >= TABLES
    return [views[-1 - index * (len(views) // TABLES)].to_dict() for index in range(TABLES)]


def chosen(name, value):
    return [f"[name='{name}'][value='{value}']"]


def pumpkin_steps(table):
    """Every plot after the first is next to an earlier one, as it must be to be on the form's grid."""
    seat, waiting, steps = table["seat"], list(table["plots"]), []

    def position(plot):
        return complex((ord(plot["cell"][0]) - ord("a") + 7) % 26, (int(plot["cell"][1:]) + 6) % 26)

    placed = [complex(11, 11)]  # e5
    while waiting:
        plot = min(waiting, key=lambda one: min(abs(position(one) - other) for other in placed))
        waiting.remove(plot)
        placed.append(position(plot))
        steps += [[f"[data-place='cell:{plot['cell']}']"], [f"[data-card='{plot['card']}']"]]
        steps += [chosen("bottom", plot["bottom"])] * (plot["bottom"] is not None)
        steps += [
            [f"[data-mark={mark}]"] for mark in (plot["crow"], plot["scarecrow"] and "scarecrow") if mark
        ]
    for slot, cards in (("hand", table["hands"][seat - 1]), ("discard", table["discard"])):
        steps += [[f"[data-slot={slot}]"], *([f"[data-card='{card}']"] for card in cards)]
    for one, (score, hand) in enumerate(zip(table["scores"], table["hands"], strict=True), 1):
        steps += [[f"[data-slot=score-{one}]"], *([f"[data-digit='{digit}']"] for digit in str(score))]
        steps += [chosen(f"held-{one}", len(hand))] * (one != seat)
    steps += [[f"set_aside.{gourd}", table["set_aside"].count(gourd)] for gourd in set(table["set_aside"])]
    steps += [["[name=no_discards]"]] * (not table["discard"]) + [["[name=refresh_used]"]] * table[
        "refresh_used"
    ]
    return [*steps, chosen("compost_left", len(table["compost"]))]


def farm_steps(table):
    """A card that the player only remembers is entered as an unseen one."""
    seat, steps = table["seat"], [[key, table[key]] for key in ("crop_deck", "farmer_deck")]
    for tray, cards in (("hand", table["hands"][seat - 1]), ("gone", table["gone"])):
        steps += [[f"[data-name={tray}] [data-card={card}]"] for card in cards]
    for space in table["spaces"]:
        key = f"spaces.{space['space']}"
        steps += [[f"{key}.{count}", space[count]] for count in ("manure", "compost", "bumpers")]
        steps += [chosen(f"{key}.{part}", space[part]) for part in ("crop", "owner") if space["crop"]]
        steps += [[f"[name='{key}.worms']"]] * space["worms"]
    for player in table["players"]:
        counts = ["money", "loose_compost", *["unseen_crops", "unseen_farmers"] * (player["seat"] != seat)]
        steps += [[f"players.{player['seat']}.{count}", player[count]] for count in counts]
    return steps + [["[name=reversed]"]] * (len(table["players"]) > 2 and table["direction"] != "clockwise")


GAMES = {
    "pumpkin": (
        pumpkin_steps,
        ("plots", "hands", "scores", "compost", "discard", "deck_left", "refresh_used"),
    ),
    "farmageddon": (farm_steps, ("spaces", "players", "hands", "gone", "crop_deck", "farmer_deck")),
}


@pytest.mark.parametrize(
    ("game", "options", "gourds"),
    [
        ("pumpkin", {"players": 1, "crows": "greedy,hungry"}, 0),
        ("pumpkin", {"players": 1, "crows": "aggressive,shy"}, 3),
        ("pumpkin", {"players": 3}, 0),
        ("farmageddon", {"players": 2}, 0),
        ("farmageddon", {"players": 4}, 0),
    ],
    ids=str,
)
def test_the_tables_of_a_random_game_are_entered_as_they_are(served, visit, game, options, gourds):
    served.ask(
        "cards.save", game=game, answers={"copies": {"crook": gourds, "ghost": gourds}} if gourds else {}
    )
    (steps_of, compared), page = GAMES[game], visit()
    page.route("**/page.game", lambda route: route.fulfill(body=NO_GAME, content_type="text/json"))
    for table in tables_of(gourdian.new(game, deal=3, rules="saved", **options), seed=3):
        query = "&".join(f"{key}={value}" for key, value in (options | {"seat": table["seat"]}).items())
        page.goto(f"{served.url}#/table?game={game}&{query}")
        await_screen(page, "#entry")
        page.evaluate(FILL_IN, steps_of(table))
        await_screen(page, "#entry[aria-busy=false]")
        assert page.inner_text("#verdict").startswith("That table is possible."), table
        click(page.locator("#submit"))
        await_screen(page, "#reason")
        entered = read_record(served.text(page.url.rpartition("/")[2]), "", None).state().to_dict()
        assert {key: entered[key] for key in compared} == {key: table[key] for key in compared}
