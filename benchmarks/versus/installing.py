"""Installing another commit, apart from this checkout."""

import os
import subprocess
import sys
from pathlib import Path

import click

_ROOT = Path(__file__).parents[2]


def isolated_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def install(revision: str, folder: Path) -> Path:
    """Clone the commit into `folder`, install it in a new environment there, and return that one's Python."""
    found = subprocess.run(
        [
            "git",
            "-C",
            _ROOT,
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            f"{revision}^{{commit}}",
        ],
        capture_output=True,
        text=True,
    )
    if not (commit := found.stdout.strip()):
        raise click.ClickException(f"there is no commit {revision!r} in this checkout's history")
    source, python = folder / "source", folder / "venv" / "bin" / "python"
    steps: list[list[str | Path]] = [
        ["git", "clone", "--quiet", "--no-checkout", _ROOT, source],
        ["git", "-C", source, "checkout", "--quiet", commit],
        [sys.executable, "-m", "venv", folder / "venv"],
        [python, "-m", "pip", "install", "--quiet", source],
    ]
    for step in steps:
        if subprocess.run(step, env=isolated_environment()).returncode:
            raise click.ClickException(f"commit {revision!r} could not be installed")
    return python
