"""Colour goes only to a terminal that wants it."""

import os
from contextlib import suppress

import pytest

from tests.processes import PATIENCE, running

pty = pytest.importorskip("pty")

ESCAPE = b"\x1b["


@pytest.fixture(autouse=True)
def color_allowed(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


def shown_on_a_terminal():
    ours, theirs = pty.openpty()
    with running("show", "opening.toml", stdout=theirs), os.fdopen(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := screen.read(4096):
                shown += chunk
    assert b"Assumed" in shown
    return shown


def test_a_terminal_gets_color():
    assert ESCAPE in shown_on_a_terminal()


def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert ESCAPE not in shown_on_a_terminal()


def test_a_pipe_gets_no_color():
    with running("show", "opening.toml") as child:
        shown, _ = child.communicate(timeout=PATIENCE)
    assert b"1A" in shown
    assert ESCAPE not in shown
