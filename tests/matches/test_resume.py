import pytest

import gourdian
from tests.processes import lines_in, running, wait_until

AGENTS, CROWS = ["simple", "ismcts:iterations=20,memory=1"], "aggressive,hungry"


def play(path, deals=3, **options):
    result = gourdian.match(AGENTS, crows=CROWS, deals=deals, out=path, **options)
    return [list(agent.scores) for agent in result.agents], sorted(path.read_text().splitlines())


@pytest.mark.parametrize("bytes_of_last_line", [0, 4, 200, -1])
def test_resuming_after_a_torn_line(tmp_path, bytes_of_last_line):
    path = tmp_path / "games.jsonl"
    whole, lines = play(path), path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:3]) + lines[3][:bytes_of_last_line])
    assert play(path, resume=True) == whole


def test_resuming_after_a_kill(tmp_path):
    path = tmp_path / "killed.jsonl"
    with running("match", *AGENTS, "--crows", CROWS, "--deals", 100_000, "--out", path) as child:
        wait_until(lambda: lines_in(path) >= 3, child)
        child.kill()
    deals = lines_in(path) // 2 + 2
    assert play(path, deals, resume=True) == play(tmp_path / "whole.jsonl", deals)


@pytest.mark.parametrize(("options", "cause"), [({}, "not empty"), ({"resume": True, "seed": 1}, "seed")])
def test_another_matchs_file_is_left_alone(tmp_path, options, cause):
    path = tmp_path / "games.jsonl"
    _, lines = play(path, deals=1)
    with pytest.raises(ValueError, match=cause):
        play(path, **options)
    assert sorted(path.read_text().splitlines()) == lines


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("buy pumpkins")
    with pytest.raises(ValueError, match="line 1"):
        play(path, resume=True)
    assert path.read_text() == "buy pumpkins"
