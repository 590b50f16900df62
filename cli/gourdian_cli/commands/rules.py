import os
import shlex
from pathlib import Path

import click

import gourdian
from gourdian import GourdianError
from gourdian.errors import counted, shown, suggestion
from gourdian.formats import plain_word
from gourdian.games import (
    DEFAULT_GAME,
    GAMES,
    SAVED,
    game_named,
    has_saved_rules,
    load_rules,
    saved_draft,
    saved_rules_path,
    set_saved_rules_aside,
)
from gourdian.model import Rules, RulesDraft, Variant, company_called
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.asking import INTERVIEWS
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.output import fraction_bar, no_dash, report, report_json, say, stop_on_signals

_EDIT, _SHARE, _USE = _ACTIONS = "edit", "share", "use"
_WORDS = (*_ACTIONS, *GAMES)
_DEFAULT = "default"
_NOT_FILE_NAMES = (SAVED, _DEFAULT)  # to --rules


@click.command("rules")
@click.argument(
    "words",
    nargs=-1,
    metavar="[edit | share FILE | use FILE] [GAME]",
    shell_complete=lambda _context, _argument, start: [word for word in _WORDS if word.startswith(start)],
)
@click.option("--game", metavar="GAME", help="pumpkin (the default) or farmageddon.")
@options.rules_or_saved
@options.file("--out", "With edit: save the rules in this file instead.")
@options.as_json
def command(
    words: tuple[str, ...], game: str | None, rules: RulesOption, out: str | None, as_json: bool
) -> None:
    """List the cards, enter your own, or share them.

    `rules edit` asks about your real cards, and saves the answers where the other commands find them.
    `rules share` writes one file with your cards and their fits, and `rules use` makes such a file, or a
    rules file, your saved rules. `rules use default` goes back to the shipped ones.

    \b
    Example:
      gourdian rules --rules examples/gourds.toml
      gourdian rules farmageddon
      gourdian rules edit
      gourdian rules share cards.gourdian --rules examples/my-cards.toml
    """
    action, file, named = _parsed(words, game)
    kind = named or GAMES[DEFAULT_GAME]
    if out is not None and action != _EDIT:
        raise GourdianError("--out is only for `gourdian rules edit`")
    if action == _EDIT:
        if as_json:
            raise GourdianError("`rules edit` is a conversation, so it has no --json")
        _edit(kind, rules, out)
    elif action == _SHARE:
        _share(no_dash(file), kind, rules.load(kind.game), as_json)
    elif action == _USE:
        if rules.given is not None or (named is not None and file != _DEFAULT):
            raise GourdianError("`rules use` takes the game and its rules from the file, so give only that")
        if file == _DEFAULT:
            _use_shipped(kind, as_json)
        else:
            _use(no_dash(file), as_json)
    else:
        in_use, sheet = rules.load(kind.game), drawing.RULE_SHEETS[kind.game]
        if as_json:
            report_json({"game": kind.game, **sheet.fields(in_use)}, in_use)
        else:
            say(sheet.draw(in_use))


def _parsed(words: tuple[str, ...], option: str | None) -> tuple[str | None, str, type[Variant] | None]:
    """The action, its file if it takes one, and the game."""
    action, file, games, rest = None, "", [] if option is None else [option], iter(words)
    for word in rest:
        if (plain := plain_word(word)) not in _WORDS:
            raise GourdianError(f"{shown(word)} is not known; {suggestion(plain, _WORDS)}")
        if plain in GAMES:
            games.append(plain)
        elif action is not None:
            raise GourdianError(f"give {action} or {plain}, not both")
        elif (action := plain) != _EDIT and not (file := next(rest, "")):
            raise GourdianError(f"name the file, as in `gourdian rules {action} cards.gourdian`")
    if len(kinds := set(map(game_named, games))) > 1:
        raise GourdianError("give one game at a time")
    return action, file, kinds.pop() if kinds else None


