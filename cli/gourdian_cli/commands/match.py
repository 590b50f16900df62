from typing import Any

import click

import gourdian
from gourdian.matches import DEFAULT_DEALS, DEFAULT_ERROR_RATE, MOST_DEALS_TO_DECIDE
from gourdian_cli.contests import conclude, prepared, shared_options, watched
from gourdian_cli.reports import matches
from gourdian_cli.reports.match_csv import MATCH_CSV, match_rows
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note


@click.command("match")
@shared_options
@click.option(
    "--margin",
    type=float,
    metavar="M",
    help="Stop once the first agent is shown to be better than the second, or not better by this much. "
    "It is in points for solitaire, and otherwise a win rate such as 0.1. The default for --deals becomes "
    f"{MOST_DEALS_TO_DECIDE:,}.",
)
@click.option(
    "--error-rate",
    type=float,
    metavar="P",
    help=f"With --margin: the highest chance of a wrong verdict.  [default: {DEFAULT_ERROR_RATE}]",
)
def command(rules: RulesOption, as_json: bool, csv: str | None, **settings: Any) -> None:
    """Compare agents on the same deals.

    With --crows each agent plays every deal alone. Otherwise each has a seat, and every deal is played in
    every rotation. Ctrl-C ends the match early, with the deals that are complete.

    \b
    An agent is one of these, with options after a colon:
      random, simple   any legal move; rules of thumb
      guide            the rules of the manual's page on strategy
      instant          the evaluator, with no search: weights=FILE
      auto, expectimax, ismcts
                       time=S (default 0.1) or iterations=N for each turn,
                       threads=N, memory=MB, weights=FILE; for ismcts also
                       rollout=simple|random|learned
      openspiel        OpenSpiel's ISMCTS: time=S or iterations=N
      python           target=module.Class, which has choose(view, rng);
                       timeout=S; other options go to its constructor
      exec             command=PROGRAM ARGS, which answers lines of JSON;
                       timeout=S
    Any agent takes name=TEXT, and in solitaire rules=FILE.

    \b
    Example:
      gourdian match instant simple --crows aggressive,hungry --deals 200
      gourdian match auto:time=0.002 simple --deals 4 --jobs 2
      gourdian match instant simple --margin 0.1
    """
    margin, error_rate = settings["margin"], settings["error_rate"] or DEFAULT_ERROR_RATE
    if settings["deals"] is None:
        settings["deals"] = DEFAULT_DEALS if margin is None else MOST_DEALS_TO_DECIDE
    arguments = prepared(rules, settings, csv, MATCH_CSV)
    with watched() as watching:
        result = gourdian.match(**arguments, **watching)
    if as_json:
        test = {} if margin is None else {"margin": margin, "error_rate": error_rate}
        differences = [vars(difference) for difference in result.differences]
        conclude(result, {"differences": differences, "verdict": result.verdict, **test}, settings)
    else:
        verdict = [] if margin is None else matches.verdict_lines(result, margin, error_rate)
        conclude(result, matches.match_lines(result, settings["luck"]) + verdict, settings)
    if csv is not None and result.deals:  # an empty table must not replace an earlier one
        MATCH_CSV.write(csv, match_rows(result))
        note(f"Wrote {csv}")
