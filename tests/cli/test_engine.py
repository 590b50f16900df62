"""`gourdian engine`, and the hint that it shares with `gourdian hint`."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

from gourdian.engine.requests import MAX_LINE_BYTES
from tests.processes import PATIENCE, running


def line(file="opening.toml", **keys):
    return json.dumps({"position": Path(file).read_text(), **keys}).encode() + b"\n"


def answers(run, *lines):
    return [json.loads(text) for text in run("engine", stdin=b"".join(lines)).stdout.splitlines()]


def test_an_answer_is_the_object_of_hint_whatever_came_before(run):
    expected = json.loads(
        run('hint opening.toml --iterations 300 --seed 4 --move "compost e3" --json').stdout
    )
    assert expected["asked"][0]["moves"][0] == "compost e3"
    assert expected["asked"][0].keys() == expected["turns"][0].keys()
    request = {"iterations": 300, "seed": 4, "moves": ["compost e3"]}
    _, *both = answers(run, line(id=1, time=0.01), line(id="a", **request), line(id=[2], **request))
    for answer, name in zip(both, ["a", [2]], strict=True):
        assert answer == expected | {
            "id": name,
            "final": True,
            "cancelled": False,
            "seconds": answer["seconds"],
        }


def test_the_terminal_shows_the_turn_asked_about_and_why(run):
    shown = run('hint two.toml --iterations 300 --move "play 2 e4"').stdout
    assert "- This scores 1 seed with the 2 on e4, where the best" in shown.partition("Your turn")[2]
    assert "± 0.0" not in shown
    assert "not legal" in run('hint two.toml --move "play 8 a1"', status=2).stderr


def test_no_bad_line_ends_it(run):
    bad = [
        (b"{oops\n", None, "not JSON"),
        (b'{"id": 1, "position": "\xff"}\n', None, "not UTF-8"),
        (b"x" * (2 * MAX_LINE_BYTES + 5) + b"\n", None, "longer than"),
        (b"[" * 200_000 + b"\n", None, "nested"),
        (b"9" * 10_000 + b"\n", None, "digits"),
        (b"[1]\n", None, "an object"),
        (line(id=float("nan")), None, "an id"),
        (b'{"id": 1}\n', 1, "needs a position"),
        (line(id=2, position=7), 2, "position must be"),
        (line(id=3, position="hand = \ud800"), 3, "position"),
        (line(id=4, time=float("nan")), 4, "time must be"),
        (line(id=5, iterations="many"), 5, "iterations must be"),
        (line(id=6, moves="compost e3"), 6, "moves must be"),
        (line(id=7, moves=[{}]), 7, "a turn must be"),
        (line(id=8, updates=1), 8, "true or false"),
        (line(id=9, tme=1), 9, "did you mean 'time'"),
    ]
    last = b"\xef\xbb\xbf" + line("over.toml", id=10).replace(b"\n", b"\r")
    *errors, answer = answers(run, *(text for text, _, _ in bad), b"\n", b'{"cancel": 99}\n', last)
    for error, (_, name, words) in zip(errors, bad, strict=True):
        assert (error.keys(), error["id"]) == ({"id", "error"}, name)
        assert words in error["error"]
    assert (answer["id"], answer["result"]["scores"]) == (10, [28])


def test_it_uses_the_shipped_rules_and_says_so_once(run, config_folder):
    config_folder.mkdir(parents=True)
    (config_folder / "pumpkin-rules.toml").write_text("[cards.7]\ncopies = 3\n")
    assert run("engine", stdin=line(iterations=1) * 2).stderr.count("--rules saved") == 1


@pytest.mark.parametrize("ending", ["cancel", "signal"])
def test_updates_come_until_it_is_cancelled_and_all_that_is_pending_is_answered(ending):
    with running("engine", stdin=subprocess.PIPE) as child:

        def send(text):
            child.stdin.write(text)
            child.stdin.flush()

        send(
            line("two.toml", id=1, time=10**6, updates=True)
            + line(id=2, time=10**6)
            + line(id=3, iterations=5)
        )
        update = json.loads(child.stdout.readline())
        assert (update["id"], update["final"], bool(update["turns"])) == (1, False, True)
        if ending == "cancel":
            send(b'{"cancel": 2}\n{"id": 1, "cancel": true}\n')
            child.stdin.close()
        else:
            child.send_signal(signal.SIGTERM)
        finals = [answer for answer in map(json.loads, child.stdout) if answer["final"]]
        assert (child.wait(PATIENCE), child.stderr.read()) == (0, b"")
    cancelled = [(1, True), (2, True), (3, ending == "signal")]
    assert [(answer["id"], answer["cancelled"]) for answer in finals if answer["turns"]] == cancelled
