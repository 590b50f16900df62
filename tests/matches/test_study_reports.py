"""What the command `study` prints and saves."""

import csv
import json
import re
from pathlib import Path

import pytest

QUICK = "study --agent simple --deals 3"


def test_the_json_has_the_promised_keys(run):
    fields = json.loads(run(f"{QUICK} --players 2 --vary cards.7.base=7,9 --json").stdout)
    assert sum(seat["win_rate"] for seat in fields["seats"]) == pytest.approx(1)
    assert (fields["deals"], len(fields["cards"]), len(fields["scores"]["quantiles"])) == (3, 8, 5)
    assert [variant["value"] for variant in fields["variants"]] == [7, 9]
    assert fields["variants"][1]["difference"]["mean_score"] > 0


@pytest.mark.parametrize("options", ["--crows all --deals 1", "--game farmageddon --vary bumper_bonus=3,4"])
def test_the_tables_fit_a_terminal_and_claim_no_certainty(run, options):
    text = run(f"{QUICK} {options}").stdout
    assert not re.search(r"± 0\.0+\b", text) and "2 less 1" in text
    assert max(map(len, text.splitlines())) <= 80


def test_every_output_says_what_the_figures_rest_on(run, config_folder):
    config_folder.mkdir(parents=True)
    (config_folder / "pumpkin-rules.toml").write_text("[cards.7]\nbase = 9\n")
    result = run(f"{QUICK} --deals 1 --vary cards.crook.copies=0,2 --csv study.csv")
    assert "--rules saved" in result.stderr and "spent_gourds" in result.stderr
    for text in (result.stdout, Path("study.csv").read_text(encoding="utf-8")):
        assert "Assumed, not the published game's: card counts, the 6, the 7, the crook" in text


def test_the_names_of_cards_and_agents_stay_text(run):
    names = {6: '=HYPERLINK("a,b")', 7: "$\\nonsense$ <b>", 8: "Kürbis"}
    cards = "".join(f"cards.{card}.name = '{name}'\n" for card, name in names.items())
    Path("rules.toml").write_text(cards, encoding="utf-8")
    line = f"{QUICK} --rules rules.toml --csv study.csv --plot study.svg --json --agent"
    fields = json.loads(run([*line.split(), "simple:name=$\\x{$\x1b\udcff"]).stdout)
    with Path("study.csv").open(encoding="utf-8", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if (row["table"], row["figure"]) == ("cards", "score")]
    assert [row["name"] for row in rows[5:]] == [f"'{names[6]}", f"'{names[7]}", names[8]]
    assert [float(row["value"]) for row in rows] == [card["score"] for card in fields["cards"]]
    assert rows[0]["agent"] == r"'$\x{$\x1b\udcff"
    assert "nonsense" in Path("study.svg").read_text(encoding="utf-8")


def test_only_an_earlier_study_is_replaced(run, games_played):
    for name in ("mine.csv", "mine.png"):
        Path(name).write_text("mine")
    for flags in ("--csv mine.csv", "--plot mine.png", "--csv new.png --plot new.png", "--csv no/folder"):
        run(f"{QUICK} {flags}", status=2)
    assert (games_played, Path("mine.csv").read_text()) == ([], "mine")
    for deals in (1, 2):
        run(f"{QUICK} --deals {deals} --csv study.csv")
        assert f',{deals},"simple"' in Path("study.csv").read_text(encoding="utf-8")
