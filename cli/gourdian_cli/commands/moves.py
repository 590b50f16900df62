import click

from gourdian.engine import result_fields
from gourdian.model import variant_of
from gourdian_app.wording import result
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note, report_json, say


@click.command("moves")
@options.position
@options.rules
@options.as_json
def command(position: str, rules: RulesOption, as_json: bool) -> None:
    """List the legal moves, one on each line.

    POS is a position file, a record, or - for standard input.

    \b
    Example:
      gourdian moves examples/midgame.toml
    """
    record = rules.record_from_file(position)
    with options.blamed_on(position):
        state = record.state_to_advise()
        moves = [str(move) for move in state.legal_moves()]
    if as_json:
        odds = [probability for _, probability in state.chance_outcomes()] or None
        fields = {"moves": moves, "probabilities": odds, "result": result_fields(state)}
        report_json(fields, variant_of(state).rules)
        return
    if moves:
        say(moves)
    note(result(state) if state.is_over else None, variant_of(state).rules.caveat)
