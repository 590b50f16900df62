"""What the page tells a player: prompts, prices, causes, reasons, and what each thing is."""

import re

import pytest

from tests.app.asking import DEALT_MIDGAME, FARM, PATCH, example, words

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


def figures(tab):
    return {choice["text"]: choice["figure"] for choice in tab.screen["choices"]}


@pytest.mark.parametrize(
    ("start", "moves", "taps", "said"),
    [
        (PATCH, [], "hand:8", "cannot be played yet, since no plot shows a 7.*the game ends"),
        (PATCH, [], "hand:6", "That card cannot be played: .* is on.*assumed"),
        (PATCH, [], "deck", "^The deck has.*not seen: 1 ..\\d., 2 "),
        (PATCH, ["compost e3"], "cell:g4", "is on g4.*blocks the plot"),
        (PATCH, ["compost e3", "crow X e3"], "compost", "A turn has only one card"),
        (PATCH, ["compost e3"], "hand:6", "A turn has only one card"),
        (FARM, ["plant corn a", "worms a"], "space:a", "Your Sluggo Corn has 0 of its 1 compost.*Halves"),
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
    tab = app.imported(FARM)
    assert "Plant a crop, then compost it" in tab.words
    assert "You must still compost" in tab.enter("plant corn a")["html"]
    tab.enter("compost corn a")
    assert "Buy again" in tab.enter("buy")["html"] and "Buy again" in tab.enter("buy")["html"]
    assert "You can buy no more" in tab.enter("buy")["html"]
    assert "Before that" not in tab.enter("end")["html"]
    assert "Before that: You" in words(tab.send("engine")["html"])
    for players, prompt in ((2, "Tap where your crow lands."), (3, "Tap a crow, then where it lands.")):
        assert prompt in app.new_game(players=players, deal=1).enter("compost e3")["html"]


def test_prices_are_shown_before_they_are_paid_and_a_score_names_its_cause(app):
    tab = app.imported(DEALT_MIDGAME)
    assert figures(tab)["play 3 f6"] == "+3"
    assert re.search("3 seeds.*white", tab.enter("play 3 f6")["own_scores"])
    assert tab.screen["own_scores"] in tab.words and "The crows move next" in tab.words
    numbers = {plot["cell"]: plot["number"] for plot in tab.state.to_dict()["plots"]}
    for move, label in labels(tab).items():
        assert move == "no-scarecrow" or f"pay {numbers[move.split()[1]]} seed" in label
        assert move == "no-scarecrow" or figures(tab)[move] == f"\N{MINUS SIGN}{numbers[move.split()[1]]}"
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
        assert re.search("(?i)seat 2 declined", tab.send("engine")["done_to_you"])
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


def test_rows_above_the_first_count_on_downwards_wherever_a_person_meets_them(
    app, brief_hints, brief_reviews
):
    tab = app.imported('corner = "d24"\n' + DEALT_MIDGAME)
    rows = re.findall(r'data-row="">\s*<text[^>]*>(.*?)<', tab.screen["html"])
    assert rows == ["-3", "-2", "-1", "0", "1", "2"]
    answers = [tab.ask("hint", seconds=1), tab.attempt("enter", moves="play 3 e25")]
    answers += [tab.ask("explain", taps="hand:3 cell:e25", as_move=True), tab.ask("link")]
    answers += [tab.client.ask("page.position", name=answers[-1]["route"].removeprefix("position/"))]
    answers += [tab.send("enter", moves="play 3 f26")]
    assert "on f0" in tab.screen["own_scores"]
    while tab.state.phase != "play":
        answers.append(tab.enter(tab.moves[0]))
    answers += [tab.ask("look", mode=mode, at=0) for mode in ("look", "replace", "delete", "retry")]
    answers += [tab.ask("review"), tab.send("undo")]
    read = " ".join(
        everything_read(answer.get(key, ""))
        for answer in answers
        for key in ("html", "take", "board", "said", "own_scores", "error")
    )
    assert len(re.findall(r"\b[a-z](0|-\d)\b", read)) > 50 and not re.findall(r".{20}\b[a-z]2[0-6]\b", read)


def everything_read(html):
    """With the words of drawings, and those for a screen reader."""
    return " ".join([re.sub("<[^>]*>", " ", html), *re.findall('aria-label="(.*?)"', html)])


def test_a_newcomer_is_told_the_goal_and_then_what_the_others_did_with_what_hurt_first(app):
    tab = app.imported(
        THREE_FARMERS.replace('"easy"', '"human"').replace('["subsidizer"]', '["subsidizer", "wheat"]')
    )
    assert "End with the most money" in tab.words and "Plant a crop card on an empty space" in tab.words
    tab.enter("compost wheat a", "subsidizer b", "end")
    tab.sit(2)
    tab.enter("compost wheat a", "end")
    news = words(re.search('(?s)<div id="news">.*?</div>', tab.sit(3)["html"])[0])
    assert news.startswith(
        "Seat 1 played Subsidizer, and bought your Jumbo Melons on space b for $5. Seat 1 put"
    )


def test_the_card_that_ends_the_game_says_so_before_it_is_played(app):
    assert labels(app.imported(PATCH.replace("5X 3", "7 3X")))["play 8 d4"] == "Play the 8, and end the game"


def test_hungry_is_said_to_come_back_to_the_lowest_plot(app):
    tab = app.imported(DEALT_MIDGAME.replace("3H", "3"))
    tab.enter("play 3 f6", "no-scarecrow")
    assert "Hungry is off the table, so it comes back" in tab.words and "higher number" not in tab.words
    assert "since it comes back to the lowest plot" in tab.enter(tab.moves[0])["html"]


def test_a_discard_is_offered_after_a_tap_on_any_of_its_cards(app):
    choices = app.imported(PATCH).enter("compost e3", "crow X e3")["choices"]
    assert [choice["label"] for choice in choices if choice["taps"] == ["hand:6"]] == [
        "Discard the 6",
        "Discard the 2 and the 6",
        "Discard the 6 and the 8",
        "Discard the 2 and the 6 and the 8",
    ]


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
    assert words(old.ask("page.rules")["html"]).count("See it played") == 4
    assert "pays $9" in words(app.ask("page.rules", game="farmageddon")["html"])


def test_setup_explains_every_crow_and_level(app):
    html = app.ask("page.new")["html"]
    for field in ("crows", "level"):
        offered = re.findall(f'name="{field}" value="(.*?)"', html)
        assert offered and offered == re.findall(f'data-if="{field}" data-is="(.*?)"', html)
