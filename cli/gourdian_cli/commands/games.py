from collections.abc import Iterable
from itertools import islice

import click

from gourdian import GourdianError
from gourdian.errors import counted, whole_number
from gourdian.matches import SavedGame, read_games
from gourdian_cli import options
from gourdian_cli.reports.cells import one_line
from gourdian_cli.terminal.output import columns, note, say

_MOST_GAMES = 10**12
_OTHER_RULES = "Some games were played by other rules; give those with --rules to see what they assume."


@click.command("games")
@click.argument("file", type=options.FILE)
@click.argument("number", type=int, required=False)
@options.file("--rules", "The games' rules, if FILE does not hold them.")
def command(file: str, number: int | None, rules: str | None) -> None:
    """List a match's games, or print one as a record.

    FILE is the --out of a match, a tournament or a study. With a game's NUMBER from the list, its record
    is printed, which `review` and the other commands read.

    \b
    Example:
      gourdian match simple random --deals 2 --out games.jsonl
      gourdian games games.jsonl
      gourdian games games.jsonl 3 > game.toml
    """
    if number is None:
        say(_listing(read_games(file), rules))
        return
    whole_number("a game's number", number, 1, _MOST_GAMES)
    if (game := next(islice(read_games(file), number - 1, None), None)) is None:
        raise GourdianError(f"{file} holds only {counted(sum(1 for _ in read_games(file)), 'game')}")
    try:
        say([game.record(rules).dumps().rstrip()])
    except GourdianError as cause:
        raise GourdianError(f"{file}, game {number}: {cause}") from None
    if fault := game.result.fault:
        note(f"Seat {fault.player + 1} forfeited where this record ends: {fault.reason}")


def _listing(games: Iterable[SavedGame], rules: str | None) -> list[str]:
    rows = [["Game", "Deal", "Scores", "Agents, by seat", ""]]
    caveats: dict[str, str | None] = {}  # by the rules' hash
    for number, game in enumerate(games, 1):
        if game.rules_hash not in caveats:
            variant = game.variant(rules)
            caveats[game.rules_hash] = variant.rules.caveat if variant else _OTHER_RULES
        fault = game.result.fault
        ending = f"seat {fault.player + 1} forfeited" if fault else " ".join(map(str, game.result.scores))
        remarks = [
            one_line("-".join(map(str, value))) for value in game.options.values() if isinstance(value, list)
        ]
        remarks += ["a copy"] * (game.result.copy_of is not None)
        seats = one_line(" v ".join(game.seats))
        rows.append([str(number), str(game.result.fixture.deal), ending, seats, ", ".join(remarks)])
    return [*columns(rows), *(f"\n{caveat}" for caveat in dict.fromkeys(caveats.values()) if caveat)]
