"""Bots that hang, print or die, and the processes that they and the jobs run in."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pexpect
import psutil
import pytest

import gourdian
from gourdian.matches.bots import bot as any_bot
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


def assert_all_become(status, processes):
    def status_of(process):
        try:
            return process.status()
        except psutil.NoSuchProcess:
            return psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + PATIENCE
    while any(status_of(process) != status for process in processes):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_all_end(processes):
    assert_all_become(psutil.STATUS_ZOMBIE, processes)


@pytest.mark.parametrize(("when", "cause"), [("when_asked", "answer"), ("at_import", "load")])
def test_a_bot_stuck_in_c_has_a_time_limit(when, cause, monkeypatch):
    monkeypatch.setattr(any_bot, "SECONDS_TO_LOAD", 0 if when == "at_import" else PATIENCE)
    before = psutil.Process().children(recursive=True)
    with pytest.raises(gourdian.AgentError, match=rf"did not {cause} within the time limit of 0\.1 s"):
        gourdian.match([bot_that(**{when: STUCK_IN_C})], crows=CROWS, timeout=0.1)
    assert_all_end(set(psutil.Process().children(recursive=True)) - set(before))


def test_while_an_object_is_stuck_a_copy_plays_its_games():
    class Sleeper:
        calls = 0

        def choose(self, view, rng):
            self.calls += 1
            while self.calls == 1 and not os.path.exists(awake):  # noqa: PTH110
                time.sleep(0.01)
            return view.legal_moves()[0]

    sleeper, awake = Sleeper(), Path("awake").absolute()
    result = gourdian.tournament([sleeper, "random"], crows=CROWS, deals=3, timeout=2)
    awake.touch()
    assert ([forfeit.deal for forfeit in result.forfeits], sleeper.calls) == ([0], 1)


@pytest.mark.parametrize("is_ours", [False, True])
def test_a_class_whose_constructor_fails_gets_no_rating(is_ours):
    Path("needy.py").write_text(text := "class Bot:\n  choose = print\n  def __init__(self): open('model')")
    exec(text, names := {"__name__": "__main__"})
    with pytest.raises(gourdian.AgentError, match="its constructor raised FileNotFoundError"):
        gourdian.tournament([names["Bot"] if is_ours else "python:target=needy.Bot", "random"])


def test_a_constructor_is_off_the_clock():
    class Slow:
        def __init__(self):
            time.sleep(0.2)
            made.append(self)

        def choose(self, view, rng):
            raise LookupError

    made = []
    gourdian.tournament([Slow, "random"], crows=CROWS, deals=2, timeout=0.05)
    assert len(made) == 2


@contextmanager
def in_a_terminal(line, settings):
    """The shell, with the command as its foreground job."""
    shell = pexpect.spawn("sh", ["-i"], timeout=PATIENCE, env=os.environ | {"PS1": "ready> ", "ENV": ""})
    try:
        shell.expect("ready> ")
        shell.sendline(f"stty {settings}; '{sys.executable}' -m gourdian_cli {line}")
        yield shell
    finally:
        shell.close(force=True)


def test_ctrl_z_suspends_the_workers_and_the_bots_at_no_cost_and_tostop_lets_them_print():
    bot = bot_that(
        at_import="import time\ndef wait():\n  while not os.path.exists('go'): time.sleep(0.01)",
        when_asked="print('pid', os.getpid(), os.getppid(), '.'); wait()",
    )
    line = f"tournament {bot} random --crows {CROWS} --deals 1 --jobs 2 --json > out"
    with in_a_terminal(f"{line} --timeout 2", "tostop") as shell:
        shell.expect(r"pid (\d+) (\d+) \.")
        processes = [psutil.Process(int(pid)) for pid in shell.match.groups()]
        shell.sendcontrol("z")
        shell.expect("ready> ")
        time.sleep(2.1)
        assert_all_become(psutil.STATUS_STOPPED, processes)
        Path("go").touch()
        shell.sendline("fg")
        shell.expect("ready> ")
    result = json.loads(Path("out").read_text())
    assert (result["deals"], result["forfeits"]) == (1, [])


def test_a_programs_own_children_are_suspended_too_and_end_when_a_suspended_match_is_killed():
    Path("bot.sh").write_text("read a; read b; sleep 1000 & echo pid $$ $! . >&2; wait")
    line = f"match 'exec:command=sh bot.sh' --crows {CROWS} --timeout 1000"
    with in_a_terminal(line, "tostop") as shell:
        shell.expect(r"pid (\d+) (\d+) \.")
        processes = [psutil.Process(int(pid)) for pid in shell.match.groups()]
        family = psutil.Process(shell.pid).children(recursive=True)
        shell.sendcontrol("z")
        shell.expect("ready> ")
        assert_all_become(psutil.STATUS_STOPPED, processes)
        shell.sendline("kill -s KILL %1")
        assert_all_end(family)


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
