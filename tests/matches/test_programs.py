"""Bots in other languages."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import gourdian
from gourdian.matches.bots import bot, program
from tests.matches.samples import CROWS

pytestmark = pytest.mark.skipif(os.name != "posix", reason="its bots are shell scripts")

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.pl"


def shell(script):
    return f"exec:command=sh -c {shlex.quote(script)}"


@pytest.mark.skipif(not shutil.which("perl"), reason="the example is in Perl")
def test_the_example_plays_a_deal_the_same_whatever_came_before():
    agent = f"exec:command=perl {shlex.quote(str(EXAMPLE))},timeout=60"
    both, second = (
        gourdian.match([agent], crows=CROWS, first_deal=first, deals=2 - first).agents[0] for first in (0, 1)
    )
    assert both.scores[1] == second.scores[0] > 0


def test_a_program_is_asked_about_its_own_view():
    with pytest.raises(gourdian.AgentError, match="deal 3, seat 1"):
        gourdian.match([shell("head -n 2 > asked"), "simple"], first_deal=3)
    news, question = map(json.loads, Path("asked").read_text().splitlines())
    view = gourdian.new(players=2, deal=3).view(0)
    assert list(news) == ["new_game"]
    assert question == {
        "id": 1,
        "table": view.to_dict(),
        "position": view.dumps(),
        "moves": [str(move) for move in view.legal_moves()],
    }
    assert question["table"]["hands"][1] == [None] * 3


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exited with status 3"),
        ("echo hello; cat", "wrote 'hello', which is not a JSON object"),
        ("cat /dev/zero", "not a JSON object"),
        ("""echo '{"id": 9, "move": "stop"}'""", 'where {"id": 1, "move": TEXT} was due'),
        ("""echo '{"id": 1, "move": 5}'""", "was due"),
        ("""a=1,b=2; echo; echo '{"depth": 3}'; echo '{"id": 1, "move": "play 8 a1"}'""", "not legal"),
    ],
)
def test_a_bad_answer_is_explained(script, cause):
    with pytest.raises(gourdian.AgentError, match=f"failed in deal 0.*{cause}"):
        gourdian.match([shell(f"read a; read b; {script}")], crows=CROWS, timeout=60)


@pytest.mark.parametrize("script", [b"echo hello\n", b"#!/bin/sh\r\necho hello\r\n"])
def test_a_script_that_cannot_start_is_explained(script):
    Path("bot").write_bytes(script)
    Path("bot").chmod(0o700)
    with pytest.raises(gourdian.AgentError, match=r"cannot start '\./bot'.* #! .* Unix line ends"):
        gourdian.tournament(["exec:command=./bot", "simple"])


@pytest.mark.parametrize("script", ["read a; read b; sleep 1000", "read a; read b; yes {}"])
def test_a_program_has_a_time_limit(script, monkeypatch):
    monkeypatch.setattr(program, "SECONDS_FOR_FIRST_ANSWER", 0)
    with pytest.raises(gourdian.AgentError, match=r"did not answer within the time limit of 0\.05 s"):
        gourdian.match([f"{shell(script)},timeout=0.05"], crows=CROWS)


@pytest.mark.parametrize(
    ("agent", "jobs", "cause"),
    [
        (f"exec:command='{sys.executable}' -S missing.py", 1, "it exited with status 2"),
        (shell("exit 0"), 2, "it exited with status 0"),
        (shell("echo Usage: bot FILE"), 1, "it wrote 'Usage: bot FILE'"),
    ],
)
def test_a_program_that_cannot_start_gets_no_rating(run, agent, jobs, cause):
    result = run(["tournament", agent, "random", "--jobs", str(jobs)], status=2)
    assert (result.stdout, f"cannot start: {cause}" in result.stderr) == ("", True)


def test_a_program_that_dies_at_its_first_question_gets_no_rating():
    with pytest.raises(gourdian.AgentError, match="exited with status 3"):
        gourdian.tournament([shell("read a; read b; exit 3"), "random"])


def test_a_program_that_dies_after_it_has_answered_forfeits():
    Path("bot.py").write_text(
        "import json\ninput()\nquestion = json.loads(input())\n"
        "print(json.dumps({'id': question['id'], 'move': question['moves'][0]}))\nraise SystemExit(3)"
    )
    result = gourdian.tournament([f"exec:command='{sys.executable}' -S bot.py", "random"], deals=1)
    assert [forfeit.reason for forfeit in result.forfeits] == [
        "it exited with status 3, and did not answer"
    ] * 2


def test_a_program_that_never_reads_gets_no_rating(monkeypatch):
    monkeypatch.setattr(bot, "SECONDS_TO_LOAD", 0)
    with pytest.raises(gourdian.AgentError, match="cannot start: it did not read its input"):
        gourdian.tournament([shell("sleep 1000"), "random"], timeout=0.05)


def test_a_programs_clock_starts_when_it_reads_each_time_that_it_is_started(monkeypatch):
    monkeypatch.setattr(program, "SECONDS_FOR_FIRST_ANSWER", 0)
    agent = shell("sleep 0.3; echo >> loads; read a; read b; sleep 1000")
    assert len(gourdian.tournament([agent, "random"], deals=1, timeout=0.05).forfeits) == 2
    assert Path("loads").read_text() == "\n" * 2
