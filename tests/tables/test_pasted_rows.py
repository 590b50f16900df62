"""Rows copied from the terminal's drawing, at the prompts and in files."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import gourdian
from gourdian.games.pumpkin import TypedPatch
from gourdian.model import variant_of
from gourdian_cli.terminal import drawing
from tests.tables.games import steps

HINT = "hint --iterations 5 --engine ismcts"
OPENING = [" 1   .    1    .", " 2   1A   3    1H", " 3   .    1    ."]


def drawn_rows(state, turn=()):
    lines = re.sub(r".\[[0-9;]*m", "", "\n".join(drawing.draw(state, turn))).split("\n")[2:]
    return lines[: lines.index("")]


def numbers(state):
    return {plot["cell"]: plot["number"] for plot in state.to_dict()["plots"]}


def in_a_file(rows, more=""):
    keys = 'crows = "A H"\nhand = "3 5 6"\nscore = 0\ncompost = []\ndiscard = []\n'
    return gourdian.loads(keys + more + 'patch = """\n' + "\n".join(rows) + '\n"""')


def at_the_prompts(run, rows, *corrections):
    answers = ["pumpkin", "A H", *rows, "", "356", 0, 0, "", "", "", *corrections, "", "typed.toml"]
    said = " ".join(run(HINT, stdin="".join(f"{answer}\n" for answer in answers)).stderr.split())
    return gourdian.load("typed.toml"), said


@pytest.mark.parametrize("kind", ["aggressive-hungry", "greedy-shy", "three-players"])
def test_every_drawing_reads_back_as_its_patch(kind):
    for state, move in steps(kind)[::4]:
        header, *rows = drawn_rows(state, [move])
        text = re.sub(r"corner = .*\n", "", state.dumps())
        before, _, after = text.split('"""')
        whole = "\n".join([header, *rows])
        assert gourdian.loads(f'{before}"""\n{whole}"""{after}').dumps() == state.dumps()
        corner = f'corner = "{header.split()[0]}{rows[0].split()[0]}"\n'
        if len(header.split()) > 1:
            bare = "\n".join(rows)
            assert gourdian.loads(f'{corner}{before}"""\n{bare}"""{after}').dumps() == state.dumps()


def test_row_numbers_are_not_plots_at_the_prompts(run):
    state, said = at_the_prompts(run, OPENING)
    assert numbers(state) == {"e1": 1, "d2": 1, "e2": 3, "f2": 1, "e3": 1}
    assert "the top left cell is d1" in said


def test_a_hint_is_pasted_with_its_heading_letters_and_brackets(run):
    rows = ["Pumpkin Patch, solitaire against Aggressive and Hungry", "", "     y    z    a    b"]
    rows += ["26   .    1    .    .", " 1   1A   3    1H  [.]", " 2   .    1    .    ."]
    state, _ = at_the_prompts(run, rows, "row 26", "26   .    2    .    .")
    assert numbers(state) == {"z26": 2, "y1": 1, "z1": 3, "a1": 1, "z2": 1}


def test_a_terminal_may_give_a_whole_drawing_as_one_answer():
    state = steps("greedy-shy")[20][0]
    patch = TypedPatch(variant_of(state).crows)
    patch.add(re.sub(r".\[[0-9;]*m", "", "\n".join(drawing.draw(state))))
    assert patch.keys() == {key: tomllib.loads(state.dumps()).get(key, "d4") for key in ("corner", "patch")}


def test_typed_cells_have_the_names_that_they_have_in_a_file(run):
    rows = [". 1 .", "1a 3 1h", ". 1 ."]
    state, said = at_the_prompts(run, rows)
    assert state.dumps() == in_a_file(rows).dumps()
    assert "Row 4: . 1 . Row 5:" in said
    assert "if the discard pile is empty" in said


def test_rows_that_could_be_either_are_plots_and_that_is_said(run):
    rows = ["1 . 1 .", "2 1A 3 1H", "3 . 1 ."]
    state, said = at_the_prompts(run, rows)
    assert len(numbers(state)) == 8
    assert "first number of each row is read as a plot" in said
    with pytest.warns(gourdian.GourdianWarning, match="first number of each row is read as a plot"):
        assert numbers(in_a_file(rows)) == numbers(state)
    assert numbers(gourdian.loads(state.dumps())) == numbers(state)  # with no warning


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        (OPENING, 'corner = "d4"\n', "corner: the drawing in `patch` starts at d1"),
        (["d e f", ". 1 .", "1A 3 1H", ". 1 ."], "", "each row starts with its number"),
        (["d e f"], "", "it has no plots"),
        (["d e f", *OPENING[:2], " 3   .    9    ."], "", "line 10: patch: '9' on e3 is not a plot"),
    ],
)
def test_a_drawing_that_cannot_be_read_is_refused(rows, more, message):
    with pytest.raises(gourdian.PositionError, match=message):
        in_a_file(rows, more)


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_a_drawing_given_as_a_file_is_told_what_to_give(run, game):
    Path("game.toml").write_text(json.loads(run(f"new {game} --deal 1 --json").stdout)["position"])
    said = " ".join(run("show -", stdin=run("show game.toml").stdout, status=2).stderr.split())
    assert "run `gourdian hint` with no file" in said
