"""The options and the reporting that `match`, `tournament` and `study` share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import click

import gourdian
from gourdian.matches import DEFAULT_DEALS, DEFAULT_TIMEOUT
from gourdian.model import Rules
from gourdian_cli import options
from gourdian_cli.reports import matches
from gourdian_cli.terminal.output import note, progress_bar, report, report_json, stop_on_signals

first_deal = click.option(
    "--first-deal", default=0, show_default=True, metavar="N", help="The number of the first deal."
)
jobs = click.option("--jobs", default=1, show_default=True, metavar="N", help="Processes to play in.")

_SHARED_OPTIONS = (
    click.argument("agents", metavar="AGENT...", nargs=-1, required=True),
    options.game,
    options.crows,
    click.option(
        "--deals", type=int, metavar="N", help=f"How many deals to play.  [default: {DEFAULT_DEALS}]"
    ),
    first_deal,
    click.option("--luck", is_flag=True, help="Also give luck-adjusted means."),
    click.option(
        "--timeout",
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="S",
        help="A bot's time limit for each decision, in seconds.",
    ),
    jobs,
    options.scheduler,
    options.file("--out", "Add a line of JSON to this file for each game."),
    click.option("--resume", is_flag=True, help="Keep the games in --out, and play only the rest."),
    options.seed,
    options.rules,
    options.as_json,
)


def shared_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED_OPTIONS):
        function = option(function)
    return function


@contextmanager
def watched() -> Iterator[dict[str, Any]]:
    """The arguments `progress` and `stop`. Meanwhile standard output is kept for the result."""
    with stop_on_signals() as stop, progress_bar(0) as bar, redirect_stdout(sys.stderr):

        def show_progress(done: int, total: int) -> None:
            if not bar.total:
                bar.total, bar.initial = total, done
            bar.update(done - bar.n)

        yield {"progress": show_progress, "stop": stop}


def conclude(
    result: "gourdian.MatchResult | gourdian.TournamentResult",
    shown: list[str] | dict[str, object],
    rules: Rules,
    settings: dict[str, Any],
) -> None:
    """`shown` is the result's lines, or its own keys of the JSON."""
    if isinstance(shown, list):
        report(shown, rules)
    else:
        fields = {"deals": result.deals, "agents": matches.agent_fields(result.agents), **shown}
        fields |= {"interrupted": result.interrupted, "notes": result.notes}
        fields |= {key: settings[key] for key in ("first_deal", "jobs")}
        report_json(fields, rules, seed=settings["seed"], seconds=result.seconds)
    note(*result.notes)
    if result.interrupted:
        advice = " Add --resume to play the rest." if settings["out"] else ""
        note(f"Stopped after {result.deals:,} of {settings['deals']:,} deals.{advice}")
