import os
import shlex
from contextlib import suppress
from functools import partial

import click

import gourdian
from gourdian import GourdianError
from gourdian.engine import DEFAULT_SECONDS
from gourdian.errors import whole_number
from gourdian.formats import plain_word
from gourdian.games import DEFAULT_GAME, GAMES
from gourdian.model import LEVELS, Record
from gourdian.runtime import DEFAULT_MEMORY, MAX_SEED, Limits
from gourdian.session import (
    DEFAULT_LEVEL,
    RecordFile,
    SaveError,
    Seating,
    Session,
    UnusedSettingError,
    new_record,
)
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.console import Console, turn_to_keyboard
from gourdian_cli.terminal.fitting import game_console, offer_fitting
from gourdian_cli.terminal.game_loop import GameLoop, Search
from gourdian_cli.terminal.output import note

_TURNS_SHOWN = 3


@click.command("play")
@click.argument("start", metavar="[GAME | FILE]", type=options.FILE, default=DEFAULT_GAME)
@click.option("--table", is_flag=True, help="Follow a game played with real cards, with a hint every turn.")
@options.crows
@options.players
@click.option("--seat", type=int, metavar="N", help="Your seat.  [default: the one to move]")
@click.option(
    "--humans", type=int, metavar="N", help="How many people share this keyboard, seated from --seat on."
)
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    help=f"How well the engine plays the other seats.  [default: {DEFAULT_LEVEL}]",
)
@click.option("--teach", is_flag=True, help="Stop at a large mistake, and offer another try.")
@options.deal
@options.file("--save-record", "Save the game in this new file.")
@click.option(
    "--time", type=float, metavar="S", help=f"Seconds for each hint.  [default: {DEFAULT_SECONDS:g}]"
)
@click.option("--iterations", type=int, metavar="N", help="Search this much for each hint instead.")
@options.threads
@options.seed
@options.rules_or_saved
def command(
    start: str,
    table: bool,
    crows: str | None,
    players: int | None,
    seat: int | None,
    humans: int | None,
    level: str | None,
    teach: bool,
    deal: int | None,
    save_record: str | None,
    time: float | None,
    iterations: int | None,
    threads: int,
    seed: int,
    rules: RulesOption,
) -> None:
    """Play a game, or follow one at a real table.

    GAME is pumpkin (the default) or farmageddon. FILE is a position to start from, or the record of a game
    to resume. The record is saved after every move, by default in a new file such as pumpkin-1.toml.
    During the game, type `help` to see how to get a hint, undo a turn or correct a slip.

    \b
    Example:
      gourdian play --crows greedy,shy
      gourdian play farmageddon --players 3 --level hard
      gourdian play --table --players 2 --seat 2
      gourdian play pumpkin-1.toml
    """
    limits = Limits.checked(time, ("iterations", iterations), threads, DEFAULT_MEMORY, DEFAULT_SECONDS)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    try:
        file, opened = _opened(start, crows, players, rules)
        record = Seating(table, seat, humans, level, deal).apply(opened)
        if teach and record.viewer is not None:
            raise UnusedSettingError("teach", "with real cards there is a hint before every turn")
    except UnusedSettingError as fault:
        raise GourdianError(f"--{fault}") from None
    if save_record is not None:
        file = RecordFile.create_as(record, save_record)
    elif file is None or record is not opened or not file.is_replaceable:
        if file is not None and record is opened:
            note(f"{start} was edited by hand or has other rules, so it is left as it is.")
        file = RecordFile.create(record)
    else:
        file.check_writable()
    if not record.now.is_over:
        offer_fitting(record.variant)
    with gourdian.Engine(threads=threads) as engine:
        search = partial(
            engine.analyse, time=limits.seconds, iterations=limits.work, top=_TURNS_SHOWN, seed=seed
        )
        try:
            _converse(Session(record, seed, file.save), file, search, teach)
        except SaveError as fault:
            raise click.ClickException(f"{fault}; the game stops here") from None


def _opened(
    start: str, crows: str | None, players: int | None, rules: RulesOption
) -> tuple[RecordFile | None, Record]:
    """The record so far, with its file if it has one."""
    names_a_file = os.path.lexists(start) or not start.replace(" ", "").isalpha()
    if plain_word(start) in GAMES or not names_a_file:
        return None, new_record(start, rules.load(start).overlay(), players=players, crows=crows)
    if crows is not None or players is not None:
        raise UnusedSettingError("players" if crows is None else "crows", f"{start} says who is playing")
    if start != "-":
        return RecordFile.open(start, rules.given, rules.usual)
    record = rules.record_from_file(start)
    turn_to_keyboard()
    return None, record


def _converse(session: Session, file: RecordFile, search: Search, teach: bool) -> None:
    console, record = Console(), session.record
    deal = "" if record.deal is None else f"Deal {record.deal}. "
    console.tell(
        f"{deal}The record is in {file.path}.", *filter(None, [record.variant.rules.caveat, *session.notes])
    )
    with suppress(click.Abort, KeyboardInterrupt), game_console(record) as waiting:
        GameLoop(session, file, waiting, search, teaches=teach).run()
    file.save(record)  # a save that Ctrl-C interrupted may have written a move that was then taken back
    name = shlex.quote(str(file.path))
    following = (
        f"Go over it with: gourdian review {name}"
        if record.now.is_over
        else f"Resume with: gourdian play {name}"
    )
    console.show([f"Saved. {following}"])
