import secrets
from contextlib import suppress

import click

import gourdian
from gourdian.games import DEFAULT_GAME
from gourdian.model import FIRST_TRAINING_DEAL
from gourdian.puzzles import DEFAULT_CARDS, DEFAULT_COUNT, MAX_CARDS, MIN_CARDS, puzzles_fields
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal import quiz
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.output import fraction_bar, note, report, report_json, stop_on_signals


@click.command("puzzles")
@click.argument("records", metavar="[RECORD]...", type=options.FILE, nargs=-1)
@click.option("--count", default=DEFAULT_COUNT, show_default=True, metavar="N", help="How many to find.")
@click.option(
    "--cards",
    type=int,
    metavar="N",
    help=f"The cards left in each endgame, from {MIN_CARDS} to {MAX_CARDS}.  [default: {DEFAULT_CARDS}]",
)
@options.crows
@click.option(
    "--seed", type=int, metavar="N", help="Chooses the endgames.  [default: random at a keyboard, or 0]"
)
@options.rules_or_saved
@options.as_json
def command(
    records: tuple[str, ...],
    count: int,
    cards: int | None,
    crows: str | None,
    seed: int | None,
    rules: RulesOption,
    as_json: bool,
) -> None:
    """Practise on solved endgames, or on your own mistakes.

    Without a RECORD, the puzzles are solitaire endgames in which every wrong turn costs a seed or more. With
    records, they are the worst mistakes that you made in those games. At a keyboard you are asked for your
    turn; otherwise the puzzles are printed, and then their answers.

    \b
    Example:
      gourdian puzzles --cards 7
      gourdian puzzles pumpkin-1.toml pumpkin-2.toml
    """
    console, games = Console(), [rules.record_from_file(path) for path in records]
    asks = console.is_terminal and not as_json
    if seed is None:
        seed = secrets.randbelow(FIRST_TRAINING_DEAL) if asks and not games else 0
    in_use, so_far = games[0].variant.rules if games else rules.load(DEFAULT_GAME), list[gourdian.Puzzle]()
    with stop_on_signals() as stop, fraction_bar() as show_progress:

        def note_progress(puzzle: gourdian.Puzzle) -> None:
            so_far.append(puzzle)
            show_progress(len(so_far) / count)

        found = gourdian.puzzles(
            games,
            count=count,
            cards=cards,
            crows=crows,
            rules=None if games else in_use.overlay(),
            seed=seed,
            progress=note_progress,
            stop=stop,
        )
    if as_json:
        report_json(puzzles_fields(found), in_use, seed=seed)
    elif asks and found.puzzles:
        console.tell(
            *filter(None, [None if games else f"These are the puzzles of --seed {seed}.", in_use.caveat])
        )
        with suppress(click.Abort):
            quiz.ask_all(console, found.puzzles)
    elif found.puzzles:
        report(quiz.sheet(found.puzzles), in_use)
    note(*found.notes)
