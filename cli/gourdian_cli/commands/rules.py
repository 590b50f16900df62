import os
import shlex
from pathlib import Path

import click

from gourdian import GourdianError
from gourdian.errors import shown, suggestion
from gourdian.formats import plain_word
from gourdian.games import DEFAULT_GAME, GAMES, SAVED, game_named, saved_rules_path
from gourdian.model import Rules, RulesDraft, Variant
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.asking import INTERVIEWS
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.output import report_json, say

_EDIT = "edit"
_WORDS = (_EDIT, *GAMES)
_NOT_FILE_NAMES = (SAVED, "default", "-")  # to --rules


@click.command("rules")
@click.argument(
    "words",
    nargs=-1,
    metavar="[edit] [GAME]",
    shell_complete=lambda _context, _argument, start: [word for word in _WORDS if word.startswith(start)],
)
@click.option("--game", metavar="GAME", help="pumpkin (the default) or farmageddon.")
@options.rules
@options.file("--out", "With edit: save the rules in this file instead.")
@options.as_json
def command(
    words: tuple[str, ...], game: str | None, rules: RulesOption, out: str | None, as_json: bool
) -> None:
    """List the cards and their sources, or enter your own.

    `gourdian rules edit` asks about your real cards and saves the answers in your configuration folder, where
    `new`, `hint`, `play`, `serve` and `train` find them.

    \b
    Example:
      gourdian rules --rules examples/gourds.toml
      gourdian rules farmageddon
      gourdian rules edit
    """
    kind = _game_meant(words, game)
    if _EDIT in map(plain_word, words):
        if as_json:
            raise GourdianError("`rules edit` is a conversation, so it has no --json")
        _edit(kind, RulesOption(rules.given, uses_saved=True).load(kind.game), out)
        return
    if out is not None:
        raise GourdianError("--out is only for `gourdian rules edit`")
    in_use, sheet = rules.load(kind.game), drawing.RULE_SHEETS[kind.game]
    if as_json:
        report_json({"game": kind.game, **sheet.fields(in_use)}, in_use)
    else:
        say(sheet.draw(in_use))


def _game_meant(words: tuple[str, ...], option: str | None) -> type[Variant]:
    for word in words:
        if plain_word(word) not in _WORDS:
            raise GourdianError(f"{shown(word)} is not known; {suggestion(plain_word(word), _WORDS)}")
    games = {game_named(word) for word in (*words, option) if word is not None and plain_word(word) != _EDIT}
    if len(games) > 1:
        raise GourdianError("give one game at a time")
    return games.pop() if games else GAMES[DEFAULT_GAME]


def _edit(kind: type[Variant], start: Rules, out: str | None) -> None:
    console = Console()
    interview = INTERVIEWS[kind.game](console, start)
    draft, path = interview.draft, saved_rules_path(kind.game) if out is None else Path(out)
    draft.check_path(path)
    console.tell("Have your cards at hand. Nothing is saved until the end, and Ctrl-C leaves.")
    interview.ask_cards()
    interview.ask_rulings()
    console.tell("", draft.rules.caveat or "No card is assumed any more.")
    console.show([f"The rules go in {path}" + ", replacing what is there" * os.path.lexists(path)])
    if not console.confirm("Save them?", out is None or not os.path.lexists(path)):
        return
    path = _save(console, draft, path)
    if path == saved_rules_path(kind.game):
        console.tell(
            "Saved. `new`, `hint`, `play`, `serve` and `train` now use them.",
            "Other commands take --rules saved.",
        )
    else:
        path = path.absolute() if str(path) in _NOT_FILE_NAMES else path
        console.show([f"Saved. Use --rules {shlex.quote(str(path))}"])
    console.tell("Your first hint or game will offer to fit the engine to them, for its crows or players.")


def _save(console: Console, draft: RulesDraft, path: Path) -> Path:
    """If the file cannot be written it asks for another, so that the answers are not lost."""
    while True:
        try:
            draft.save(path)
            return path
        except GourdianError as fault:
            console.refuse(fault)
            path = console.answer("Another file to save in", console.path_to_write)
