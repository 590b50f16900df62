"""`gourdian rules edit`, and which commands use what it saves."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.table.answers import EDITS, GOBLIN, lines


def rules_hash(run, line):
    return json.loads(run(f"{line} --json").stdout)["rules"]["hash"]


def saved(folder, game="pumpkin"):
    return tomllib.loads((folder / f"{game}-rules.toml").read_text())


def test_cards_are_corrected_with_an_example_of_each(run, config_folder):
    shown = " ".join(run("rules edit", stdin=lines(*EDITS)).stdout.split())
    assert "Each real card prints how many" in shown
    assert "That is: 2 seeds for each white plot in its row and column." in shown
    assert re.search(r"\[5\].* Played on the 5 on e5, it scores 6 seeds\. It counts \w+, \w+, \w+\.", shown)
    assert "cannot express a face that does anything else" in shown
    assert "not the published game's: the 7" in shown
    cards = saved(config_folder)["cards"]
    assert (cards["1"], cards["6"]["where"], cards["7"]) == ({"copies": 13}, "lines", {"copies": 2})


def test_only_the_commands_for_the_table_use_the_saved_rules(run, config_folder):
    shipped = rules_hash(run, "rules")
    run("play --deal 1", stdin="")
    run("rules edit", stdin=lines(*EDITS))
    own, hint = (
        rules_hash(run, f"rules --rules {config_folder / 'pumpkin-rules.toml'}"),
        "hint --iterations 9",
    )
    assert own != shipped
    assert {rules_hash(run, line) for line in ("new", f"{hint} opening.toml")} == {own}
    others = ["rules", "show opening.toml", "new --rules default", f"{hint} pumpkin-1.toml"]
    assert {rules_hash(run, line) for line in others} == {shipped}
    run("play", stdin="")
    assert rules_hash(run, "show pumpkin-2.toml") == own


def test_a_card_is_typed_in_its_own_words_and_a_wrong_guess_is_dropped(run, config_folder):
    six = [
        "draw a card",
        "5 seeds per crow",
        "no",
        "Two seeds for each empty space beside it.",
        "yes",
        "Wart",
    ]
    seven = ["3 seeds", "no", "skip"]
    answers = ["", *six, *seven, "no", "Blaze", "same", "yes", "", "", "highest", "yes"]
    assert "'draw' is not a word" in run("rules edit", stdin=lines(*answers)).stdout
    face = {"ability": "count", "base": 0, "each": 2, "where": "adjacent", "which": "empty"}
    assert saved(config_folder)["cards"] == {"6": {"name": "Wart", **face}}
    assert saved(config_folder)["hungry_crow"] == "highest"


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


@pytest.mark.parametrize(("answers", "status"), [(EDITS[:3], 1), ([*EDITS[:-1], ""], 0)])
def test_a_rules_file_is_kept_unless_its_owner_agrees(run, answers, status):
    Path("mine.toml").write_text("turn_limit = 5\n")
    run("rules edit --out mine.toml", stdin=lines(*answers), status=status)
    assert Path("mine.toml").read_text() == "turn_limit = 5\n"


@pytest.mark.parametrize("name", ["saved", "-"])
def test_a_file_whose_name_means_something_else_is_given_by_its_path(run, name):
    assert (
        f"Use --rules {Path(name).absolute()}" in run(f"rules edit --out {name}", stdin=lines(*EDITS)).stdout
    )


def test_stand_ins_are_explained_only_while_there_are_some(run):
    run("rules edit", stdin=lines(EDITS[0], *GOBLIN, *GOBLIN, "no", "", "", "yes"))
    assert ["[assumed]" in run(line).stdout for line in ("rules", "rules --rules saved")] == [True, False]


def test_a_file_of_another_kind_is_refused_before_any_question(run):
    before = Path("two.toml").read_text()
    result = run("rules edit --out two.toml", stdin=lines(*EDITS), status=2)
    assert "is not a rules file" in result.stderr
    assert (result.stdout, Path("two.toml").read_text()) == ("", before)
