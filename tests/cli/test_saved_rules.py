"""One file means one thing to every command, and none ignores an owner's saved rules in silence."""

import json
from pathlib import Path

import pytest

import gourdian
from gourdian.model import variant_of

EXAMPLES = Path(__file__).parents[2] / "examples"
READERS = ["show {}", "moves {}", "hint {} --iterations 9", "solve {} --nodes 10", "review {} --iterations 9"]


@pytest.fixture
def saved(config_folder):
    config_folder.mkdir(parents=True)
    (config_folder / "pumpkin-rules.toml").write_text("[cards.7]\nbase = 9\n")
    (config_folder / "farmageddon-rules.toml").write_text("starting_money = 3\n")


def hash_used(result):
    return json.loads(result.stdout)["rules"]["hash"]


@pytest.mark.parametrize(
    ("opening", "rules"), [("", "saved"), ('rules = "default"\n', "default"), ("format = 1\n", "default")]
)
def test_a_file_has_the_same_rules_everywhere(run, saved, opening, rules):
    typed = [
        line for line in Path("ending.toml").read_text().splitlines(True) if not line.startswith("format")
    ]
    Path("mine.toml").write_text(opening + "".join(typed) + 'moves = "play 8 d4"\n')
    results = [run(f"{line.format('mine.toml')} --json") for line in READERS]
    expected = hash_used(run(f"rules --json --rules {rules}"))
    assert {*map(hash_used, results), variant_of(gourdian.load("mine.toml")).rules.hash} == {expected}
    assert all("your saved rules" in result.stderr for result in results)


def test_a_position_that_was_written_for_the_shipped_rules_keeps_them(run, saved):
    shipped = hash_used(run("new --json --rules default"))
    assert (
        hash_used(run("hint opening.toml --iterations 9 --json")) == shipped != hash_used(run("new --json"))
    )


def test_the_examples_name_their_rules(saved):
    positions = [path for path in EXAMPLES.glob("*.toml") if "A rules file" not in path.read_text("utf-8")]
    assert len(positions) >= 6
    assert not any(variant_of(gourdian.load(path)).rules.overlay() for path in positions)


@pytest.mark.parametrize("line", ["solve --deal 1 --time 0.05", "bench --time 0.001"])
def test_figures_with_no_position_keep_to_the_shipped_rules_and_say_so(run, saved, line):
    ignoring, using = run(f"{line} --json"), run(f"{line} --json --rules saved")
    assert "--rules saved" in ignoring.stderr
    assert "not your saved rules" not in using.stderr
    assert hash_used(using) == hash_used(run("rules --json")) != hash_used(ignoring)


def test_nothing_is_said_when_none_are_saved(run):
    assert run("show opening.toml").stderr == ""
    assert "no rules are saved" in run("show opening.toml --rules saved", status=2).stderr


def test_train_fits_them_and_hints_find_the_result(run, saved):
    hint = "hint opening.toml --iterations 10 --rules saved"
    assert "trained for other rules" in run(hint).stderr
    assert hash_used(run("train --games 2 --threads 1 --json")) == hash_used(run("new --json"))
    assert "trained for" not in run(hint).stderr
