"""Starting the server, saying where it is, and stopping it."""

import io
import signal
import socket
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from threading import Thread

import segno
import uvicorn

from gourdian_cli.server.address import LOOPBACK, Address, listen
from gourdian_cli.server.routes import Routes
from gourdian_cli.terminal.output import note, say

_MAX_CONNECTIONS = 512
# A request gives up the interpreter at each read of a file, then waits this long behind a hint's reasons.
_SECONDS_BETWEEN_SWITCHES = 0.0005
_SECONDS_TO_FINISH = 5  # for moves being saved at Ctrl-C


class Server(uvicorn.Server):
    def __init__(self, routes: Routes) -> None:
        config = uvicorn.Config(
            routes.app,
            ws="none",
            lifespan="off",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Dropping the connections ends long work, and requests that were only half sent."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(folder: Path, ports: Sequence[int], *, lan: bool, open_browser: bool) -> None:
    """Until Ctrl-C or SIGTERM. It listens on the first of the ports that is free."""
    sys.setswitchinterval(_SECONDS_BETWEEN_SWITCHES)
    address = Address.on_lan() if lan else Address()
    server = Server(Routes(folder, address))
    for number in (signal.SIGINT, signal.SIGTERM):  # uvicorn passes them on once it has shut down
        signal.signal(number, server.handle_exit)
    with listen(address.interface, ports) as listener:
        port = listener.getsockname()[1]
        say([f"Gourdian is at {address.url(address.hosts[0], port)}"])
        if lan:
            _invite_phone([address.url(host, port) for host in address.lan_hosts])
        note(f"Games are saved in {folder}. Ctrl-C stops the server.")
        if open_browser:  # a browser in the terminal would not return until it was closed
            Thread(target=webbrowser.open, args=[address.url(LOOPBACK, port)], daemon=True).start()
        server.run([listener])


def _invite_phone(urls: Sequence[str]) -> None:
    if not urls:
        note("This machine is on no network, so no phone can reach it.")
        return
    code = io.StringIO()
    segno.make(urls[0], micro=False).terminal(code, compact=True)
    say(code.getvalue().splitlines())
    note(
        "Scan this with a phone on the same network. Anyone who has the address can use the table.",
        *(f"On another of this machine's networks: {url}" for url in urls[1:]),
    )
