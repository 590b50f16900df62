"""The options and the reporting that `match`, `tournament` and `study` share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import click

import gourdian
from gourdian.formats import check_distinct
from gourdian.games import DEFAULT_GAME, game_named, load_rules
from gourdian.matches import DEFAULT_DEALS, DEFAULT_TIMEOUT
from gourdian.model import Rules
from gourdian_cli import options
from gourdian_cli.reports import matches
from gourdian_cli.reports.csv_files import CsvKind
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note, progress_bar, report, report_json, stop_on_signals

first_deal = click.option(
    "--first-deal", default=0, show_default=True, metavar="N", help="The number of the first deal."
)
jobs = click.option("--jobs", default=1, show_default=True, metavar="N", help="Processes to play in.")
crows_or_all = click.option(
    "--crows",
    metavar="A,B",
    help="Solitaire against two of aggressive, greedy, hungry, shy; or all six pairs.",
)
out = options.file("--out", "Add a line of JSON to this file for each game.")
resume = click.option("--resume", is_flag=True, help="Keep the games in --out, and play only the rest.")

_SHARED_OPTIONS = (
    click.argument("agents", metavar="AGENT...", nargs=-1, required=True),
    click.option("--game", metavar="GAME", help=f"pumpkin or farmageddon.  [default: {DEFAULT_GAME}]"),
    crows_or_all,
    click.option("--start", type=options.FILE, metavar="POS", help="Play every deal on from this position."),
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
    out,
    resume,
    options.file("--csv", "Save the table as CSV."),
    options.seed,
    options.rules,
    options.as_json,
)


def shared_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED_OPTIONS):
        function = option(function)
    return function


def prepared(
    rules: RulesOption, settings: dict[str, Any], csv: str | None, kind: CsvKind, plot: str | None = None
) -> dict[str, Any]:
    """The library's arguments, with the position or the rules loaded. It checks the outputs first."""
    start = settings["start"]
    check_distinct({"--start": start, "--out": settings["out"], "--csv": csv, "--plot": plot})
    if csv is not None:
        kind.check(csv)
    if start is not None:
        return settings | {"start": rules.record_from_file(start).state()}
    return settings | {"rules": rules.load(settings["game"] or DEFAULT_GAME).overlay()}


def rules_of(result: "gourdian.MatchResult | gourdian.TournamentResult") -> Rules:
    return load_rules(game_named(result.game), result.rules)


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
    settings: dict[str, Any],
) -> None:
    """`shown` is the result's lines, or its own keys of the JSON."""
    rules = rules_of(result)
    if isinstance(shown, list):
        report(shown, rules)
    else:
        fields = {"deals": result.deals, "agents": matches.agent_fields(result.agents), **shown}
        fields |= {"variants": matches.variant_fields(result)}
        fields |= {"interrupted": result.interrupted, "notes": result.notes}
        fields |= {key: settings[key] for key in ("first_deal", "jobs")}
        report_json(fields, rules, seed=settings["seed"], seconds=result.seconds)
    note(*result.notes)
    note_if_stopped(result, settings)


def note_if_stopped(
    result: "gourdian.MatchResult | gourdian.TournamentResult | gourdian.Study", settings: dict[str, Any]
) -> None:
    if result.interrupted:
        advice = " Add --resume to play the rest." if settings["out"] else ""
        note(f"Stopped after {result.deals:,} of {settings['deals']:,} deals.{advice}")
