"""The suite's command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

from benchmarks.suite.parts import PARTS, check_packages, measure
from benchmarks.suite.plan import SOLITAIRE, Plan
from benchmarks.suite.results import Results
from benchmarks.suite.tables import comparison, figures_table
from gourdian import GourdianError
from gourdian.errors import shown, suggestion
from gourdian.runtime.dispatch import checked_jobs
from gourdian.runtime.extras import needing_extra
from gourdian_cli import options
from gourdian_cli.terminal.output import note, report, say

_FILE = click.Path(dir_okay=False, path_type=Path)
_LEAST_SCALE, _MOST_SCALE = 0.001, 1000


class _BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def _faults_as_messages() -> Iterator[None]:
    try:
        yield
    except GourdianError as fault:
        raise _BadInput(str(fault)) from None
    except OSError as fault:
        raise _BadInput(f"{fault.filename or 'output'}: {fault.strerror}") from None


@click.group()
def suite() -> None:
    """Measure Gourdian's speed and strength, and compare two runs."""


@suite.command(epilog=f"The parts: {', '.join(PARTS)}.")
@click.option("--quick", is_flag=True, help="Take about two minutes, with larger errors.")
@click.option("--only", metavar="PART,...", help="Run just these parts.")
@click.option("--scale", default=1.0, metavar="X", help="Multiplies every timing's length and match's deals.")
@click.option("--jobs", default=1, metavar="N", help="Processes for the strength matches.")
@options.scheduler
@click.option("--out", type=_FILE, help="Save the results as JSON.")
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Draw plots in this folder.")
@_faults_as_messages()
def run(
    quick: bool,
    only: str | None,
    scale: float,
    jobs: int,
    scheduler: str | None,
    out: Path | None,
    plots: Path | None,
) -> None:
    """Run the suite, and print its figures. Leave the machine idle meanwhile."""
    parts = PARTS if only is None else [part.strip() for part in only.split(",")]
    for part in parts:
        if part not in PARTS:
            raise GourdianError(f"there is no part {shown(part)}; {suggestion(part, PARTS)}")
    if not _LEAST_SCALE <= scale <= _MOST_SCALE:
        raise GourdianError(f"scale must be from {_LEAST_SCALE} to {_MOST_SCALE}, not {scale}")
    plan = Plan.scaled(quick, scale, checked_jobs(jobs, scheduler), scheduler)
    check_packages(parts)
    if plots is not None:
        with needing_extra("plot", "--plots"):
            from benchmarks.suite.plots import write_plots
        plots.mkdir(parents=True, exist_ok=True)
    if out is not None and not out.parent.is_dir():
        raise GourdianError(f"{out}: its folder does not exist")

    started, figures = monotonic(), list(measure(plan, parts, note))
    results = Results.of_run(plan, figures, monotonic() - started)
    report(figures_table(results), SOLITAIRE.rules)
    if out is not None:
        results.write(out)
    if plots is not None:
        write_plots(figures, plots)


@suite.command()
@click.argument("before", type=_FILE)
@click.argument("after", type=_FILE)
@_faults_as_messages()
def compare(before: Path, after: Path) -> None:
    """Say which differences between two results files are beyond noise."""
    say(comparison(Results.read(before), Results.read(after)))


if __name__ == "__main__":
    suite(prog_name="python -m benchmarks.suite")
