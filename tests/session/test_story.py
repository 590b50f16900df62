"""What a player is told of the moves that were made, and of the end."""

import re

import pytest

from gourdian.session import new_record
from tests.pumpkin.samples import GOURDS, position_text
from tests.session.sessions import followed
from tests.session.test_correcting import FARM, PATCH, real_game
from tests.session.test_playing import two_farmers
from tests.table.games import random_game, record_of


def others_news(session):
    news = session.news(since=session.last_decision(session.watcher) + 1)
    return [passage for passage in news if passage.player != session.watcher]


def told(passages):
    return [" ".join(passage.sentences) for passage in passages]


def test_what_an_opponent_did_to_you_comes_first():
    session = real_game(FARM[:2])
    session.enter("plant melons b, compost b, thresher a, rotation, plant corn a, buy, buy, end")
    assert told(others_news(session)) == [
        "Seat 2 destroyed your Uber Squash on space a with Thresher, which gave 2 loose compost to you.",
        "Seat 2 planted Jumbo Melons on space b. They put a card face down on their Jumbo Melons on space b "
        "(compost 1 of 3). They played Crop Rotation, to no effect. They planted Sluggo Corn on space a. "
        "They bought a Farmer card for $1, twice.",
    ]
    assert [passage.affects_you for passage in others_news(session)] == [True, False]


def test_the_answer_to_an_offer_is_announced_and_a_dimmed_move_has_its_reason():
    session = two_farmers("wheat")
    for _ in range(3):
        session.enter("offer 2 $1 for squash")
        assert session.why_not("accept") == "seat 2 has no Uber Squash"
        session.enter("decline")
    assert told(others_news(session)) == ["Seat 2 declined your offer of $1 for Uber Squash."]
    assert session.why_not("offer 2 nothing for $1") == "a turn has at most 3 offers"
    assert session.why_not("plant corn a") is None
    assert session.next_undo(whole_turn=False).question() == "Take back seat 2's move?"


def test_each_score_and_fine_names_its_cause():
    story = " ".join(told(real_game(PATCH).news()))
    assert (
        "on f5, for 2 seeds (1 seed for each white plot in its connected group, itself included: e5 and f5)."
        in story
    )
    assert "Hungry had no higher plot to go to, and left the table: a fine of 2 seeds." in story
    assert "You put the scarecrow on d5, and paid that plot's number: 1 seed." in story


@pytest.mark.parametrize(
    ("keys", "move", "ending"),
    [
        ({"hand": [6, 7, 8]}, "play 8 d4", ["The game ended because the 8 (Cinderella) was played."]),
        ({"hand": [6, 6, 7], "compost": []}, "stop", ["The game ended because no card could be played."]),
    ],
)
def test_the_end_says_why(keys, move, ending):
    session = followed(record_of(position_text("7 3 1A 1H 1", **keys)))
    assert session.ending() == []
    session.enter(move)
    assert session.ending() == ending


@pytest.mark.parametrize(
    "company",
    [{"rules": GOURDS}, {"players": 3}, {"game": "farmageddon", "players": 3}],
    ids=["gourds", "patch", "farm"],
)
def test_every_move_of_a_game_has_words_with_no_notation(company):
    session = followed(random_game(1, **company))
    words = [move.words for turn in session.history() for move in turn.moves] + session.ending()
    assert [text for text in words if not re.fullmatch(r"[A-Z][^?_{}]*\.", text) or "None" in text] == []
    assert not followed(new_record("pumpkin")).news()
