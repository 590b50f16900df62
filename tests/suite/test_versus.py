"""The comparison with another commit, for which this checkout stands in."""

import sys

from click.testing import CliRunner

from benchmarks.versus import speed
from benchmarks.versus.__main__ import main


def test_a_commit_is_no_different_from_itself(monkeypatch):
    monkeypatch.setattr(speed, "_ITERATIONS", 5)
    line = "signatures iterations instant-matches --game farmageddon --deals 1"
    printed = CliRunner().invoke(main, [sys.executable, *line.split()], catch_exceptions=False).stdout
    rows = [line.strip("| ").split(" | ") for line in printed.splitlines() if line.startswith("| farm")]
    signatures, searches, matches = rows[:3], rows[3:7], rows[7:]
    assert len({row[1] for row in signatures}) == 3 and {row[3] for row in signatures} == {"same"}
    assert all(turns == same != "0" for _, _, _, turns, same, *_ in searches)
    assert [row[5] for row in matches] == ["50.0%", "33.3%", "25.0%"]


def test_a_commit_that_does_not_exist_is_one_message():
    result = CliRunner().invoke(main, ["no-such-commit"])
    assert (result.exit_code, "there is no commit 'no-such-commit'" in result.stderr) == (1, True)
