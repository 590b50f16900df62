"""Tables, moves and effects as data."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import gourdian
from tests.tables.games import KINDS, steps

EXAMPLES = Path(__file__).parents[2] / "examples"
every_kind = pytest.mark.parametrize("kind", KINDS)


def solitaire(patch, hand, crows="aggressive hungry", score=20):
    keys = f'crows = "{crows}"\nhand = "{hand}"\nscore = {score}\ncompost = []\ndiscard = []\n'
    return gourdian.loads(f'{keys}patch = """\n{patch}"""')


def test_a_table_has_the_named_keys():
    table = solitaire("2G 2 1\n. 3H 2*", "5 4 1", "greedy hungry").to_dict()
    named = ("game", "phase", "seat", "scores", "hands", "compost", "discard", "deck_left")
    assert [table[key] for key in named] == ["pumpkin", "play", 1, [20], [[1, 4, 5]], [], [], 33]
    assert [
        [plot[key] for key in ("cell", "number", "crow", "scarecrow", "blocked")] for plot in table["plots"]
    ] == [
        ["d4", 2, "greedy", False, True],
        ["e4", 2, None, False, True],
        ["f4", 1, None, False, False],
        ["e5", 3, "hungry", False, True],
        ["f5", 2, None, True, False],
    ]


@pytest.mark.parametrize("name", ["two-players", "farmageddon-offer"])
def test_show_gives_the_table(run, name):
    path = EXAMPLES / f"{name}.toml"
    shown = json.loads(run(f"show {path} --json").stdout)
    assert shown["table"] == gourdian.load(path).to_dict()
    assert all(shown["table"][key] == shown[key] for key in ("game", "seat", "phase", "scores"))


@every_kind
def test_all_the_data_is_plain_json(kind):
    for state, move in steps(kind)[::3]:
        data = [state.to_dict(), move.to_dict(), state.effects([move])]
        assert repr(json.loads(json.dumps(data))) == repr(data)
        assert move.to_dict()["kind"] == str(move).split()[0]


@pytest.mark.parametrize("kind", ["three-players", "farm-for-four"])
def test_a_view_gives_the_same_data_whatever_the_hidden_cards_are(kind):
    rng, hidden = np.random.default_rng(0), 0
    for state, _ in steps(kind)[::5]:
        view = state.view(1)
        table = view.to_dict()
        assert view.sample(rng).view(1).to_dict() == table
        assert table["hands"][1] == state.to_dict()["hands"][1]
        hidden += table["hands"][0].count(None)
    assert hidden


@every_kind
def test_the_effects_add_up_to_the_final_scores(kind):
    start, moves = steps(kind)[0][0], [move for _, move in steps(kind)]
    *effects, ending = start.effects(moves)
    scores = list(start.scores)
    for effect in effects:
        scores[effect["seat"] - 1] += effect.get("seeds", 0)
        for seat, change in enumerate(effect.get("money", [])):
            scores[seat] += change
    assert (ending["kind"], ending["scores"]) == ("game_over", scores)
    assert start.phase == "deal"


@pytest.mark.parametrize("kind", ["aggressive-hungry", "greedy-shy", "gourds", "three-players"])
def test_the_effects_follow_every_crow(kind):
    def perches(state):
        return {plot["crow"]: plot["cell"] for plot in state.to_dict()["plots"] if plot["crow"]}

    for (before, move), (after, _) in zip(steps(kind), steps(kind)[1:], strict=False):
        flights = {effect["crow"]: effect["to"] for effect in before.effects([move]) if "crow" in effect}
        assert {crow: cell for crow, cell in (perches(before) | flights).items() if cell} == perches(after)


@pytest.mark.parametrize(
    ("kind", "text", "parts"),
    [
        ("gourds", "play", {"card", "cell"}),
        ("gourds", "crow", {"crow", "cell"}),
        ("gourds", "discard", {"cards"}),
        ("farm-for-four", "plant", {"card", "space"}),
        ("farm-for-four", "futures", {"card", "seat"}),
        ("farm-for-four", "offer", {"to", "gives", "asks"}),
        ("farm-for-four", "end", set()),
    ],
)
def test_a_move_has_named_parts_and_keeps_them_when_pickled(kind, text, parts):
    move = next(move for _, move in steps(kind) if str(move).startswith(text))
    assert set(move.to_dict()) == {"kind", *parts}
    assert pickle.loads(pickle.dumps(move)).to_dict() == move.to_dict()


def test_a_dust_bowl_says_what_it_destroys():
    state = gourdian.loads(
        'game = "farmageddon"\nseat = 1\nface_down = 0\ngone = ["manure"]\n'
        'players = [{money = 1, hand = "dust-bowl"}, {money = 1, hand = []}]\n'
        'spaces = {a = {crop = "corn", owner = 2}, b = {crop = "wheat", owner = 1, manure = 1}}'
    )
    (effect,) = state.effects(["dust-bowl"])
    assert (effect["destroyed"], effect["crops"]) == (["a"], [{"space": "a", "crop": "corn", "owner": 2}])


def test_an_illegal_move_has_no_effects():
    with pytest.raises(gourdian.IllegalMoveError, match="the hand has no 7"):
        solitaire("2 2 1\n. 3 2", "5 4 1").effects(["play 7 e4"])


def test_a_play_says_which_plots_scored():
    (effect,) = solitaire("2 . 2\n1 3 3\n2 2 1", "2 4 5", "greedy shy").effects(["play 2 d5"])
    assert (effect["seeds"], effect["counted"]) == (4, ["d4", "d5", "d6", "e6"])
