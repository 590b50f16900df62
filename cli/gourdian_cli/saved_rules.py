"""The rules that `rules edit` saves. Commands for people at a table use them; the others mention them."""

import os
from pathlib import Path

from gourdian.games import game_named, saved_rules_path
from gourdian_cli.terminal.output import note


def saved_path(game: str) -> Path:
    return saved_rules_path(game_named(game).game)


def usual_rules(game: str) -> str | None:
    """The saved file, if there is one. It says so, since nothing on the command line does."""
    path = saved_path(game)
    if not os.path.lexists(path):
        return None
    note(f"Using your saved rules, {path}; --rules default leaves them out.")
    return str(path)


def rules_at_the_table(game: str, given: str | None) -> str | None:
    return usual_rules(game) if given is None else given


def mention_saved_rules(game: str, given: str | None = None) -> None:
    """For a command whose figures must be the same on every machine, unless it is `given` rules."""
    if given is None and os.path.lexists(saved_path(game)):
        note("Using the shipped rules, not your saved rules; --rules saved uses those.")
