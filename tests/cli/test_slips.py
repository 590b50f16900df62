"""Slips that are easy to make on a command line: each is named, and no earlier file is lost."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
WRITERS = {
    "solve --deal 1 --nodes 100 --memory 1 --save-record": "out.toml",
    "bounds --crows aggressive,hungry --time 0.05 --jobs 1 --csv": "out.csv",
    "train --games 1 --threads 1 --out": "out.npz",
}


@pytest.mark.parametrize("line", WRITERS)
def test_an_output_replaces_its_own_kind_of_file_and_no_other(run, line, tmp_path):
    own, game = tmp_path / WRITERS[line], tmp_path / "game.toml"
    game.write_text(before := (EXAMPLES / "midgame.toml").read_text())
    assert [run([*line.split(), str(own)]).exit_code for _ in range(2)] == [0, 0]
    refused = run([*line.split(), str(game)], status=2)
    assert (refused.exit_code, "exists, and is not" in refused.stderr, game.read_text()) == (2, True, before)


@pytest.mark.parametrize("flag", ["--csv", "--plot"])
def test_a_missing_folder_is_found_before_the_long_run(run, flag):
    refused = run(f"bounds --time 0.05 --jobs 1 {flag} missing/bounds.png", status=2)
    assert (refused.exit_code, refused.stdout, "folder that exists" in refused.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "paths", "cause"),
    [
        ("new --crows greedy shy", [], "join two with a comma"),
        ("hint", [EXAMPLES / "gourds.toml"], "this is a rules file"),
        ("new farmageddon --rules", [EXAMPLES / "my-cards.toml"], "these rules are for pumpkin"),
    ],
)
def test_a_thing_in_the_wrong_place_is_named_for_what_it_is(run, line, paths, cause):
    refused = run([*line.split(), *map(str, paths)], status=2)
    assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr
