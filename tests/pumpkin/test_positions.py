"""Typed positions and records: what is refused, and what is forgiven."""

import codecs
import tomllib

import pytest

import gourdian
from tests.pumpkin.samples import GOURDS, position, position_text

CROSS = ". 1 ./1A 3 1H/. 1 ."
SHARED_CROSS = ". 1 ./1X 3 1Y/. 1 ."
TYPED = '''crows = ["aggressive", "hungry"]
patch = """
.   2   .
1A  3   1H
.   1   .
"""
hand = [2, 4, 5]
score = 9
compost = [2, 3]
discard = [7]
refresh_used = true
'''


@pytest.mark.parametrize(
    ("rows", "keys", "cause"),
    [
        (CROSS, {"hand": [8, 8, 2]}, "too many of the 8"),
        ("7 7 7 1A 1H", {}, "too many of the"),
        ("3 1 1A . ./. . . 1H 1", {}, "not connected"),
        ("3 1 1AH 1 1", {}, "two crows"),
        ("3 1A 1A 1H 1", {}, "on both e4 and f4"),
        ("3 1 1A* 1H 1", {}, "scarecrow"),
        ("3 1 1G 1H 1", {}, "not a crow of this game"),
        ("3 9 1A 1H 1", {}, "'9' on e4"),
        ("3 1A 1H 1", {}, "4 plots"),
        ("2 1 1A 1H 1", {}, "Baby Boo"),
        (CROSS, {"hnad": [1]}, "did you mean 'hand'"),
        (CROSS, {"hand": [1, 2, 3, 4]}, "at most 3"),
        (CROSS, {"hand": [1, 2]}, "3 cards"),
        (CROSS, {"hand": [1, 2, "?"]}, "unknown"),
        (CROSS, {"hand": [1, 2, "crook"]}, "too many of the Crook"),
        (CROSS, {"scores": [-1]}, "scores"),
        (CROSS, {"compost": [3, 2]}, "compost"),
        (CROSS, {"compost": None}, "compost: past the opening"),
        (CROSS, {"discard": None}, "discard: past the opening"),
        (CROSS, {"discard": ["?"] * 40}, "only 36 are left"),
        (CROSS, {"deck_left": 40}, "36 cards in the deck"),
        (CROSS, {"crows": ["hungry", "hungry"]}, "crows"),
        (CROSS, {"format": 4}, "upgrade"),
        (CROSS, {"game": "chess"}, "chess"),
        (CROSS, {"phase": "discard"}, "played"),
        (CROSS, {"phase": "draw"}, "hand is full"),
        (CROSS, {"rules": GOURDS}, "bottoms"),
        (SHARED_CROSS, {"players": 2, "seat": 3}, "seat"),
        (SHARED_CROSS, {"players": 2, "scores": [1]}, "each of 2 seats"),
        ("3 1 1X 1 1", {"players": 2}, "no plot is marked Y"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause_on_every_path(tmp_path, rows, keys, cause):
    keys = {"hand": [2, 4, 5]} | keys
    rules, path = keys.pop("rules", None), tmp_path / "table.toml"
    path.write_text(text := position_text(rows, **keys))
    with pytest.raises(gourdian.PositionError, match=rf"table\.toml.*{cause}"):
        gourdian.load(path, rules=rules)
    for source in (text, text + 'moves = ""\n'):
        with pytest.raises(gourdian.PositionError, match=cause):
            gourdian.loads(source, rules=rules)


def test_a_fault_names_its_line():
    with pytest.raises(gourdian.PositionError, match="line 4: patch"):
        gourdian.loads(TYPED.replace("1H", "xH"))


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("\n", "\r\n"),
        ("   ", "\t"),
        ("   ", "\u00a0"),
        ("1A", "1a"),
        ("hand", "Hand"),
        ("true", "True"),
        ('"aggressive", "hungry"', '"Hungry", "AGGRESSIVE"'),
        ('"aggressive"', "\u201caggressive\u201d"),
        ("[2, 4, 5]", '"2 4 5"'),
        ("[2, 4, 5]", "[5, 2, 4]"),
        ("[2, 4, 5]", '["Jack be Little", "blaze", "GOOLIGAN"]'),
        ("hand = [2, 4, 5]", "hands = [[2, 4, 5]]"),
        ("score = 9", "scores = [9]"),
        ("compost = [2, 3]", "compost_left = 2"),
    ],
)
def test_other_spellings_give_the_same_state(usual, typed):
    assert usual in TYPED
    assert gourdian.loads(TYPED.replace(usual, typed)).dumps() == gourdian.loads(TYPED).dumps()


@pytest.mark.parametrize(
    "data",
    [
        *map(TYPED.encode, ["utf-8-sig", "utf-16"]),
        codecs.BOM_UTF16_BE + TYPED.encode("utf-16-be"),
    ],
    ids=["utf-8-bom", "utf-16", "utf-16-big-endian"],
)
def test_other_encodings_give_the_same_state(tmp_path, data):
    (tmp_path / "table.toml").write_bytes(data)
    assert gourdian.load(tmp_path / "table.toml").dumps() == gourdian.loads(TYPED).dumps()


def test_written_files_are_explicit():
    keys = tomllib.loads(gourdian.loads(TYPED).dumps())
    expected = {"format": 3, "hands": [[2, 4, 5]], "scores": [9], "compost": [2, 3], "discard": [7]}
    assert keys.items() >= expected.items()


def test_deck_left_stands_for_forgotten_discards():
    by_size = position(CROSS, hand=[2, 4, 5], discard=None, deck_left=34)
    assert by_size.dumps() == position(CROSS, hand=[2, 4, 5], discard=["?", "?"]).dumps()


def test_cells_keep_their_names_and_wrap_round():
    state = position("3 1 1A 1H 1", "play 1 z1", "scarecrow a1", hand=[1, 4, 5], corner="a1")
    assert tomllib.loads(state.dumps())["corner"] == "z1"
    assert position("3 1 1A 1H 1", "play 1 a26", hand=[1, 4, 5], corner="a1").scores == (22,)


def test_an_illegal_move_in_a_record_names_its_line():
    with pytest.raises(gourdian.PositionError, match=r"line 14.*scarecrow d5"):
        gourdian.loads(TYPED + 'moves = """\nplay 4 e5\nscarecrow d5\n"""\n')


@pytest.mark.parametrize(
    "phase",
    [
        {},
        {"phase": "crow", "played": "e4"},
        {"phase": "discard", "played": "e4"},
        {"phase": "draw", "hands": [[2, 4], [4, 5]]},
    ],
    ids=lambda keys: keys.get("phase", "play"),
)
def test_a_waiting_seats_short_hand_is_refused_in_any_phase_while_the_deck_is_full(phase):
    with pytest.raises(gourdian.PositionError, match="fewer than 3 cards"):
        position(SHARED_CROSS, **{"players": 2, "hands": [[2, 4, 5], [4, 5]]} | phase)
