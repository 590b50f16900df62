import click

from gourdian.games import game_named, load_rules
from gourdian_cli import drawing, options
from gourdian_cli.output import report_json, say


@click.command("rules")
@options.game
@options.rules
@options.as_json
def command(game: str, rules: str | None, as_json: bool) -> None:
    """List the cards, and where each fact about them comes from.

    \b
    Example:
      gourdian rules --rules examples/gourds.toml
    """
    kind = game_named(game)
    in_use, sheet = load_rules(kind, rules), drawing.RULE_SHEETS[kind.game]
    if as_json:
        report_json({"game": kind.game, **sheet.fields(in_use)}, in_use)
    else:
        say(sheet.draw(in_use))
