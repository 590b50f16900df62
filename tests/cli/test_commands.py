"""What each command prints for people."""

import json
import shlex
from pathlib import Path

import pytest

import gourdian

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_new_writes_the_numbered_deal(run):
    text = run("new pumpkin --crows shy,greedy --deal 7").stdout
    assert gourdian.loads(text).dumps() == gourdian.new(crows=("greedy", "shy"), deal=7).dumps()


def test_moves_lists_only_moves(run):
    assert run("moves opening.toml").stdout.splitlines() == list(map(str, gourdian.new(deal=1).legal_moves()))


@pytest.mark.parametrize("command", ["show", "moves"])
def test_standard_input_takes_a_record(run, command):
    record = gourdian.new(deal=1).record().encode("utf-16")
    assert run(f"{command} -", stdin=record).stdout == run(f"{command} opening.toml").stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show opening.toml", ["1A", "1H"]),
        ("hint opening.toml --iterations 200 --top 2", ["1A", "1. Best", "\n2. ", "seeds"]),
        ("hint two.toml --iterations 50 --engine ismcts", ["chance to win", "%"]),
        ("hint ending.toml", ["d4", "8 seeds", "28.00", "Exact"]),
        ("hint over.toml", ["over", "28"]),
        ("solve ending.toml", ["28.0000", "exact"]),
        ("solve opening.toml --nodes 100", ["proven to be from", "Not solved"]),
        ("match simple random --deals 3", ["simple", "random", "Wins", "3 deals"]),
        ("train --games 2 --start nothing --threads 1 --out mine.npz", ["2 games", "mine.npz"]),
        ("rules", ["Gooligan", "FAQ"]),
    ],
)
def test_results_come_in_words_and_own_up_to_assumed_cards(run, line, words):
    result = run(line)
    assert [word for word in words if word not in result.stdout] == []
    assert "assumed" in result.output.lower()
    assert "\r" not in result.stderr  # no progress bar


def test_bench_prints_its_signature(run):
    assert "Signature" in run("bench --time 0.01").stdout


def test_a_crow_off_the_table_is_said_to_be(run):
    text = Path("ending.toml").read_text().replace("1H", "1")
    assert "off the table" in run("show -", stdin=text).stdout


def test_a_hint_shows_no_hidden_hand(run):
    one, other = (
        run("hint - --engine ismcts --iterations 20", stdin=text).stdout.partition("Estimated")[0]
        for text in (Path("two.toml").read_text(), gourdian.load("two.toml").view(0).dumps())
    )
    assert one == other


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_the_examples_work(run, path):
    is_position = "[cards." not in path.read_text()
    command = "hint --iterations 50" if is_position else "hint opening.toml --iterations 50 --rules"
    assert "1. Best" in run(f"{command} {shlex.quote(str(path))}").stdout


def test_a_ranked_turn_that_is_asked_about_is_shown_once(run):
    hint = f"hint {shlex.quote(str(EXAMPLES / 'endgame.toml'))} --top 3 --iterations 10000000"  # exact
    second = ", ".join(json.loads(run(f"{hint} --json").stdout)["turns"][1]["moves"])
    shown = run(f"{hint} --move '{second}' --move '{second}'").stdout
    assert (shown.count("Your turn is number 2."), shown.count("\n2. "), shown.count("\n3. ")) == (1, 0, 1)
