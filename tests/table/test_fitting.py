"""Nobody has to know about training: a person is offered the fit, and a script is told the command."""

import re
import shlex
from pathlib import Path

import pytest

import gourdian
from gourdian.model import standard_fit
from gourdian_cli.terminal import fitting
from tests.table.answers import EDITS, lines
from tests.table.terminal import terminal

RULES = "[cards.7]\nbase = 9\n"
COMMANDS = [
    "hint opening.toml --iterations 9",
    "review over.toml --iterations 9 --samples 2",
    "play --players 2 --level medium --deal 1",
]


@pytest.fixture(autouse=True)
def rules_file():
    Path("mine.toml").write_text(RULES)


@pytest.fixture
def attended(monkeypatch):
    """A person is there, and a fit is brief."""
    monkeypatch.setattr(fitting, "_is_attended", lambda: True)
    monkeypatch.setattr(standard_fit, "FITTING_SECONDS", 0.01)


def advised(notes):
    """The arguments of the command that a note gives."""
    return shlex.split(re.search("`gourdian (train .*)`", notes)[1])


@pytest.mark.parametrize("line", COMMANDS)
def test_a_person_is_offered_the_fit_until_it_is_made(run, attended, line):
    declined, accepted, later = (run(f"{line} --rules mine.toml", stdin=key) for key in ("n\n", "\n", "\n"))
    assert ["Fit it now" in one.output for one in (declined, accepted, later)] == [True, True, False]
    assert ["are rough" in " ".join(one.output.split()) for one in (declined, accepted)] == [True, False]


@pytest.mark.parametrize("option", ["--rules default", "--json", "--engine ismcts"])
def test_nothing_is_offered_where_it_has_no_place(run, attended, option):
    assert "Fit it now" not in run(f"{COMMANDS[0]} --rules mine.toml {option}", stdin="\n").output


@pytest.mark.parametrize("line", [*COMMANDS[:2], "match instant --crows greedy,shy --deals 1"])
def test_a_script_is_told_the_command_and_nothing_is_trained(run, cache_folder, line):
    notes = run(f"{line} --rules mine.toml", stdin="yes\n").stderr
    assert re.search(r"`gourdian train --(crows \w+,\w+) --time 30 --rules mine.toml`", notes)
    assert not cache_folder.exists()


def test_the_command_names_a_position_that_carries_the_rules_or_else_the_saved_ones(run, config_folder):
    Path("my game.toml").write_text(gourdian.new(players=2, deal=1, rules="mine.toml").dumps())

    def notes():
        return " ".join(gourdian.hint(gourdian.load("my game.toml"), iterations=9).notes)

    command = advised(notes())
    assert command == ["train", "--players", "2", "--time", "30", "--rules", "my game.toml"]
    config_folder.mkdir(parents=True)
    Path("mine.toml").rename(config_folder / "pumpkin-rules.toml")
    assert advised(notes())[-1] == "saved"
    run([*command, "--time", "0.01", "--threads", "1"])
    assert "rough" not in notes()


def test_rules_in_no_file_are_said_to_need_one():
    state = gourdian.new("farmageddon", deal=1, rules={"starting_money": 3})
    [note] = (note for note in gourdian.hint(state, iterations=9).notes if "gourdian train" in note)
    assert "--game farmageddon --players 4 --time 30 --rules FILE`" in note and "put them in FILE" in note


def test_saving_cards_trains_nothing_since_the_crows_are_not_yet_known(run, attended, cache_folder):
    assert "will offer to fit" in run("rules edit", stdin=lines(*EDITS)).stdout
    assert not cache_folder.exists()


def test_a_fit_that_cannot_be_saved_does_not_cost_the_hint(run, attended, cache_folder):
    cache_folder.write_text("not a folder")
    shown = run(f"{COMMANDS[0]} --rules mine.toml", stdin="\n").stdout
    assert "cannot" in shown and "1. Best" in shown


def test_ctrl_c_skips_the_fit_and_the_hint_follows(cache_folder):
    with terminal(f"{COMMANDS[0]} --rules mine.toml") as person:
        assert person.prompt.startswith("Fit it now, in 30 seconds?")
        person.child.send("\r")
        person.child.expect_exact("%|")
        shown = person.type("\x03")
    assert "Skipped." in shown and "1. Best" in shown
    assert list(cache_folder.iterdir()) == []


def test_a_game_at_a_real_terminal_goes_on_while_the_engine_learns(run):
    run("train --rules mine.toml --games 1 --threads 1")
    with terminal("play --rules mine.toml --deal 1 --iterations 9") as person:
        assert person.prompt.startswith("Let it learn during this game?")
        person.enter("yes")
        assert "Best" in person.enter("hint")
        assert "Saved." in person.type("\x03") + ("" if person.has_ended else person.enter("quit"))


def test_a_record_that_cannot_be_saved_is_refused_before_the_fit(run, attended):
    refusal = run("play --rules mine.toml --save-record missing/game.toml", stdin="\n", status=2)
    assert "cannot write it" in refusal.stderr and "Fit it now" not in refusal.output
