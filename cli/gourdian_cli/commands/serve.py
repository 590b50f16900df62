from pathlib import Path

import click

_USUAL_PORT = 8631


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 picks a free one.  [default: {_USUAL_PORT}, or a free one if that is taken]",
)
@click.option(
    "--lan", is_flag=True, help="Let in a phone on your network, by a secret address and a QR code."
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def command(port: int | None, lan: bool, no_browser: bool) -> None:
    """Open the table in a browser.

    It has hints, games, reviews and a form for your own cards. Games are records in the current folder, which
    `gourdian play` and `gourdian review` can open too. Ctrl-C stops the server.

    \b
    Example:
      gourdian serve
      gourdian serve --lan
    """
    from gourdian_cli.server.running import serve

    serve(Path.cwd(), [_USUAL_PORT, 0] if port is None else [port], lan=lan, open_browser=not no_browser)
