"""Bots that hang, print or die, and the processes that they and the jobs run in."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

import gourdian
from gourdian.matches.bots import python
from tests.matches.samples import CROWS
from tests.processes import PATIENCE, running, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals to process groups")

# It never lets go of the interpreter's lock, nor looks for signals.
STUCK_IN_C = "open('stuck', 'w').close(); sum(range(10**18))"


def bot_that(*, at_import="pass", when_asked="pass"):
    Path("unruly.py").write_text(
        f"import os\n{at_import}\n"
        "class Bot:\n"
        "    def choose(self, view, rng):\n"
        f"        {when_asked}\n"
        "        return view.legal_moves()[0]\n"
    )
    return "python:target=unruly.Bot"


def assert_all_end(processes):
    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + PATIENCE
    while any(map(is_running, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(("when", "cause"), [("when_asked", "answer"), ("at_import", "load")])
def test_a_bot_stuck_in_c_has_a_time_limit(when, cause, monkeypatch):
    monkeypatch.setattr(python, "SECONDS_TO_LOAD", 0 if when == "at_import" else PATIENCE)
    before = psutil.Process().children(recursive=True)
    with pytest.raises(gourdian.AgentError, match=rf"did not {cause} within the time limit of 0\.1 s"):
        gourdian.match([bot_that(**{when: STUCK_IN_C})], crows=CROWS, timeout=0.1)
    assert_all_end(set(psutil.Process().children(recursive=True)) - set(before))


def test_an_object_that_loops_has_a_time_limit_and_is_ended():
    ended = threading.Event()

    class Looper:
        def choose(self, view, rng):
            try:
                while True:
                    time.sleep(0.001)
            finally:
                ended.set()

    with pytest.raises(gourdian.AgentError, match="did not answer"):
        gourdian.match([Looper()], crows=CROWS, timeout=0.3)
    assert ended.wait(PATIENCE)


@pytest.mark.parametrize(
    ("when", "jobs", "number"),
    [
        ("at_import", 1, signal.SIGTERM),
        ("when_asked", 1, signal.SIGINT),
        ("when_asked", 2, signal.SIGTERM),
        ("when_asked", 2, signal.SIGKILL),
    ],
)
def test_one_signal_ends_a_stuck_match_and_all_its_processes(when, jobs, number):
    bot = bot_that(**{when: STUCK_IN_C})
    line = f"match {bot} --crows {CROWS} --deals 1 --timeout 1000 --jobs {jobs} --json"
    with running(*line.split(), process_group=0) as child:
        wait_until(Path("stuck").exists, child)
        family = psutil.Process(child.pid).children(recursive=True)
        os.killpg(child.pid, number)
        output, notes = child.communicate(timeout=PATIENCE)
    assert len(family) >= 2 * jobs
    assert_all_end(family)
    if number != signal.SIGKILL:
        assert (child.returncode, notes) == (0, b"Stopped after 0 of 1 deals.\n")
        assert json.loads(output)["interrupted"]


def test_what_a_bot_prints_goes_to_standard_error():
    bot = bot_that(at_import="print('loaded')", when_asked="print('hmm'); os.write(1, b'raw')")
    with running("match", bot, "--crows", CROWS, "--deals", 1, "--jobs", 2, "--json") as child:
        output, notes = child.communicate(timeout=PATIENCE)
    assert json.loads(output)["deals"] == 1
    assert all(word in notes for word in (b"loaded", b"hmm", b"raw"))


def test_a_bot_that_kills_its_process_is_named():
    with pytest.raises(gourdian.AgentError, match="seat 1: it exited with status 7"):
        gourdian.match([bot_that(when_asked="os._exit(7)")], crows=CROWS)


def test_a_bot_plays_the_same_in_its_own_process_as_in_ours(monkeypatch):
    agents = [
        bot_that(when_asked="return (moves := view.sample(rng).legal_moves())[rng.integers(len(moves))]")
    ]
    settings = {"game": "farmageddon", "deals": 1}
    gourdian.match([*agents, "simple"], out="apart", **settings)
    monkeypatch.syspath_prepend(Path.cwd())
    __import__("unruly")
    try:
        gourdian.match([*agents, "simple"], out="here", **settings)
    finally:
        del sys.modules["unruly"]
    assert Path("apart").read_text() == Path("here").read_text()


def test_a_script_with_no_main_guard_runs_jobs_under_every_start_method():
    """The weights of `instant` are more than a pipe holds."""
    Path("script.py").write_text(
        "import multiprocessing, gourdian\n"
        "for method in ('fork', 'spawn', 'forkserver'):\n"
        "    multiprocessing.set_start_method(method, force=True)\n"
        f"    print(gourdian.match(['instant'], crows='{CROWS}', deals=1, jobs=2).deals)\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("1\n1\n1\n", "")


def test_ctrl_c_while_the_jobs_start_ends_the_match_quietly():
    with running("match", "instant", "instant", "--deals", 10**6, "--jobs", 2, process_group=0) as child:
        wait_until(lambda: len(psutil.Process(child.pid).children()) >= 2, child)
        os.killpg(child.pid, signal.SIGINT)
        _, notes = child.communicate(timeout=PATIENCE)
    assert (child.returncode, notes.startswith(b"Stopped after"), notes.count(b"\n")) == (0, True, 1)


@pytest.mark.parametrize(
    ("python_is", "cause"),
    [
        ("/no/such/python", "2 jobs cannot be run: .*No such file"),
        ("false", "a worker process exited with status 1"),
    ],
)
def test_processes_that_cannot_start_are_one_error(monkeypatch, python_is, cause):
    monkeypatch.setattr(sys, "executable", python_is)
    with pytest.raises(gourdian.GourdianError, match=cause):
        gourdian.match(["instant"], crows=CROWS, jobs=2)