def _share(file: str, kind: type[Variant], rules: Rules, as_json: bool) -> None:
    fits = gourdian.share_rules(file, kind.game, rules=rules.overlay())
    if as_json:
        report_json({"game": kind.game, "path": file, "fits": fits}, rules)
        return
    lines = [f"Saved the cards and {counted(len(fits), 'fit')} in {file}"]
    lines += (f"  for {company_called(label)}" for label in fits)
    report(
        [*lines, f"Another owner takes them with: gourdian rules use {shlex.quote(Path(file).name)}"], rules
    )


def _use(file: str, as_json: bool) -> None:
    with stop_on_signals() as stop, fraction_bar() as show_progress:
        taken = gourdian.use_rules(file, progress=show_progress, stop=stop)
    if taken is None:
        raise click.ClickException("it was stopped, and your saved rules are as they were")
    if as_json:
        report_json(_use_fields(taken.game, taken.fits, taken.earlier), taken.rules)
        return
    kept = [f"The fit that gave way is kept as {path}" for path in taken.earlier_fits]
    report([*taken.summary, *kept, *_way_back(taken.earlier)], taken.rules)


def _use_shipped(kind: type[Variant], as_json: bool) -> None:
    earlier = set_saved_rules_aside(kind)
    if as_json:
        report_json(_use_fields(kind.game, (), earlier), load_rules(kind, None))
    else:
        say([f"The shipped rules are in use for {kind.game}.", *_way_back(earlier)])


def _use_fields(game: str, fits: tuple[str, ...], earlier: Path | None) -> dict[str, object]:
    return {"game": game, "fits": fits, "earlier": earlier and str(earlier)}


def _way_back(earlier: Path | None) -> list[str]:
    if earlier is None:
        return []
    return [f"To go back to your earlier cards: gourdian rules use {shlex.quote(str(earlier))}"]


def _edit(kind: type[Variant], rules: RulesOption, out: str | None) -> None:
    console = Console()
    saved, damage = (
        saved_draft(kind) if rules.given in (None, SAVED) and has_saved_rules(kind) else (None, None)
    )
    start = saved.rules if saved and damage else rules.load(kind.game)
    interview = INTERVIEWS[kind.game](console, start)
    draft, path = interview.draft, saved_rules_path(kind.game) if out is None else Path(out)
    if out is None:
        _check_saved_rules_writable(draft)
    else:
        draft.check_path(path)
    console.tell(*filter(None, [damage]), "Have your cards at hand. Nothing is saved until you agree to it.")
    try:
        interview.ask_cards()
        interview.ask_rulings()
    except click.Abort:
        if draft.rules.overlay() == start.overlay():
            raise
        console.tell("", "You have stopped early. What you entered so far can still be saved.")
    console.tell("", draft.rules.caveat or "No card is assumed any more.")
    console.show([f"The rules go in {path}" + ", replacing what is there" * os.path.lexists(path)])
    if console.confirm("Save them?", out is None or not os.path.lexists(path)):
        try:
            _save(console, draft, path)
            return
        except GourdianError as fault:
            console.refuse(fault)
    if draft.rules.overlay() != start.overlay():
        _save_elsewhere(console, draft)


def _check_saved_rules_writable(draft: RulesDraft) -> None:
    try:
        draft.check_own_path()
    except GourdianError as fault:
        raise GourdianError(f"{fault}; --out FILE saves the rules elsewhere") from None


def _save_elsewhere(console: Console, draft: RulesDraft) -> None:
    def save(name: str) -> None:
        if name.lower() not in ("no", "n"):
            _save(console, draft, console.path_to_write(name))

    console.answer("To keep your answers, name another file to save in; or type no", save)


def _save(console: Console, draft: RulesDraft, path: Path) -> None:
    if path == saved_rules_path(draft.kind.game):
        earlier = draft.save_as_own()
        console.tell("Saved. Your games, hints and typed positions now use them.")
        console.show(_way_back(earlier))
    else:
        draft.save(path)
        name = path.absolute() if str(path) in _NOT_FILE_NAMES else path
        console.show([f"Saved. Use --rules {shlex.quote(str(name))}"])
    console.tell("Your first hint or game will offer to fit the engine to them, for its crows or players.")
