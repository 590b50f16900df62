"""No command gives away a hidden card of a game that is still being played."""

import json
import re
from pathlib import Path

import pytest

import gourdian
from gourdian.model import Record
from gourdian.session import Session
from tests.session.sessions import dealt, play_turns
from tests.session.test_playing import two_farmers

COMMANDS = [
    "show",
    "show --json",
    "moves",
    "moves --json",
    "hint --iterations 20",
    "hint --iterations 20 --json",
    "review --iterations 5 --samples 2",
    "review --iterations 5 --samples 2 --json",
    "play --table --iterations 5 --save-record /dev/null",
]


def twins(game):
    """Two games against an engine that differ only in cards that the person has not seen."""
    for deal in range(2):
        start = play_turns(dealt(game, 2, level="easy"), 2).record
        table = start.now.view(0).sample(0, deal)
        session = Session(Record(start.variant, table, None, start.deal, start.played_by))
        session.enter(next(move for move in session.choices() if move.startswith(("compost", "plant"))))
        yield session.record


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_commands_say_the_same_whatever_the_hidden_cards(run, game):
    outputs = []
    for record in twins(game):
        Path("game.toml").write_text(record.dumps())
        shown = [run(f"{line} game.toml", stdin="").output for line in (*COMMANDS, "show --all-hands")]
        outputs.append([re.sub(r'"seconds": [\d.e-]+|[\d.]+ s\b', "", text) for text in shown])
    assert outputs[0][:-1] == outputs[1][:-1]
    assert outputs[0][-1] != outputs[1][-1]


def test_a_review_judges_the_engine_only_when_asked_or_at_the_end(run):
    session = play_turns(dealt(players=2, level="easy"), 2)
    Path("game.toml").write_text(session.record.dumps())
    review = "review game.toml --iterations 5 --samples 2 --json"
    assert {turn["seat"] for turn in json.loads(run(review).stdout)["turns"]} == {1}
    assert {turn["seat"] for turn in json.loads(run(f"{review} --all-hands").stdout)["turns"]} == {1, 2}
    assert "hidden until the game is over" in run(f"{review} --seat 2", status=2).stderr
    assert None in gourdian.review("game.toml", iterations=5, samples=2).end.to_dict()["hands"][1]
    Path("game.toml").write_text(play_turns(session, 1000).record.dumps())
    assert None not in json.loads(run("show game.toml --json").stdout)["table"]["hands"][1]


@pytest.mark.parametrize("command", ["hint", "moves", "play --table --seat 1"])
def test_nothing_is_said_of_an_engine_that_is_to_move(run, command):
    Path("game.toml").write_text(dealt(players=2, seat=2).record.dumps())
    assert "hidden until the game is over" in run(f"{command} game.toml", status=2).stderr


@pytest.mark.parametrize("hand", ["corn", "wheat"])
def test_a_line_stops_where_a_hand_comes_to_light(run, hand):
    text = two_farmers(hand, first_card="futures").record.dumps()
    Path("game.toml").write_text(text)
    shown = run("play game.toml", stdin="futures 2, take corn\n").stdout
    assert "so 'take corn' is left out" in shown
    assert gourdian.load("game.toml").phase == "take"


def test_a_line_stops_at_a_draw():
    session = dealt()
    session.enter("compost e3, no-scarecrow, crow H e5")
    entry = session.enter("discard 5, play 8 e4")
    assert (entry.made, entry.unmade, session.turn_number) == (("discard 5",), ("play 8 e4",), 2)
