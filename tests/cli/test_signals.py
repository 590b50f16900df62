"""Ctrl-C and SIGTERM end the work with the best result so far."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import PATIENCE, lines_in, running, wait_until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="/proc tells when the child is ready for a signal"),
    pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name),
]


def catches_sigterm(child):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{child.pid}/status").read_text())[1]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1


def interrupted(line, number, ready=lambda: True):
    with running(*line.split(), "--json") as child:
        wait_until(lambda: catches_sigterm(child) and ready(), child)
        child.send_signal(number)
        output, notes = child.communicate(timeout=PATIENCE)
    assert child.returncode == 0, notes
    return json.loads(output)


def test_hint(number):
    assert interrupted("hint opening.toml --time 1000", number)["turns"]


def test_solve(number):
    fields = interrupted("solve opening.toml --time 1000", number)
    assert fields["stopped"] == "interrupt"
    assert fields["lower"] < fields["upper"]


def test_match(number):
    line = "match simple random --deals 1000000 --out games.jsonl"
    fields = interrupted(line, number, lambda: lines_in(Path("games.jsonl")) >= 2)
    assert fields["interrupted"]
    assert fields["deals"] == lines_in(Path("games.jsonl")) // 2


def test_train(number):
    fields = interrupted("train --time 1000 --threads 1 --start nothing --out mine.npz", number)
    assert not fields["finished"]
    assert Path(fields["path"]).exists()


NEVER_STOPS = """
from pathlib import Path
from gourdian_cli.terminal.output import stop_on_signals

with stop_on_signals() as stop:
    while not stop.is_set():
        pass
    Path("asked").touch()
    sum(range(10**15))  # compiled code that holds the interpreter
"""


def test_a_second_signal_ends_anything(number):
    with subprocess.Popen([sys.executable, "-c", NEVER_STOPS]) as child:
        try:
            wait_until(lambda: catches_sigterm(child), child)
            child.send_signal(number)
            wait_until(Path("asked").exists, child)
            child.send_signal(number)
            assert child.wait(PATIENCE) == -number
        finally:
            child.kill()
