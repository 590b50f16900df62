"""`gourdian rules edit`."""

import json
import re
import tomllib
from pathlib import Path

import click
import pytest

from gourdian_cli.terminal.asking.pumpkin_rules import PumpkinInterview
from tests.table.answers import EDITS, GOBLIN, lines


def saved(folder, game="pumpkin"):
    return tomllib.loads((folder / f"{game}-rules.toml").read_text("utf-8"))


def test_cards_are_corrected_with_an_example_of_each(run, config_folder):
    shown = " ".join(run("rules edit", stdin=lines(*EDITS)).stdout.split())
    assert "Each real card prints how many" in shown
    assert "That is: 2 seeds for each white plot in its row and column." in shown
    assert re.search(r"\[5\].* Played on the 5 on e5, it scores 6 seeds\. It counts \w+, \w+, \w+\.", shown)
    assert "cannot express a face that does anything else" in shown
    assert "not the published game's: the 7" in shown
    cards = saved(config_folder)["cards"]
    assert (cards["1"], cards["6"]["where"], cards["7"]) == ({"copies": 13}, "lines", {"copies": 2})


def test_a_card_is_entered_by_its_wording_and_free_text_is_refused(run, config_folder):
    six = ["Score an adjacent pumpkin", "fixed", 5, "no", "empty", "", 2, "", "yes", "Wart"]
    seven = ["fixed", 3, "no", "skip"]
    answers = ["", *six, *seven, "no", "Blaze", "same", "yes", "", "", "highest", "yes"]
    assert "is not one of the wordings" in run("rules edit", stdin=lines(*answers)).stdout
    face = {"ability": "count", "base": 0, "each": 2, "where": "adjacent", "which": "empty"}
    assert saved(config_folder)["cards"] == {"6": {"name": "Wart", **face}}
    assert saved(config_folder)["hungry_crow"] == "highest"


def test_saved_rules_with_a_fault_can_be_put_right_and_lose_nothing(run, config_folder):
    config_folder.mkdir(parents=True)
    text = "[cards.6]\neach = 2\nwhere = 'nowhere'\n[cards.7]\nbase = 9\n"
    (config_folder / "pumpkin-rules.toml").write_text(text)
    assert "has a fault (the 6: " in run("rules edit", stdin=lines("", "", "", "no", "", "", "yes")).stdout
    assert saved(config_folder)["cards"] == {"7": {"ability": "count", "base": 9, "each": 0}}
    assert (config_folder / "pumpkin-rules.earlier-1.toml").read_text() == text


def test_a_face_is_not_lost_by_stopping_early(run, monkeypatch, config_folder):
    monkeypatch.setattr(PumpkinInterview, "ask_rulings", lambda _: click.get_current_context().abort())
    assert "stopped early" in run("rules edit", stdin=lines(*EDITS[:-2], "yes")).stdout
    assert saved(config_folder)["cards"]["6"]["where"] == "lines"


def test_gourds(run):
    gourds = ["yes", "4 3", "3 3", "same", "yes", "", "fixed", 4, "1 2", "yes", ""]
    answers = lines("", "", "", *gourds, "", "", "return", 12, "")
    shown = " ".join(run("rules edit --out mine.toml", stdin=answers).stdout.split())
    assert "only 6 cards" in shown
    assert "ends after 12 turns (turn_limit). That is our own ruling" in shown
    assert tomllib.loads(Path("mine.toml").read_text())["cards"]["ghost"]["recycles"] == [1, 2]


def test_farmageddon_numbers(run, config_folder):
    answers = lines("20 1 5 1", *[""] * 3, 2, *[""] * 7, "yes", "no", "", "", "")
    shown = run("rules edit farmageddon", stdin=answers).stdout
    assert "it pays $8" in shown
    assert "cannot express" in shown
    listed = json.loads(run("rules farmageddon --json --rules saved").stdout)
    assert (listed["crops"]["wheat"]["pays"], listed["farmers"]["thresher"]) == (5, 2)
    assert listed["reshuffle_farmers"] is saved(config_folder, "farmageddon")["reshuffle_farmers"] is False


@pytest.mark.parametrize(("answers", "status"), [(EDITS[:3], 1), ([*EDITS[:-1], "", "", "other.toml"], 0)])
def test_a_rules_file_is_kept_unless_its_owner_agrees_and_so_are_the_answers(run, answers, status):
    Path("mine.toml").write_text("turn_limit = 5\n")
    run("rules edit --out mine.toml --rules default", stdin=lines(*answers), status=status)
    assert Path("mine.toml").read_text() == "turn_limit = 5\n"
    assert Path("other.toml").exists() == (status == 0)


@pytest.mark.parametrize("name", ["saved"])
def test_a_file_whose_name_means_something_else_is_given_by_its_path(run, name):
    assert (
        f"Use --rules {Path(name).absolute()}" in run(f"rules edit --out {name}", stdin=lines(*EDITS)).stdout
    )


def test_stand_ins_are_explained_only_while_there_are_some(run):
    run("rules edit", stdin=lines(EDITS[0], *GOBLIN, *GOBLIN, "no", "", "", "yes"))
    assert ["[assumed]" in run(line).stdout for line in ("rules --rules default", "rules")] == [True, False]


def test_a_file_of_another_kind_is_refused_before_any_question(run):
    before = Path("two.toml").read_text()
    result = run("rules edit --out two.toml", stdin=lines(*EDITS), status=2)
    assert "is not a rules file" in result.stderr
    assert (result.stdout, Path("two.toml").read_text()) == ("", before)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_name_comes_through_a_pipe_and_a_second_edit_unchanged(run, config_folder, encoding):
    answers = lines(EDITS[0], *GOBLIN[:-1], "Kürbis™", *EDITS[-5:])
    for typed in (answers.encode(encoding), lines(*EDITS)):
        run("rules edit", stdin=typed)
        assert saved(config_folder)["cards"]["6"]["name"] == "Kürbis™"


def test_answers_that_cannot_be_read_are_refused_with_the_cause(run, config_folder):
    assert "encoding is not known" in run("rules edit", stdin=lines(*EDITS).encode("utf-16"), status=1).stdout
    assert not list(config_folder.iterdir())
