import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from typing import Any

import click

import gourdian
from gourdian.formats import check_distinct
from gourdian.studies import DEFAULT_AGENT, DEFAULT_FIT_GAMES, DEFAULT_STUDY_DEALS
from gourdian_cli import options
from gourdian_cli.contests import crows_or_all, first_deal, jobs, note_if_stopped, out, resume
from gourdian_cli.reports.plots import PlotFile
from gourdian_cli.reports.study_csv import STUDY_CSV, study_rows
from gourdian_cli.reports.study_plot import study_figure
from gourdian_cli.reports.study_tables import study_lines
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note, progress_bar, report_json, say, stop_on_signals


@click.command("study")
@options.game
@crows_or_all
@options.players
@click.option("--deals", default=DEFAULT_STUDY_DEALS, show_default=True, metavar="N", help="Deals to play.")
@first_deal
@click.option(
    "--agent",
    default=DEFAULT_AGENT,
    show_default=True,
    metavar="AGENT",
    help="Who plays every seat; `gourdian match --help` lists the agents.",
)
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=A,B,C",
    help="Play each of these values of a rules file's key, and compare every two.",
)
@click.option(
    "--fit-games",
    type=int,
    metavar="N",
    help=f"Games of self-play that fit the agent to each value first.  [default: {DEFAULT_FIT_GAMES}]",
)
@click.option("--luck/--no-luck", default=True, help="Give luck-adjusted means too, or save the time.")
@out
@resume
@options.file("--csv", "Save every figure as CSV.")
@options.file("--plot", "Draw the figures: .pdf, .png or .svg.")
@jobs
@options.scheduler
@options.seed
@options.rules
@options.as_json
def command(
    vary: tuple[str, ...],
    csv: str | None,
    plot: str | None,
    rules: RulesOption,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure how a game, or a change of its rules, plays.

    One agent plays every seat. You get the scores, the wins by seat, the lengths of the games, and how often
    each card is played and what it scores. Ctrl-C ends the study early, with the deals that are complete.

    \b
    Example:
      gourdian study --game farmageddon --players 4 --plot farm.png
      gourdian study --crows all --csv crows.csv
      gourdian study --vary powers.extra_discard=2,0,false
    """
    if len(vary) > 1:
        raise gourdian.GourdianError("give --vary once; --rules can change other rules for every variant")
    in_use = rules.load(settings["game"])
    check_distinct({"--out": settings["out"], "--csv": csv, "--plot": plot})
    if csv is not None:
        STUDY_CSV.check(csv)
    if plot is not None:
        PlotFile(plot, "study").check()
    with stop_on_signals() as stop, _bar_for_each_stage() as progress, redirect_stdout(sys.stderr):
        result = gourdian.study(
            **settings, vary=vary[0] if vary else None, rules=in_use.overlay(), progress=progress, stop=stop
        )
    if as_json:
        fields = asdict(result) | {key: settings[key] for key in ("first_deal", "jobs")}
        report_json(fields, in_use, seed=settings["seed"])
    elif result.deals:
        say(study_lines(result))
    note(*result.notes)
    note_if_stopped(result, settings)
    if not result.deals:
        return  # an earlier study's files are worth more than empty ones
    if csv is not None:
        STUDY_CSV.write(csv, study_rows(result))
        note(f"Wrote {csv}")
    if plot is not None:
        PlotFile(plot, "study").save(study_figure(result))
        note(f"Wrote {plot}")


@contextmanager
def _bar_for_each_stage() -> Iterator[Callable[[str, int, int], None]]:
    with progress_bar(0) as bar:
        stages = set()

        def show_progress(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages.add(stage)
                bar.set_description(stage.capitalize(), refresh=False)
                bar.reset(total)
                if stage == "fitting" and bar.disable:  # there is no terminal, and the wait may be long
                    note(f"Fitting the agent to each variant, on {total:,} games in all.")
            bar.update(done - bar.n)

        yield show_progress
