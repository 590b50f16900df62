"""The command line in a real pseudo-terminal, 80 columns wide."""

import os
import re
import sys
from contextlib import contextmanager

import pexpect

from tests.processes import PATIENCE

_READY = "\x1b[?2004h"  # prompt_toolkit turns bracketed paste on when it starts to read a line
_CURSOR_SHOWN = "\x1b[?25h"
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    def __init__(self, child):
        self.child, self.screen, self.prompt = child, "", ""
        self._wait()

    @property
    def has_ended(self):
        return self.prompt is None

    def type(self, keys):
        """Returns all that is shown up to the next prompt."""
        self.child.send(keys)
        self._wait()
        return self.screen

    def enter(self, line=""):
        return self.type(line + "\r")

    def _wait(self):
        ended = self.child.expect_exact([_READY, pexpect.EOF])
        self.screen, self.prompt = _ESCAPES.sub("", self.child.before), None
        if ended:
            self.child.close()
        else:
            self.child.expect_exact(_CURSOR_SHOWN)
            self.prompt = _ESCAPES.sub("", self.child.before).strip()


@contextmanager
def terminal(line):
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = ["-m", "gourdian_cli", *line.split()]
    child = pexpect.spawn(
        sys.executable, arguments, env=env, encoding="utf-8", timeout=PATIENCE, dimensions=(40, 80)
    )
    child.delaybeforesend = None
    try:
        yield Terminal(child)
    finally:
        child.close(force=True)
