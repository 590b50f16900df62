from __future__ import annotations

import click

import gourdian
from gourdian.formats import check_distinct
from gourdian.games import DEFAULT_GAME
from gourdian.model import variant_of
from gourdian_cli import options
from gourdian_cli.reports import bounds as bounds_files
from gourdian_cli.rules_option import RulesOption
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
@click.argument("position", metavar="[POS]", type=options.FILE, required=False)
@click.option("--crows", metavar="A,B", help="One pair of crows, if there is no POS.  [default: all six]")
@click.option("--deep", is_flag=True, help="First prove and store a tighter high end; this takes minutes.")
@click.option("--time", type=float, metavar="S", help="Seconds a pair.  [default: 100, unless stored]")
@click.option(
    "--deals",
    type=int,
    metavar="N",
    help="Deals at each end; repeatable, given the same memory for each job.",
)
@click.option("--first-deal", default=0, show_default=True, metavar="N", help="The number of the first deal.")
@click.option(
    "--confidence", default=0.99, show_default=True, metavar="P", help="That each pair's interval holds."
)
@click.option(
    "--iterations",
    default=2000,
    show_default=True,
    metavar="N",
    help="Evaluations for each turn of our play.",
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
@click.option(
    "--memory",
    type=int,
    metavar="MB",
    help="For the searches of all jobs.  [default: 512; with --deep, 4096]",
)
@options.file("--out", "Add a line of JSON to this file for each deal.")
@click.option("--resume", is_flag=True, help="Keep the deals in --out, and use what is left of the time.")
@options.file("--csv", "Save the data for each deal.")
@options.file("--plot", "Draw a figure: .pdf, .png or .svg.")
@options.rules
@options.as_json
def command(
    position: str | None,
    crows: str | None,
    deep: bool,
    time: float | None,
    deals: int | None,
    first_deal: int,
    confidence: float,
    iterations: int,
    jobs: int | None,
    scheduler: str | None,
    memory: int | None,
    out: str | None,
    resume: bool,
    csv: str | None,
    plot: str | None,
    rules: RulesOption,
    as_json: bool,
) -> None:
    """Bound what best play can expect in solitaire.

    It starts from the opening, or from POS. The low end comes from our own play, and the high end from an
    easier game without geometry. For the shipped rules both are stored, so it answers at once. Ctrl-C ends a
    run early, and the intervals are still valid. --deep resumes by itself, and later runs use its result.

    \b
    Example:
      gourdian bounds
      gourdian bounds --crows aggressive,hungry --time 20 --csv deals.csv
      gourdian bounds examples/midgame.toml --time 20
    """
    from gourdian.games.pumpkin.bounds import DEEP_MEMORY, MEMORY_PER_JOB, USUAL_MEMORY
    from gourdian.runtime import available_cores

    if position is not None and crows is not None:
        raise click.UsageError("a position names its own crows; leave out --crows")
    check_distinct({"POS": position, "--rules": rules.given, "--out": out, "--csv": csv, "--plot": plot})
    if csv is not None:
        bounds_files.check_csv(csv)
    if plot is not None:
        bounds_files.check_plot(plot)
    if position is None:
        state, in_use = None, rules.load(DEFAULT_GAME)
    else:
        state = rules.record_from_file(position).state()
        in_use = variant_of(state).rules
    if memory is None:
        memory = DEEP_MEMORY if deep else USUAL_MEMORY
    if jobs is None:
        jobs = max(1, min(available_cores(), memory // MEMORY_PER_JOB)) if scheduler is None else 1
    with (
        stop_on_signals() as stop,
        options.blamed_on(position or "the opening"),
        progress_bar(1, "{l_bar}{bar}| {elapsed}<{remaining}") as bar,
    ):

        def show_progress(fraction: float) -> None:
            bar.update(fraction - bar.n)

        def announce(sentence: str) -> None:
            bar.clear()
            note(sentence)

        result = gourdian.bounds(
            state,
            crows=crows,
            rules=in_use.overlay() if state is None else None,
            deep=deep,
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
            announce=announce,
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
    if result.interrupted and not any(pair.interval.samples for pair in result.results):
        note("No deal was finished, so nothing was saved." if csv or plot else None)
        return
    if csv is not None:
        bounds_files.write_csv(result, csv)
    if plot is not None:
        bounds_files.write_plot(result, in_use.caveat, plot)


def _fields(result: gourdian.Bounds) -> dict[str, object]:
    by_deal = ("scores", "luck", "limits", "finished")
    pairs = [
        {key: value for key, value in vars(pair).items() if key not in by_deal}
        | {
            "interval": vars(pair.interval),
            "unfinished": int((~pair.finished).sum()),
            "best_play_by_width": [
                {"width": width, "mean": mean, "stderr": error}
                for width, mean, error in pair.best_play_by_width
            ],
        }
        for pair in result.results
    ]
    return {"results": pairs, "interrupted": result.interrupted, "notes": result.notes}


def _lines(result: gourdian.Bounds) -> list[str]:
    estimates = [("Crows", "Our play, luck-adjusted", "Deals", "Deal known", "Deals", "Unfinished")]
    estimates += [
        (
            ",".join(pair.crows),
            _figure(pair.policy_mean, pair.policy_stderr),
            f"{len(pair.scores):,}",
            _figure(pair.relaxation_mean, pair.relaxation_stderr),
            f"{len(pair.limits):,}",
            f"{(~pair.finished).sum():,}",
        )
        for pair in result.results
    ]
    statements = [line for pair in result.results for line in (*wrapped(pair.statement), "")]
    if not any(pair.interval.samples for pair in result.results):
        return statements[:-1]
    heading = "The samples behind that, as means ± standard errors:"
    return [*statements, heading, *columns(estimates), *_best_play_lines(result)]


def _best_play_lines(result: gourdian.Bounds) -> list[str]:
    pairs = [pair for pair in result.results if pair.best_play_deals]
    if not pairs:
        return []
    heading = ("Crows", *(f"Width {width}" for width, *_ in pairs[0].best_play_by_width), "Deals")
    rows = [
        (
            ",".join(pair.crows),
            *(_figure(mean, error) for _, mean, error in pair.best_play_by_width),
            f"{pair.best_play_deals:,}",
        )
        for pair in pairs
    ]
    return ["", "An estimate of best play, not proven, by the width of its beam:", *columns([heading, *rows])]


def _figure(mean: float | None, error: float | None) -> str:
    """No sample is without error, however little its deals differ."""
    return f"{figure(mean, None)} ± <0.01" if error is not None and error < 0.005 else figure(mean, error)
