"""A user's text stays text on the terminal."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from gourdian_cli.main import cli

NASTY = "a\x1b]0;title\x07\x1b[31m\x9b2J\rb"


@pytest.mark.parametrize(
    "words",
    [
        ["show", NASTY],
        ["show", "opening.toml", NASTY],
        ["show", f"--{NASTY}"],
        [f"--{NASTY}"],
        ["show", "opening.toml", "--rules", f"{NASTY}.toml"],
        ["train", "--games", "1", "--out", f"{NASTY}.npz"],
        ["play", "--save-record", f"{NASTY}.game"],
    ],
    ids=range(7),
)
def test_control_characters_are_spelled_out(words):
    Path(f"{NASTY}.toml").touch()
    output = CliRunner().invoke(cli, words, input="quit\n", color=True).output
    assert "\\x1b" in output
    assert not any(code in output for code in ("\x1b]", "\x07", "\x1b[31m", "\x9b", "\r"))


def test_our_own_colours_get_through():
    assert "\x1b[48;5;" in CliRunner().invoke(cli, "show opening.toml", color=True).output
