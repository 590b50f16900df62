import shlex
from contextlib import suppress
from typing import Any

import click

import gourdian
from gourdian.engine import DEFAULT_SECONDS, DEFAULT_TOP, ENGINES, ROLLOUTS, hint_fields
from gourdian.formats import write_atomically
from gourdian.games import DEFAULT_GAME, GAMES
from gourdian.model import variant_of
from gourdian.runtime import Limits
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.asking import FORMS
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.drawing import hints
from gourdian_cli.terminal.fitting import offer_fitting
from gourdian_cli.terminal.output import note, report, report_json, stop_on_signals


@click.command("hint")
@click.argument("position", metavar="[POS]", type=options.FILE, required=False)
@click.option("--time", type=float, metavar="S", help=f"Seconds to search.  [default: {DEFAULT_SECONDS:g}]")
@click.option("--iterations", type=int, metavar="N", help="Search this much, for the same hint every time.")
@click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    default="auto",
    show_default=True,
    help="The search to use.",
)
@click.option(
    "--rollout",
    type=click.Choice(ROLLOUTS, case_sensitive=False),
    help="How ismcts values a position.  [default: simple]",
)
@click.option("--top", default=DEFAULT_TOP, show_default=True, metavar="K", help="How many turns to show.")
@click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="TEXT",
    help="Also value this turn, or the best turn that starts with these moves. May be repeated.",
)
@options.weights
@options.threads
@options.memory
@options.seed
@options.rules_or_saved
@options.as_json
def command(position: str | None, rules: RulesOption, as_json: bool, **search: Any) -> None:
    """Rank the best turns, and say why.

    POS is a position file, a record, or - for standard input. Without it, you are asked for the table. The
    search sees only what the player to move has seen. Ctrl-C ends it early, with the best turns so far.

    \b
    Example:
      gourdian hint
      gourdian hint examples/midgame.toml --time 1
      gourdian hint examples/midgame.toml --move "play 3 e4"
    """
    # Bad limits are refused before any question is asked.
    Limits.checked(
        search["time"], ("iterations", search["iterations"]), search["threads"], search["memory"], None
    )
    uses_evaluator = search["engine"] != "ismcts" or search["rollout"] == "learned"
    may_fit = uses_evaluator and not as_json and search["weights"] is None

    def give_hint(state: gourdian.State) -> None:
        variant = variant_of(state)
        if may_fit and not state.is_over:
            offer_fitting(variant)
        with stop_on_signals() as stop:
            hint = gourdian.hint(state, **search, stop=stop)
        if as_json:
            fields = hint_fields(state, hint)
            report_json(
                fields, variant.rules, seed=search["seed"], threads=search["threads"], seconds=hint.seconds
            )
        else:
            report(hints.draw(state, hint), variant.rules)
        note(*hint.notes)

    if position is not None:
        state = rules.record_from_file(position).state_to_advise()
        with options.blamed_on(position):
            give_hint(state)
        return
    console = Console(err=True)
    state = _ask_for_table(console, rules)
    try:
        give_hint(state)
    finally:  # what was typed is worth keeping even if the search is refused
        _offer_to_save(console, state)


def _ask_for_table(console: Console, rules: RulesOption) -> gourdian.State:
    console.tell("Describe the table at the start of your turn. Enter takes the [default].")
    game = console.choose(f"Game, {' or '.join(GAMES)}", list(GAMES), DEFAULT_GAME)
    state = FORMS[game](console, rules.load(game)).fill_in()
    console.tell("")
    return state


def _offer_to_save(console: Console, state: gourdian.State) -> None:
    def save(name: str) -> None:
        if name.lower() in ("", "n", "no"):
            return
        if name.lower() in ("y", "yes"):
            raise gourdian.GourdianError("type a name for the file, like table.toml")
        path = console.path_to_write(name)
        write_atomically(path, state.dumps().encode())
        console.show(
            [f"Saved. Follow the game from here with: gourdian play --table {shlex.quote(str(path))}"]
        )

    with suppress(click.Abort):
        console.answer("To save this table, type a file name (Enter for no)", save, "")
