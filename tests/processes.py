"""The command line as a child process."""

import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE = 60  # seconds; only so that a hang fails


@contextmanager
def running(*arguments, **options):
    command = [sys.executable, "-m", "gourdian_cli", *map(str, arguments)]
    with subprocess.Popen(
        command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def wait_until(condition, child):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert child.poll() is None, child.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.005)


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0
