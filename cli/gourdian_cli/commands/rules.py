import os
from contextlib import suppress
from pathlib import Path

import click

from gourdian import GourdianError
from gourdian.errors import shown, suggestion
from gourdian.formats import FORMAT, plain_word, write_atomically
from gourdian.games import DEFAULT_GAME, GAMES, game_named, load_rules
from gourdian.model import Rules, Variant
from gourdian.runtime import MAX_SECONDS
from gourdian_cli import options
from gourdian_cli.commands import train
from gourdian_cli.saved_rules import rules_at_the_table, saved_path
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.asking import DRAFTS
from gourdian_cli.terminal.asking.rules_draft import RulesDraft
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.output import note, report_json, say

_EDIT = "edit"
_WORDS = (_EDIT, *GAMES)


@click.command("rules")
@click.argument(
    "words",
    nargs=-1,
    metavar="[edit] [GAME]",
    shell_complete=lambda _context, _argument, start: [word for word in _WORDS if word.startswith(start)],
)
@click.option("--game", metavar="GAME", help="pumpkin (the default) or farmageddon.")
@options.rules
@click.option("--out", type=click.Path(readable=False), metavar="FILE", help="With edit: save here instead.")
@options.as_json
def command(
    words: tuple[str, ...], game: str | None, rules: str | None, out: str | None, as_json: bool
) -> None:
    """List the cards and where each fact comes from, or correct them.

    `gourdian rules edit` asks about your real cards and saves the answers in your configuration folder, where
    `new`, `hint` and `play` find them.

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
        _edit(kind, rules, out)
        return
    if out is not None:
        raise GourdianError("--out is only for `gourdian rules edit`")
    in_use, sheet = load_rules(kind, rules), drawing.RULE_SHEETS[kind.game]
    if as_json:
        report_json({"game": kind.game, **sheet.fields(in_use)}, in_use)
        return
    say(sheet.draw(in_use))
    if rules is None and os.path.lexists(saved := saved_path(kind.game)):
        note(f"These are the shipped rules. To list those that you saved, add --rules {saved}")


def _game_meant(words: tuple[str, ...], option: str | None) -> type[Variant]:
    for word in words:
        if plain_word(word) not in _WORDS:
            raise GourdianError(f"{shown(word)} is not known; {suggestion(plain_word(word), _WORDS)}")
    games = {game_named(word) for word in (*words, option) if word is not None and plain_word(word) != _EDIT}
    if len(games) > 1:
        raise GourdianError("give one game at a time")
    return games.pop() if games else GAMES[DEFAULT_GAME]


def _edit(kind: type[Variant], start: str | None, out: str | None) -> None:
    console = Console()
    draft = DRAFTS[kind.game](console, load_rules(kind, rules_at_the_table(kind.game, start)))
    console.tell("Have your cards at hand. Nothing is saved until the end, and Ctrl-C leaves.")
    draft.walk_through()
    console.tell("", draft.rules.caveat or "No card is assumed any more.")
    path = saved_path(kind.game) if out is None else Path(out)
    console.show([f"The rules go in {path}" + ", replacing what is there" * os.path.lexists(path)])
    if not console.confirm("Save them?", out is None or not os.path.lexists(path)):
        return
    path = _save(console, path, kind, draft.rules)
    used = (
        "`new`, `hint` and `play` now use them. Other commands take"
        if path == saved_path(kind.game)
        else "Use"
    )
    console.show([f"Saved. {used} --rules {path}"])
    if draft.rules.hash != kind.read_rules(None).hash:
        _offer_training(console, draft, path)


def _save(console: Console, path: Path, kind: type[Variant], rules: Rules) -> Path:
    """If the file cannot be written it asks for another, so that the answers are not lost."""
    import tomli_w

    text = tomli_w.dumps({"format": FORMAT, "game": kind.game, **rules.overlay()})
    while True:
        try:
            with suppress(OSError):  # writing then says what is wrong
                path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text.encode())
            return path
        except GourdianError as fault:
            console.refuse(fault)
            path = console.answer("Another file to save in", console.path_to_write)


def _offer_training(console: Console, draft: RulesDraft, path: Path) -> None:
    console.tell("The evaluator was trained for the shipped cards. Training for yours makes hints stronger.")
    with suppress(click.Abort):
        if console.confirm("Train now?", False):
            variant = draft.ask_company()
            seconds = console.number("Seconds to train for", 1, MAX_SECONDS, 300)
            arguments = [*variant.flags.split(), "--time", str(seconds), "--rules", str(path)]
            with train.command.make_context("train", arguments) as context:
                train.command.invoke(context)
            return
    console.show([f"To train later: gourdian train --game {draft.kind.game} --rules {path}"])
