from typing import Any

import click

import gourdian
from gourdian.formats import check_distinct
from gourdian.matches import DEFAULT_DEALS
from gourdian_cli import options
from gourdian_cli.contests import conclude, shared_options, watched
from gourdian_cli.reports import matches
from gourdian_cli.reports.plots import PlotFile
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note


@click.command("tournament")
@shared_options
@click.option("--players", type=int, metavar="N", help="Seats at each table.  [default: 2]")
@options.file("--plot", "Draw the ratings: .pdf, .png or .svg.")
def command(rules: RulesOption, as_json: bool, plot: str | None, **settings: Any) -> None:
    """Rate any number of agents on the same deals.

    Every table of agents plays every deal in every rotation of its seats. With --crows each agent plays
    every deal alone, and the higher score wins. A bot that crashes, overruns its time limit or moves
    illegally forfeits that game. `gourdian match --help` lists the agents.

    \b
    Example:
      gourdian tournament instant simple random --deals 20
    """
    in_use = rules.load(settings["game"])
    if settings["deals"] is None:
        settings["deals"] = DEFAULT_DEALS
    check_distinct({"--out": settings["out"], "--plot": plot})
    if plot is not None:
        PlotFile(plot, "tournament").check()
    with watched() as watching:
        result = gourdian.tournament(**settings, **watching, rules=in_use.overlay())
    if as_json:
        fields: dict[str, object] = {
            "ratings": [vars(rating) for rating in result.ratings],
            "cross_table": result.cross_table,
            "forfeits": [vars(forfeit) for forfeit in result.forfeits],
        }
        conclude(result, fields, in_use, settings)
    else:
        solitaire = settings["crows"] is not None or settings["players"] == 1
        conclude(result, matches.tournament_lines(result, solitaire, settings["luck"]), in_use, settings)
    if plot is not None and result.deals:  # an empty plot must not replace an earlier one
        PlotFile(plot, "tournament").save(matches.ratings_figure(result, in_use.caveat))
        note(f"Wrote {plot}")
