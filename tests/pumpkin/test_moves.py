"""Reading a move, and being told why it cannot be made."""

import pytest

import gourdian
from tests.pumpkin.samples import position


def table_after(*moves):
    return position("4 3 1A/1 1H 2", *moves, hand=[1, 4, 5], scores=[0])


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "play 2 d5", "hand has no 2"),
        ([], "play 4 d4", "goes on a 3"),
        ([], "play 4 f4", "Aggressive.* is on f4"),
        ([], "play 4 a1", "no plot on a1"),
        ([], "play 1 d4", "empty cell"),
        ([], "play 1 c3", "not next to a plot"),
        ([], "compost d5", "pile is empty"),
        ([], "stop", "must be"),
        ([], "keep", "card is to be played"),
        (["play 5 d4"], "move d4 g4", "already activated"),
        (["play 5 d4"], "move d5 e4", "not empty"),
        (["play 5 d4"], "move d5 a1", "connected"),
        (["play 1 c4"], "scarecrow d4", "costs 4 seeds"),
        (["play 1 c4", "no-scarecrow"], "crow H d5", "can go only to"),
        (["play 1 c4", "scarecrow d5", "crow H d4"], "discard 4 5", "costs 2 seeds"),
        (["play 1 c4", "scarecrow d5", "crow H d4"], "discard 7", "hand has no 7"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(before, move, reason):
    state = table_after(*before)
    record = state.record()
    for attempt in (state.parse_move, state.push):
        with pytest.raises(gourdian.IllegalMoveError, match=reason):
            attempt(move)
    assert state.record() == record


@pytest.mark.parametrize("text", ["", "jump e5", "play 4", "play 9 e4", "play 4 e27", "crow Q e4", "keep 4"])
def test_a_text_that_is_no_move_is_invalid_rather_than_illegal(text):
    with pytest.raises(gourdian.InvalidMoveError):
        table_after().parse_move(text)


@pytest.mark.parametrize("text", ["PLAY 4 E4", "  play  4   e4 ", "play blaze e4"])
def test_other_spellings_give_the_same_move(text):
    assert str(table_after().parse_move(text)) == "play 4 e4"


def test_no_move_follows_the_end():
    with pytest.raises(gourdian.IllegalMoveError, match="game is over"):
        position("7 3 1A 1H 1", "play 8 d4", "keep", hand=[2, 7, 8])
