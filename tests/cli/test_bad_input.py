from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show missing.toml", ["missing.toml", "cannot read"]),
        ("show .", ["cannot read"]),
        ("show -", ["standard input", "empty"]),
        ("hint typo.toml --json", ["typo.toml", "line 1", "did you mean"]),
        ("moves typo.toml", ["typo.toml", "line 1"]),
        ("solve typo.toml", ["typo.toml", "line 1"]),
        ("solve two.toml", ["two.toml", "solitaire"]),
        ("rules --rules typo.toml", ["typo.toml", "line 1", "unknown key"]),
        ("hint opening.toml --time -1", ["time"]),
        ("hint opening.toml --weights typo.toml", ["typo.toml", "not a weights file"]),
        ("new chess", ["chess"]),
        ("new --crows greedy", ["crows"]),
        ("new --crows greedy,shy --players 2", ["players"]),
        ("new --players 4", ["players"]),
        ("match simple", ["--crows"]),
        ("match simple random --resume", ["--out"]),
        ("match simple random --out missing/games.jsonl", ["missing/games.jsonl"]),
        ("train --games 0", ["games"]),
        ("bench --time 0", ["time"]),
    ],
)
def test_bad_input_exits_2_with_one_message(run, line, words):
    Path("typo.toml").write_text('crow = ["greedy", "shy"]\n')
    result = run(line, stdin="", status=2)
    [message] = result.stderr.splitlines()
    assert result.stdout == ""
    assert [word for word in words if word not in message] == []


def test_the_engine_refuses_bad_files_before_any_request(run):
    assert "not a weights file" in run("engine --weights opening.toml", stdin="", status=2).stderr
    assert "cannot read it" in run("engine --rules nowhere.toml", stdin="", status=2).stderr
    Path("farm.toml").write_text("starting_money = 3")
    assert run("engine --rules farm.toml", stdin="").output == ""
