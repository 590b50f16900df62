"""`gourdian hint` with no file."""

import json
import tomllib
from pathlib import Path

import gourdian
from tests.table.answers import lines

EXAMPLES = Path(__file__).parents[2] / "examples"
HINT = "hint --iterations 20 --engine ismcts"


def entered():
    return tomllib.loads(Path("table.toml").read_text())


def test_a_typed_table_is_the_same_as_its_file(run):
    rows = [".22.", "1 3 4a 2", "9", "2\t3H 2", ".1", ""]
    result = run(HINT, stdin=lines("", "ha", *rows, "baby boo, 5 6", 52, 2, 7, "", "", "", "table.toml"))
    assert "'9' on d6 is not a plot" in result.stderr
    assert "1. Best" in result.stdout
    assert entered() == tomllib.loads(gourdian.load(EXAMPLES / "midgame.toml").dumps())


def test_an_impossible_table_is_corrected_not_typed_again(run):
    answers = ["p", 2, 2, "1x 3 1", "1 1", "", "245", 4, 6, 5, "7", 20, "row 1", "1x 3 1y", "score", 4, 9, ""]
    result = run(f"{HINT} --json", stdin=lines(*answers, "two.toml", "no", "table.toml"))
    assert "no plot is marked Y" in " ".join(result.stderr.split())
    assert "samples the pile" in json.loads(result.stdout)["notes"][0]
    assert (entered()["scores"], entered()["hands"][1], entered()["discard"][:2]) == (
        [4, 9],
        [2, 4, 5],
        [7, "?"],
    )
    assert gourdian.load("two.toml").scores == (0, 0)


def test_enter_keeps_a_part_that_is_asked_for_again(run):
    table = ["", 2, 2, "1x 3 1y", "1 1", "", "245", 4, 6, 5, "?"]
    run(HINT, stdin=lines(*table, "", "first.toml"))
    run(HINT, stdin=lines(*table, "players", "", "seat", "", "patch", "", "", "table.toml"))
    assert entered() == tomllib.loads(Path("first.toml").read_text())


def test_a_farmageddon_table(run):
    spaces = ["melons seat 2 compost 3 bumpers 1", "corn", "manure 2", "corn seat 1, worms"]
    answers = ["farm", 2, "2 wheat, Dust Bowl", "$12", "15 3 2 1", *spaces, "thresher", 40]
    answers += ["players", "", "", "table.toml"]
    assert "say whose it is" in run(HINT, stdin=lines(*answers)).stderr
    table = entered()
    assert table["players"] == [
        {"money": 12, "hand": ["wheat", "wheat", "dust-bowl"]},
        {"money": 15, "hand": [], "unseen_crops": 3, "unseen_farmers": 2, "loose_compost": 1},
    ]
    assert table["spaces"] == {
        "a": {"crop": "melons", "owner": 2, "compost": 3, "bumpers": 1},
        "b": {"manure": 2},
        "c": {"crop": "corn", "owner": 1, "worms": True},
    }
    assert (table["gone"], table["crop_deck"]) == (["thresher", "manure", "worms", "bumper"], 40)
