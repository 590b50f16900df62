from __future__ import annotations

import click

import gourdian
from gourdian_cli import options
from gourdian_cli.terminal.output import report_json, say, wrapped


@click.command("verify")
@click.argument("file", metavar="FILE", type=options.FILE)
@click.option("--time", type=float, metavar="S", help="Give up after so many seconds.")
@click.option("--memory", type=int, metavar="MB", help="For the proof.  [default: as its certificate says]")
@options.as_json
def command(file: str, time: float | None, memory: int | None, as_json: bool) -> None:
    """Check a result that solve saved.

    It replays the game, checks its draws against its deal, and proves its upper bound again from its
    certificate. It exits with 0 if the claim holds, and with 1 if not.

    \b
    Example:
      gourdian solve --best-deal --crows hungry,shy --save-record best.toml
      gourdian verify best.toml
    """
    result = gourdian.verify(file, time=time, memory=memory)
    if as_json:
        report_json({key: value for key, value in vars(result).items() if key != "rules"}, result.rules)
    else:
        say(_lines(result))
    if not result.holds:
        click.get_current_context().exit(1)


def _lines(result: gourdian.Verification) -> list[str]:
    lines = wrapped(f"The claim: {result.statement}")
    for heading, sentences in (("Checked:", result.checked), ("Taken on trust:", result.trusted)):
        lines += ["", heading] * bool(sentences)
        lines += [line for sentence in sentences for line in wrapped(f"- {sentence}", "  ")]
    return [*lines, "", *wrapped("It holds." if result.holds else f"It does not hold: {result.fault}.")]
