import click

from gourdian.engine import result_fields
from gourdian.model import variant_of
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import report, report_json


@click.command("show")
@options.position
@options.all_hands
@options.rules
@options.as_json
def command(position: str, all_hands: bool, rules: RulesOption, as_json: bool) -> None:
    """Draw a position.

    POS is a position file, a record, or - for standard input. A game that is still being played is shown
    as your seat has seen it.

    \b
    Example:
      gourdian show examples/midgame.toml
    """
    record = rules.record_from_file(position)
    state = (record if all_hands else record.without_secrets()).state()
    if not as_json:
        report(drawing.draw(state), variant_of(state).rules)
        return
    fields = {
        "game": state.game,
        "seat": state.player + 1,
        "phase": state.phase,
        "scores": state.scores,
        "result": result_fields(state),
        "position": state.dumps(),
        "table": state.to_dict(),
    }
    report_json(fields, variant_of(state).rules)
