from typing import Any

import click

import gourdian
from gourdian.matches import DEFAULT_DEALS
from gourdian_cli import options
from gourdian_cli.contests import conclude, prepared, rules_of, shared_options, watched
from gourdian_cli.reports import matches
from gourdian_cli.reports.match_csv import TOURNAMENT_CSV, tournament_rows
from gourdian_cli.reports.plots import PlotFile
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note


@click.command("tournament")
@shared_options
@click.option("--players", type=int, metavar="N", help="Seats at each table.  [default: 2]")
@options.file("--plot", "Draw the ratings: .pdf, .png or .svg.")
def command(rules: RulesOption, as_json: bool, csv: str | None, plot: str | None, **settings: Any) -> None:
    """Rate any number of agents on the same deals.

    Every table of agents plays every deal in every rotation of its seats. With --crows each agent plays
    every deal alone, and the higher score wins. A bot that crashes, overruns its time limit or moves
    illegally forfeits that game. `gourdian match --help` lists the agents. To add an agent to a finished
    tournament, name it with the others and --resume the file of the games.

    \b
    Example:
      gourdian tournament instant simple random --deals 20
    """
    if settings["deals"] is None:
        settings["deals"] = DEFAULT_DEALS
    arguments = prepared(rules, settings, csv, TOURNAMENT_CSV, plot)
    if plot is not None:
        PlotFile(plot, "tournament").check()
    with watched() as watching:
        result = gourdian.tournament(**arguments, **watching)
    if as_json:
        fields: dict[str, object] = {
            "ratings": [vars(rating) for rating in result.ratings],
            "cross_table": result.cross_table,
            "forfeits": [vars(forfeit) for forfeit in result.forfeits],
        }
        conclude(result, fields, settings)
    else:
        conclude(result, matches.tournament_lines(result, settings["luck"]), settings)
    if not result.deals:
        return  # an earlier tournament's files are worth more than empty ones
    if csv is not None:
        TOURNAMENT_CSV.write(csv, tournament_rows(result))
        note(f"Wrote {csv}")
    if plot is not None:
        PlotFile(plot, "tournament").save(matches.ratings_figure(result, rules_of(result).caveat))
        note(f"Wrote {plot}")
