"""How long a clean `pip install .` takes, beside the first release in the same run.

python -m benchmarks.install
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
FIRST_RELEASE = "8486595"


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float


def _clock() -> Cost:
    times = os.times()
    return Cost(time.perf_counter(), times.children_user + times.children_system)


def install(revision: str) -> Cost:
    """From a fresh copy of the commit into a fresh environment, with build isolation and the dependencies."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as folder:
        source, venv = Path(folder, "source"), Path(folder, "venv")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
        subprocess.run(["git", "-C", source, "checkout", "--quiet", revision], check=True)
        subprocess.run([sys.executable, "-m", "venv", venv], check=True, env=environment)
        before = _clock()
        subprocess.run([venv / "bin" / "pip", "install", "--quiet", source], check=True, env=environment)
        return Cost(*(end - start for start, end in zip(before, _clock(), strict=True)))


@click.command()
@click.option("--against", default=FIRST_RELEASE, show_default=True, help="The commit to compare HEAD with.")
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="Installs of each.")
def main(against: str, rounds: int) -> None:
    """The two commits take turns. Each figure is the median over the rounds."""
    pairs = [(install(against), install("HEAD")) for _ in range(rounds)]
    old, new = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*pairs, strict=True))
    click.echo(f"{os.cpu_count()} cores")
    for measure, before, after in zip(("Elapsed", "Processor"), old, new, strict=True):
        click.echo(
            f"{measure}: {after:.1f} s, against {before:.1f} s at {against}; ratio {after / before:.2f}"
        )


if __name__ == "__main__":
    main()
