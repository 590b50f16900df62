import os
import secrets
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import click

import gourdian
from gourdian import GourdianError
from gourdian.engine import DEFAULT_SECONDS
from gourdian.errors import whole_number
from gourdian.formats import plain_word, read_text, write_atomically
from gourdian.games import DEFAULT_GAME, GAMES, choose_variant, game_named, read_record
from gourdian.model import FIRST_TRAINING_DEAL, LEVELS, Record
from gourdian.runtime import DEFAULT_MEMORY, MAX_SEED, Limits
from gourdian.session import Session, dealt_game
from gourdian_cli import options
from gourdian_cli.saved_rules import rules_at_the_table, usual_rules
from gourdian_cli.terminal.console import Console, turn_to_keyboard
from gourdian_cli.terminal.game_loop import GameLoop

_DEFAULT_LEVEL = "medium"
_TURNS_SHOWN = 3


@click.command("play")
@click.argument("start", metavar="[GAME | FILE]", type=options.FILE, default=DEFAULT_GAME)
@click.option("--table", is_flag=True, help="Follow a game played with real cards, with a hint every turn.")
@options.crows
@options.players
@click.option("--seat", type=int, metavar="N", help="Your seat.  [default: the one to move]")
@click.option("--humans", type=int, metavar="N", help="People at this keyboard, from that seat on.")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    help=f"Of the other seats.  [default: {_DEFAULT_LEVEL}]",
)
@options.deal
@click.option("--save-record", type=click.Path(readable=False), metavar="FILE", help="A new file to save in.")
@click.option("--time", type=float, metavar="S", help="Seconds for each hint.  [default: 2]")
@click.option("--iterations", type=int, metavar="N", help="Search this much for each hint instead.")
@options.threads
@options.seed
@options.rules
def command(
    start: str,
    table: bool,
    crows: str | None,
    players: int | None,
    seat: int | None,
    humans: int | None,
    level: str | None,
    deal: int | None,
    save_record: str | None,
    time: float | None,
    iterations: int | None,
    threads: int,
    seed: int,
    rules: str | None,
) -> None:
    """Play a game, or follow one at a real table.

    GAME is pumpkin (the default) or farmageddon. FILE is a position to start from, or the record of a game
    to resume. The record is saved after every move, by default in a new file such as pumpkin-1.toml.

    \b
    Example:
      gourdian play --crows greedy,shy
      gourdian play farmageddon --players 3 --level hard
      gourdian play --table --players 2 --seat 2
      gourdian play pumpkin-1.toml
    """
    Limits.checked(time, ("iterations", iterations), threads, DEFAULT_MEMORY, DEFAULT_SECONDS)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    record, own_file = _opened(start, crows, players, rules)
    seating = {"--humans": humans, "--level": level, "--deal": deal}
    if record.viewer is not None or (record.deal is not None and not table):
        _refuse(seating | {"--seat": seat}, f"{start} goes on as it began")
    else:
        own_file = None
        first = record.now.mover if seat is None else whole_number("seat", seat, 1, record.variant.seats) - 1
        if table:
            _refuse(seating, "--table follows real cards and real players")
            record = record.seen_by(first)
        else:
            deal = secrets.randbelow(FIRST_TRAINING_DEAL) if deal is None else deal
            record = dealt_game(record, deal, level or _DEFAULT_LEVEL, first, 1 if humans is None else humans)
            if level not in record.played_by:
                _refuse({"--level": level}, "no seat is left for an engine")
    path = own_file if own_file and save_record is None else _new_file(save_record, record.variant.game)
    session = Session(record, seed, partial(_save_or_stop, path))
    search = partial(
        gourdian.hint, time=time, iterations=iterations, top=_TURNS_SHOWN, threads=threads, seed=seed
    )
    _converse(session, search, path)


def _opened(
    start: str, crows: str | None, players: int | None, rules: str | None
) -> tuple[Record, Path | None]:
    """The record so far, and its file if saving over that would lose nothing, not even a comment."""
    names_a_file = os.path.lexists(start) or not start.replace(" ", "").isalpha()
    if plain_word(start) in GAMES or not names_a_file:
        variant = choose_variant(
            start, rules_at_the_table(game_named(start).game, rules), players=players, crows=crows
        )
        return Record(variant, variant.opening()), None
    _refuse({"--crows": crows, "--players": players}, f"{start} says who is playing")
    if start == "-":
        record = options.load_record(start, rules, usual_rules)
        turn_to_keyboard()
        return record, None
    text = read_text(start, gourdian.PositionError)
    record = read_record(text, start, rules, usual_rules)
    return record, Path(start) if text == record.dumps() else None


def _refuse(given: Mapping[str, object], reason: str) -> None:
    for flag, value in given.items():
        if value is not None:
            raise GourdianError(f"{flag} has no use here: {reason}")


def _new_file(name: str | None, game: str) -> Path:
    if name is None:
        return next(path for n in count(1) if not os.path.lexists(path := Path(f"{game}-{n}.toml")))
    if os.path.isfile(name):  # noqa: PTH113 (never raises)
        raise GourdianError(
            f"{name} exists; resume it with `gourdian play {shlex.quote(name)}`, or choose another"
        )
    return Path(name)


def _save_or_stop(path: Path, record: Record) -> None:
    """A game that can no longer be saved must not seem to go on safely, as it would after a bad move."""
    try:
        write_atomically(path, record.dumps().encode())
    except GourdianError as fault:
        raise click.ClickException(f"{fault}; the game stops here") from None


def _converse(session: Session, search: Callable[[gourdian.View], gourdian.Hint], path: Path) -> None:
    console, record, name = Console(), session.record, shlex.quote(str(path))
    write_atomically(path, record.dumps().encode())  # so that a bad path is found before the game begins
    deal = "" if record.deal is None else f"Deal {record.deal}. "
    console.tell(
        f"{deal}The record is in {path}.", *filter(None, [record.variant.rules.caveat, *session.notes])
    )
    with suppress(click.Abort, KeyboardInterrupt):
        GameLoop(session, console, search).run()
    _save_or_stop(path, record)  # Ctrl-C can come between a move and its save
    following = (
        f"Go over it with: gourdian review {name}"
        if record.now.is_over
        else f"Resume with: gourdian play {name}"
    )
    console.show([f"Saved. {following}"])
