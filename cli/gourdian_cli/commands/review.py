from pathlib import Path
from typing import Any

import click

from gourdian.formats import OutputKind
from gourdian.review import DEFAULT_SAMPLES, review, review_fields
from gourdian_app import review_file
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.drawing import reviews
from gourdian_cli.terminal.fitting import offer_fitting
from gourdian_cli.terminal.output import fraction_bar, note, report, report_json, stop_on_signals

_PAGE = OutputKind.starting_with("a review", review_file.OPENING.encode())


@click.command("review")
@click.argument("record", type=options.FILE)
@click.option("--seat", type=int, metavar="N", help="Judge only this seat.")
@click.option(
    "--time", type=float, metavar="S", help="Seconds to search each turn. The verdicts may then vary."
)
@click.option(
    "--iterations", type=int, metavar="N", help="Search each turn this much, not the default amount."
)
@click.option(
    "--samples",
    default=DEFAULT_SAMPLES,
    show_default=True,
    metavar="N",
    help="Deals to play a mistake out on, for its reasons.",
)
@options.file("--html", "Also save the review as one web page.")
@options.all_hands
@options.threads
@options.seed
@options.rules
@options.as_json
def command(record: str, html: str | None, rules: RulesOption, as_json: bool, **settings: Any) -> None:
    """Go over a game, and find its mistakes and its luck.

    RECORD is a file such as `gourdian play` saves, or - for standard input. Each turn is judged only by what
    its player could see. Ctrl-C ends the review early, with the turns judged so far.

    \b
    Example:
      gourdian review pumpkin-1.toml --html review.html
    """
    game = rules.record_from_file(record)
    if html is not None:
        _PAGE.check(html)
    if game.has_decisions and not as_json:
        offer_fitting(game.variant)
    with stop_on_signals() as stop, options.blamed_on(record), fraction_bar() as show_progress:
        result = review(
            game, **settings, progress=lambda done, total: show_progress(done / max(total, 1)), stop=stop
        )
    if as_json:
        report_json(
            review_fields(result), game.variant.rules, seed=settings["seed"], threads=settings["threads"]
        )
    else:
        report(reviews.draw(result), game.variant.rules)
    note(*result.notes)
    if html is not None and (result.turns or result.complete):  # a run stopped at once replaces nothing
        _PAGE.write(html, review_file.page(result, Path(record).name).encode(errors="replace"))
        note(f"Wrote {html}")
