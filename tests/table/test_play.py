"""`gourdian play` through a pipe, and the files that it writes."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import gourdian
from gourdian_cli.terminal.drawing import hints
from tests.pumpkin.samples import position_text
from tests.table.answers import TURN
from tests.table.games import moves_in

SAMPLES = Path(__file__).with_name("samples")


def test_an_illegal_move_gets_its_reason_and_the_rest_of_its_line_is_not_made(run):
    shown = run("play --deal 3", stdin="compost e3, scarecrow d5\nundp\n").stdout
    assert "Aggressive is on d5" in shown
    assert "did you mean 'undo'?" in shown
    assert moves_in("pumpkin-1.toml") == ["draw 5", "draw 3", "draw 3"]


def test_the_later_lines_of_a_long_turn_are_indented():
    state = gourdian.new(deal=3)
    hint = gourdian.hint(state, iterations=1, top=2)
    long = replace(hint.turns[1], moves=hint.turns[1].moves * 5)
    shown = "\n".join(hints.brief(state, replace(hint, turns=(hint.turns[0], long))))
    _, *later = shown.partition("\n2. ")[2].splitlines()
    assert later and all(line.startswith("   ") for line in later)


def test_enter_takes_the_hint(run):
    run("play ending.toml --iterations 5000", stdin="hint\n\n")
    assert gourdian.load("pumpkin-1.toml").scores == (28,)


@pytest.mark.parametrize(
    ("line", "taken", "last"), [("undo", TURN.strip(), "draw 3"), ("undo move", "keep", "crow H e5")]
)
def test_undo_after_a_resume_takes_back_a_turn_or_a_move(run, line, taken, last):
    run("play --deal 3", stdin=TURN)
    shown = run("play pumpkin-1.toml", stdin=f"{line}\n").stdout
    assert re.search(rf"Taken back: your moves?\.\n   1  {taken}", shown)
    assert moves_in("pumpkin-1.toml")[-1] == last


def test_a_teaching_game_stops_at_a_large_mistake_and_only_there(run):
    Path("last.toml").write_text(position_text("7 3 1A 1H 1", hand=[4, 4, 8], compost=[], discard=[]))
    shown = run("play last.toml --teach --deal 1", stdin="play 8 d4\nyes\nplay 8 d4\nno\n").stdout
    assert shown.count("There is a better one.") == 2
    assert shown.count("Better was:") == 1
    assert moves_in("pumpkin-1.toml") == ["play 8 d4"]
    assert "better one" not in run("play --deal 3 --teach", stdin="compost e3\n").stdout


def test_a_price_is_shown_before_it_is_paid(run):
    shown = run("play --deal 3", stdin="compost e3\n").stdout
    assert re.search(r"\nCosts 1  scarecrow [/\w]*e4", shown)


def test_only_its_own_records_are_written_over(run):
    run("play --deal 3", stdin="")
    annotated = "# My notes\n" + Path("pumpkin-1.toml").read_text()
    Path("pumpkin-1.toml").write_text(annotated)
    run("play pumpkin-1.toml", stdin=TURN)
    assert Path("pumpkin-1.toml").read_text() == annotated
    assert moves_in("pumpkin-2.toml")[-1] == "keep"


def test_an_engines_hidden_cards_are_not_shown(run):
    shown = run("play farmageddon --players 2 --seat 2 --level easy --deal 1", stdin="").stdout
    told = " ".join(shown.partition("Choices")[0].split())
    assert "Seat 1 planted" in told
    assert set(re.findall(r"put (.*?) face down", told)) == {"a card"}
    assert "They drew" not in told


def test_drawn_cards_come_in_any_order_and_by_any_name(run):
    cards = "Dust Bowl, 2 corn wheat, thresher, melon squash\n"
    run("play farmageddon --table --players 2", stdin=cards)
    assert sorted(moves_in("farmageddon-1.toml")[:7]) == [
        f"draw {card}" for card in ("corn", "corn", "dust-bowl", "melons", "squash", "thresher", "wheat")
    ]


def test_a_passed_hand_is_asked_for(run):
    Path("late.toml").write_text(position_text("3 1X 1Y 1 1", players=2, hands=[["?"] * 3, [1, 2, 3]]))
    run("play late.toml --table --seat 2", stdin="pass\n7 7 6\n")
    assert moves_in("pumpkin-1.toml") == ["pass showing 6 7 7"]


def test_unknown_cards_are_dealt_before_a_game_against_the_engine(run):
    Path("view.toml").write_text(gourdian.load("two.toml").view(0).dumps())
    run("play view.toml --level random", stdin="")
    assert "?" not in Path("pumpkin-1.toml").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play farmagedon", "did you mean 'farmageddon'"),
        ("play missing.toml", "cannot read"),
        ("play --save-record two.toml", "exists"),
        ("play --save-record missing/game.toml", "cannot write"),
        ("play --table --deal 3", "--deal"),
        ("play two.toml --players 3", "--players"),
        ("play --players 2 --seat 3", "seat"),
        ("play --humans 2", "humans"),
        ("play --level hard", "no seat is left"),
        ("play --time 0", "time"),
        ("review opening.toml", "no turns"),
        ("review over.toml --html two.toml", "not a review"),
        ("review over.toml --html missing/page.html", "cannot write"),
        ("review over.toml --seat 2", "seat"),
        ("rules edti", "did you mean 'edit'"),
        ("rules --out mine.toml", "--out"),
        ("hint --time 0", "time"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(run, line, words):
    before = {path: path.read_bytes() for path in Path().glob("*.toml")}
    [message] = run(line, stdin="", status=2).stderr.splitlines()
    assert words in message
    assert {path: path.read_bytes() for path in Path().glob("*.toml")} == before


@pytest.mark.parametrize(("name", "scores"), [("dealt-1.toml", (4, 3)), ("followed-1.toml", (16, 25, 9))])
def test_records_of_format_1_still_load_and_resume(run, name, scores):
    text = (SAMPLES / name).read_text()
    Path(name).write_text(text)
    assert gourdian.load(name).scores == scores
    assert f"gourdian play {name}" in run(f"play {name} --iterations 10", stdin="").stdout
    assert Path(name).read_text() == text
