"""`gourdian rules edit`, and which commands use what it saves."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.table.test_entry import lines

GOBLIN = ["no", "count", "lines", "white", "", 2, "", "", "yes"]
EDITS = ["13 8 8 5 4 3 2 1", *GOBLIN, "no", "other", "no", "yes"]


def rules_hash(run, line):
    return json.loads(run(f"{line} --json").stdout)["rules"]["hash"]


def test_cards_are_corrected_with_an_example_of_each(run, config_folder):
    shown = " ".join(run("rules edit", stdin=lines(*EDITS)).stdout.split())
    assert "on e5, for 8 seeds" in shown  # four plots are next to it
    assert "on e5, for 6 seeds" in shown  # three white plots are in line with it
    assert "cannot express" in shown
    assert "not the published game's: the 7" in shown
    cards = tomllib.loads((config_folder / "pumpkin-rules.toml").read_text())["cards"]
    assert (cards["1"], cards["6"]["where"], cards["7"]) == ({"copies": 13}, "lines", {"copies": 2})


def test_only_the_commands_for_the_table_use_the_saved_rules(run, config_folder):
    shipped = rules_hash(run, "rules")
    run("play --deal 1", stdin="")
    run("rules edit", stdin=lines(*EDITS))
    saved, hint = (
        rules_hash(run, f"rules --rules {config_folder / 'pumpkin-rules.toml'}"),
        "hint --iterations 9",
    )
    assert saved != shipped
    assert {rules_hash(run, line) for line in ("new", f"{hint} opening.toml")} == {saved}
    others = ["rules", "show opening.toml", "new --rules default", f"{hint} pumpkin-1.toml"]
    assert {rules_hash(run, line) for line in others} == {shipped}
    run("play", stdin="")
    assert rules_hash(run, "show pumpkin-2.toml") == saved


def test_gourds_and_training(run, cache_folder):
    gourds = ["yes", "4 3", "3 3", "yes", "no", "fixed", 4, "1 2", "", "yes"]
    shown = run("rules edit --out mine.toml", stdin=lines("", "", "", *gourds, "", "yes", "g s", 1)).stdout
    assert "only 6 cards" in " ".join(shown.split())
    assert tomllib.loads(Path("mine.toml").read_text())["cards"]["ghost"]["recycles"] == [1, 2]
    assert len(list(cache_folder.glob("pumpkin-greedy-shy-*.npz"))) == 1


def test_farmageddon_numbers(run, config_folder):
    shown = run("rules edit farmageddon", stdin=lines("20 1 5 1", *[""] * 3, 2, *[""] * 7, "yes", "")).stdout
    assert "it pays $8" in shown
    assert "cannot express" in shown
    listed = run(f"rules farmageddon --json --rules {config_folder / 'farmageddon-rules.toml'}").stdout
    assert (json.loads(listed)["crops"]["wheat"]["pays"], json.loads(listed)["farmers"]["thresher"]) == (5, 2)


@pytest.mark.parametrize(("answers", "status"), [(EDITS[:3], 1), ([*EDITS[:-1], ""], 0)])
def test_a_file_is_kept_unless_its_owner_agrees(run, answers, status):
    before = Path("two.toml").read_text()
    run("rules edit --out two.toml", stdin=lines(*answers), status=status)
    assert Path("two.toml").read_text() == before
