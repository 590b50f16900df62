"""The suite's command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

from benchmarks.suite.parts import PARTS, chosen_parts, measure
from benchmarks.suite.results import RESULTS_FILE, Results
from benchmarks.suite.tables import comparison, figures_table
from benchmarks.suite.workload import Workload, variants_for
from gourdian import GourdianError
from gourdian.formats import check_writable
from gourdian.model.evaluators import find_evaluator
from gourdian.runtime.dispatch import checked_jobs
from gourdian.runtime.extras import needing_extra
from gourdian_cli import options
from gourdian_cli.terminal.output import note, say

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
@click.option("--agent", metavar="AGENT", help="Measure this agent's strength, in place of that of auto.")
@click.option("--game", metavar="GAME", help="Measure just this game.")
@options.file("--rules", 'Play by this rules file, or by "saved" rules, and only the game that they are for.')
@click.option("--scale", default=1.0, metavar="X", help="Multiplies every timing's length and match's deals.")
@click.option("--jobs", default=1, metavar="N", help="Processes for the strength matches.")
@options.scheduler
@click.option("--out", type=_FILE, help="Save the results as JSON.")
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Draw plots in this folder.")
@_faults_as_messages()
def run(
    quick: bool,
    only: str | None,
    agent: str | None,
    game: str | None,
    rules: str | None,
    scale: float,
    jobs: int,
    scheduler: str | None,
    out: Path | None,
    plots: Path | None,
) -> None:
    """Run the suite, and print its figures. Leave the machine idle meanwhile."""
    if not _LEAST_SCALE <= scale <= _MOST_SCALE:
        raise GourdianError(f"scale must be from {_LEAST_SCALE} to {_MOST_SCALE}, not {scale}")
    variants = variants_for(game, rules)
    workload = Workload.scaled(variants, agent, quick, scale, checked_jobs(jobs, scheduler), scheduler)
    parts = chosen_parts(workload, only)
    if plots is not None:
        with needing_extra("plot", "--plots"):
            from benchmarks.suite.plots import CURVES, write_plots
        plots.mkdir(parents=True, exist_ok=True)
        for curve in CURVES:
            check_writable(plots / f"{curve}.png")
    if out is not None:
        RESULTS_FILE.check(out)

    started, figures = monotonic(), list(measure(workload, parts, note))
    results = Results.of_run(workload, figures, monotonic() - started)
    caveats = dict.fromkeys(variant.rules.caveat for variant in variants)
    say([*figures_table(results), "", *filter(None, caveats)])
    note(*dict.fromkeys(line for variant in variants for line in find_evaluator(variant, None).notes))
    if out is not None:
        results.write(out)
    if plots is not None:
        write_plots(figures, plots)
        if not any(figure.curve for figure in figures):
            note("Nothing was plotted: only auto's strength and the part threads make curves.")


@suite.command()
@click.argument("before", type=_FILE)
@click.argument("after", type=_FILE)
@_faults_as_messages()
def compare(before: Path, after: Path) -> None:
    """Say which differences between two results files are beyond noise."""
    say(comparison(Results.read(before), Results.read(after)))


if __name__ == "__main__":
    suite(prog_name="python -m benchmarks.suite")
