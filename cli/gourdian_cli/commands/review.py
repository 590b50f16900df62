from pathlib import Path

import click

from gourdian.formats import OutputKind
from gourdian.review import DEFAULT_SAMPLES, DEFAULT_SECONDS, JudgedTurn, Review, review
from gourdian.runtime import DEFAULT_MEMORY, Limits
from gourdian_cli import options
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.drawing import reviews
from gourdian_cli.terminal.output import note, progress_bar, report, report_json, stop_on_signals
from gourdian_cli.web import review_page

_PAGE = OutputKind.starting_with("a review", review_page.OPENING.encode())


@click.command("review")
@click.argument("record", type=options.FILE)
@click.option("--seat", type=int, metavar="N", help="Judge only this seat.")
@click.option(
    "--time", type=float, metavar="S", help=f"Seconds to search each turn.  [default: {DEFAULT_SECONDS}]"
)
@click.option("--iterations", type=int, metavar="N", help="Search this much, for the same review every time.")
@click.option(
    "--samples",
    default=DEFAULT_SAMPLES,
    show_default=True,
    metavar="N",
    help="Deals to compare two turns on.",
)
@click.option("--html", type=click.Path(readable=False), metavar="FILE", help="Also write one web page.")
@options.threads
@options.seed
@options.rules
@options.as_json
def command(
    record: str,
    seat: int | None,
    time: float | None,
    iterations: int | None,
    samples: int,
    html: str | None,
    threads: int,
    seed: int,
    rules: str | None,
    as_json: bool,
) -> None:
    """Go over a game: each turn's cost, the luck, the worst mistakes.

    RECORD is a file such as `gourdian play` saves, or - for standard input. Each turn is judged only by what
    its player could see. Ctrl-C ends the review early, with the turns judged so far.

    \b
    Example:
      gourdian review pumpkin-1.toml --html review.html
    """
    limits = Limits.checked(time, ("iterations", iterations), threads, DEFAULT_MEMORY, DEFAULT_SECONDS)
    game = options.load_record(record, rules)
    if html is not None:
        _PAGE.check(html)
    bar_layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with (
        stop_on_signals() as stop,
        options.blamed_on(record),
        progress_bar(len(game.steps), bar_layout) as bar,
    ):
        result = review(
            game, seat=seat, limits=limits, samples=samples, seed=seed, progress=bar.update, stop=stop
        )
    if as_json:
        report_json(_fields(result), game.variant.rules, seed=seed, threads=threads)
    else:
        report(reviews.draw(result), game.variant.rules)
    note(*result.notes)
    if html is not None:
        _PAGE.write(html, review_page.page(result, Path(record).name).encode(errors="replace"))
        note(f"Wrote {html}")


def _fields(result: Review) -> dict[str, object]:
    return {
        "game": result.end.game,
        "value_kind": result.value_kind,
        "turns": [_turn_fields(turn) for turn in result.turns],
        "totals": [
            {"seat": player + 1, "turns": turns, "mistakes": mistakes, "cost": cost, "luck": luck}
            for player, turns, mistakes, cost, luck in result.totals
        ],
        "complete": result.complete,
        "notes": result.notes,
        "result": drawing.result_fields(result.end),
    }


def _turn_fields(turn: JudgedTurn) -> dict[str, object]:
    return {
        "turn": turn.number,
        "seat": turn.player + 1,
        "drawn": [str(move) for move in turn.drawn],
        "luck": turn.luck,
        "moves": [str(move) for move in turn.played],
        "best_moves": [str(move) for move in turn.best],
        "best_value": turn.value,
        "cost": turn.cost,
        "stderr": turn.stderr,
        "exact": turn.exact,
        "mistake": turn.is_mistake,
        "position": turn.position.dumps(),
    }
