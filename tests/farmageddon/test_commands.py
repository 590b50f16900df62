"""The command line, for Farmageddon."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import gourdian
from gourdian_cli.main import cli
from tests.farmageddon.samples import position_text, texts

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE, OFFER = ((EXAMPLES / f"{name}.toml").read_text() for name in ("farmageddon", "farmageddon-offer"))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, stdin=TABLE, status=0):
    result = CliRunner().invoke(cli, line, input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_new_writes_the_numbered_deal():
    text = run("new farmageddon --players 3 --deal 7").stdout
    assert gourdian.loads(text).dumps() == gourdian.new("farmageddon", players=3, deal=7).dumps()


def test_moves_lists_only_moves():
    assert run("moves -").stdout.splitlines() == texts(gourdian.loads(TABLE).legal_moves())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new farmageddon", ["players"]),
        ("show -", ["seat 2's Jumbo Melons, compost 3 of 3, pays $13", "2 loose compost", "40 crop cards"]),
        ("hint - --engine ismcts --iterations 200", ["1. Best", "chance to win", "Subsidizer to buy"]),
        ("hint - --iterations 200", ["1. Best", "chance to win", "Subsidizer to buy"]),
        ("match simple random random --game farmageddon --deals 2", ["simple", "Wins", "2 deals"]),
        ("rules --game farmageddon", ["Uber Squash", "$15", "Farm Futures", "our ruling"]),
        ("bench --game farmageddon --time 0.01", ["Signature"]),
    ],
)
def test_results_come_in_words_and_name_the_edition(line, words):
    result = run(line)
    assert [word for word in words if word not in " ".join(result.stdout.split())] == []
    assert result.output.count("2011 print-and-play") == 1


def test_a_hint_answers_an_offer():
    text = run("hint - --engine ismcts --iterations 50", OFFER).stdout
    assert all(
        words in text for words in ("Thresher and $5", "Accept seat 2's offer", "Decline seat 2's offer")
    )


def test_a_hint_shows_no_hidden_card():
    text = run(
        "hint - --engine ismcts --iterations 1 --top 1", position_text("", "squash", offers_made=3)
    ).stdout
    assert "1 unseen crop card" in text and "Squash" not in text


def test_a_hint_as_json():
    report = json.loads(run("hint - --engine ismcts --iterations 50 --json").stdout)
    assert (report["value_kind"], report["engine"], report["iterations"]) == ("win_chance", "ismcts", 50)
    assert report["turns"][0]["moves"][0] in texts(gourdian.loads(TABLE).legal_moves())


def test_a_rules_file_changes_the_game_and_output_says_so():
    Path("house.toml").write_text("starting_money = 25")
    result = run("new farmageddon --players 2 --rules house.toml")
    assert gourdian.loads(result.stdout).scores == (25, 25)
    assert "changed by a rules file" in result.output


def test_trained_weights_can_play():
    trained = run("train --game farmageddon --players 2 --games 2 --start nothing --threads 1 --out mine.npz")
    assert "2 games" in trained.stdout
    report = json.loads(
        run("match instant:weights=mine.npz random --game farmageddon --deals 1 --json").stdout
    )
    assert sum(agent["win_rate"] for agent in report["agents"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new farmageddon --players 5", "2 to 4"),
        ("new farmageddon --crows shy,greedy", "no crows"),
        ("match simple --game farmageddon", "agent"),
        ("solve -", "solitaire"),
    ],
)
def test_bad_input_exits_with_its_cause(line, cause):
    assert cause in run(line, status=2).stderr
