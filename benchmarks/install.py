"""How long a clean `pip install .` takes, alone or beside another commit in the same run.

python -m benchmarks.install --against HEAD~1
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

ROOT = Path(__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float


def _clock() -> Cost:
    times = os.times()
    return Cost(time.perf_counter(), times.children_user + times.children_system)


def isolated_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def check_out(revision: str, folder: Path) -> Path:
    """Put a fresh copy of the commit and an empty environment in `folder`, and return the latter's Python."""
    found = subprocess.run(
        ["git", "-C", ROOT, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"],
        capture_output=True,
        text=True,
    )
    if not (commit := found.stdout.strip()):
        raise click.ClickException(f"there is no commit {revision!r} in this checkout's history")
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder / "source"], check=True)
    subprocess.run(["git", "-C", folder / "source", "checkout", "--quiet", commit], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True, env=isolated_environment())
    return folder / "venv" / "bin" / "python"


def pip_install(folder: Path) -> None:
    """What `check_out` put there, with build isolation and the dependencies."""
    command: list[str | Path] = [folder / "venv" / "bin" / "pip", "install", "--quiet", folder / "source"]
    subprocess.run(command, check=True, env=isolated_environment())


def install(revision: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        check_out(revision, Path(folder))
        before = _clock()
        pip_install(Path(folder))
        return Cost(*(end - start for start, end in zip(before, _clock(), strict=True)))


@click.command()
@click.option("--against", metavar="COMMIT", help="A commit to compare HEAD with.")
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Installs of each.")
def main(against: str | None, rounds: int) -> None:
    """The commits take turns. Each figure is the median over the rounds."""
    revisions = ["HEAD"] if against is None else [against, "HEAD"]
    by_round = [[install(revision) for revision in revisions] for _ in range(rounds)]
    click.echo(f"{os.cpu_count()} cores")
    for revision, costs in zip(revisions, zip(*by_round, strict=True), strict=True):
        elapsed, used = map(median, zip(*costs, strict=True))
        click.echo(f"{revision}: {elapsed:.1f} s elapsed, and {used:.1f} s of processor time")


if __name__ == "__main__":
    main()
