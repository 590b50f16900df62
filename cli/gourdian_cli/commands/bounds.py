from __future__ import annotations

import click

import gourdian
from gourdian.games import DEFAULT_GAME, game_named, load_rules
from gourdian_cli import options
from gourdian_cli.reports import bounds as bounds_files
from gourdian_cli.terminal.output import (
    columns,
    figure,
    note,
    progress_bar,
    report,
    report_json,
    stop_on_signals,
    wrapped,
)


@click.command("bounds")
@click.option("--crows", metavar="A,B", help="One pair of crows.  [default: all six]")
@click.option("--time", type=float, metavar="S", help="Seconds for each pair.  [default: 100]")
@click.option(
    "--deals",
    type=int,
    metavar="N",
    help="Deals at each end; repeatable, given the same memory for each job.",
)
@click.option("--first-deal", default=0, show_default=True, metavar="N", help="The number of the first.")
@click.option("--confidence", default=0.99, show_default=True, metavar="P", help="For each pair.")
@click.option(
    "--iterations", default=2000, show_default=True, metavar="N", help="For each turn of the policy."
)
@click.option(
    "--jobs",
    "--threads",
    "jobs",
    type=int,
    metavar="N",
    help="Processes.  [default: all cores, if the memory allows]",
)
@options.scheduler
@click.option("--memory", default=512, show_default=True, metavar="MB", help="For the searches of all jobs.")
@click.option(
    "--out", type=options.FILE, metavar="FILE", help="Add a line of JSON to this file for each deal."
)
@click.option("--resume", is_flag=True, help="Keep the deals in --out, and use what is left of the time.")
@click.option("--csv", type=options.FILE, metavar="FILE", help="Save the data for each deal.")
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw a figure: .pdf, .png or .svg.")
@options.rules
@options.as_json
def command(
    crows: str | None,
    time: float | None,
    deals: int | None,
    first_deal: int,
    confidence: float,
    iterations: int,
    jobs: int | None,
    scheduler: str | None,
    memory: int,
    out: str | None,
    resume: bool,
    csv: str | None,
    plot: str | None,
    rules: str | None,
    as_json: bool,
) -> None:
    """Bound what best play can expect from the solitaire opening.

    The low end comes from our own play, and the high end from an easier game in which the deal is known.
    Ctrl-C ends the run early, and the intervals are still valid.

    \b
    Example:
      gourdian bounds --crows aggressive,hungry --time 20 --csv deals.csv
    """
    from gourdian.games.pumpkin.bounds import MEMORY_PER_JOB
    from gourdian.runtime import available_cores

    if csv is not None:
        bounds_files.check_csv(csv)
    if plot is not None:
        bounds_files.check_plot(plot)
    in_use = load_rules(game_named(DEFAULT_GAME), rules)
    if jobs is None:
        jobs = max(1, min(available_cores(), memory // MEMORY_PER_JOB)) if scheduler is None else 1
    with stop_on_signals() as stop, progress_bar(1, "{l_bar}{bar}| {elapsed}<{remaining}") as bar:

        def show_progress(fraction: float) -> None:
            bar.update(fraction - bar.n)

        result = gourdian.bounds(
            crows=crows,
            rules=in_use.overlay(),
            time=time,
            deals=deals,
            first_deal=first_deal,
            confidence=confidence,
            iterations=iterations,
            jobs=jobs,
            scheduler=scheduler,
            memory=memory,
            out=out,
            resume=resume,
            progress=show_progress,
            stop=stop,
        )
    if as_json:
        report_json(_fields(result) | {"jobs": jobs}, in_use, seconds=result.seconds)
    else:
        report(_lines(result), in_use)
    note(
        *result.notes,
        "Stopped early; the intervals are valid for the deals so far." if result.interrupted else None,
    )
    if csv is not None:
        bounds_files.write_csv(result, csv)
    if plot is not None:
        bounds_files.write_plot(result, in_use.caveat, plot)


def _fields(result: gourdian.Bounds) -> dict[str, object]:
    by_deal = ("scores", "luck", "limits", "finished")
    pairs = [
        {key: value for key, value in vars(pair).items() if key not in by_deal}
        | {"interval": vars(pair.interval), "unfinished": int((~pair.finished).sum())}
        for pair in result.results
    ]
    return {"results": pairs, "interrupted": result.interrupted, "notes": result.notes}


def _lines(result: gourdian.Bounds) -> list[str]:
    estimates = [("Crows", "Play less luck", "Deals", "Relaxation", "Deals", "Unfinished")]
    estimates += [
        (
            ",".join(pair.crows),
            figure(pair.policy_mean, pair.policy_stderr),
            f"{len(pair.scores):,}",
            figure(pair.relaxation_mean, pair.relaxation_stderr),
            f"{len(pair.limits):,}",
            f"{(~pair.finished).sum():,}",
        )
        for pair in result.results
    ]
    statements = [line for pair in result.results for line in (*wrapped(pair.statement), "")]
    return [*statements, "The estimates behind that, as means ± standard errors:", *columns(estimates)]
