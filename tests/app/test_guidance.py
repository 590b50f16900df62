"""What the page tells a player: prompts, prices, causes, reasons, and what each thing is."""

import re

import pytest

from tests.app.asking import FARM, PATCH, example, words

THREE_FARMERS = """game = "farmageddon"
seat = 1
gone = []
face_down = 0
players = [{money = 9, hand = ["subsidizer"]}, {money = 9, hand = ["wheat"]}, {money = 0, hand = ["corn"]}]
spaces.a = {crop = "corn", owner = 2}
spaces.b = {crop = "melons", owner = 3}
deal = 1
played_by = ["human", "easy", "human"]
"""


def labels(tab):
    return {choice["text"]: choice["label"] for choice in tab.screen["choices"]}


@pytest.mark.parametrize(
    ("start", "moves", "taps", "said"),
    [
        (PATCH, [], "hand:8", "That card cannot be played: an? 8 goes on a 7.*the game ends"),
        (PATCH, [], "hand:6", "That card cannot be played: .* is on.*assumed"),
        (PATCH, [], "deck", "^The deck has"),
        (PATCH, ["compost e3"], "cell:g4", "is on g4.*blocks the plot"),
        (PATCH, ["compost e3", "crow X e3"], "hand:6", "To discard it, use a button"),
        (FARM, [], "end", "Nothing has been composted"),
        (FARM, [], "hand:worms", "That card cannot be played: space a has no crop; .*Halves"),
        (FARM, ["plant corn a", "worms a"], "gone", "so far: Genetic Super Worms"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_taps_that_make_no_move_get_the_reason_and_what_was_tapped(app, start, moves, taps, said):
    tab = app.imported(start)
    tab.enter(*moves)
    saved = tab.text
    assert re.search(said, tab.ask("explain", taps=taps, as_move=True)["said"])
    assert tab.text == saved


def test_the_prompt_says_what_is_due(app):
    assert "You must still compost" in app.imported(FARM).words
    for players, prompt in ((2, "Tap where the crow lands."), (3, "Tap a crow, then where it lands.")):
        assert prompt in app.new_game(players=players, deal=1).enter("compost e3")["html"]


def test_prices_are_shown_before_they_are_paid_and_a_score_names_its_cause(app):
    tab = app.imported(example("midgame"))
    assert re.search("3 seeds.*white", tab.enter("play 3 f6")["said"])
    numbers = {plot["cell"]: plot["number"] for plot in tab.state.to_dict()["plots"]}
    for move, label in labels(tab).items():
        assert move == "no-scarecrow" or f"pay {numbers[move.split()[1]]} seed" in label
    while "keep" not in tab.moves:
        tab.enter(tab.moves[0])
    assert {label.partition(": ")[2] for label in labels(tab).values()} == {"", "pay 2 seeds"}
    farm = labels(app.imported(THREE_FARMERS))
    assert (farm["buy"], farm["subsidizer b"]) == ("Buy a Farmer card for $1", "Buy the crop for $5")


def test_offers_are_answered_aloud_and_a_button_that_cannot_be_used_says_why(app):
    tab = app.imported(THREE_FARMERS)
    form = re.findall(r'data-if="to" data-is="(\d)">(.*?)</fieldset>', tab.screen["html"], re.DOTALL)
    assert [(seat, re.findall('value="(.*?)"', crops)) for seat, crops in form] == [
        ("2", ["space-a"]),
        ("3", ["space-b"]),
    ]
    for _ in range(2):
        tab.enter(tab.ask("compose", answers={"to": "2", "asks": {"dollars": "9"}})["move"])
        assert re.search("(?i)seat 2 declined", tab.send("engine")["said"])
    tab.enter("offer 3 nothing for $5")
    assert 'data-taps="accept"' in tab.sit(3)["html"]
    assert "only $0" in tab.ask("explain", taps="accept", as_move=True)["said"]
    tab.enter("decline")
    assert 'data-taps="offer"' in tab.sit(1)["html"] and "Seat 3 declined" in tab.words
    assert "at most 3 offers" in tab.ask("explain", taps="offer", as_move=True)["said"]


def test_the_direction_of_play_is_shown(app):
    tab = app.imported(THREE_FARMERS.replace("subsidizer", "rotation"))
    assert "Play goes 1, 2, 3" in tab.words
    tab.enter("rotation")
    assert "Play goes 1, 3, 2" in tab.words


def test_rows_above_the_first_count_on_downwards(app, brief_hints):
    tab = app.imported(PATCH + 'corner = "d1"\n')
    assert re.findall(r'data-row="">\s*<text[^>]*>(.*?)<', tab.screen["html"]) == ["0", "1", "2"]
    tab.enter("compost e26")
    assert "on e0" in tab.words and "e26" not in tab.words + tab.screen["said"]


def test_the_moves_that_would_finish_a_tried_turn_are_shown_and_drawn(app, brief_hints):
    tab = app.imported(example("midgame"))
    answer = tab.ask("hint", mode="try", line=["play 3 f6"], seconds=1)
    assert re.search('data-move="play 3 f6, .*<small>Play the 3 on f6, ', answer["take"], re.DOTALL)
    assert 'data-turn="1"' in answer["board"] and "searching" not in answer["take"]


def test_how_to_play_is_for_the_cards_in_use(app):
    old = app.new_game()
    app.ask("cards.save", game="pumpkin", answers={"7": {"face": "fixed", "fixed": {"base": "11"}}})
    app.ask("cards.save", game="farmageddon", answers={"corn": {"pays": "9"}})
    assert "11 seeds" in words(app.ask("page.rules", game="pumpkin")["html"])
    assert "11 seeds" not in words(old.ask("page.rules")["html"])
    assert "pays $9" in words(app.ask("page.rules", game="farmageddon")["html"])


def test_setup_explains_every_crow_and_level(app):
    html = app.ask("page.new")["html"]
    for field in ("crows", "level"):
        offered = re.findall(f'name="{field}" value="(.*?)"', html)
        assert offered and offered == re.findall(f'data-if="{field}" data-is="(.*?)"', html)
