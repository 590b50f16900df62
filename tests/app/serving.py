"""A real server on loopback, in a thread of the test's own process."""

import json
import ssl
from contextlib import contextmanager
from threading import Thread
from time import monotonic, sleep

import httpx

from gourdian_cli.server.address import LOOPBACK, Address, listen
from gourdian_cli.server.routes import Routes
from gourdian_cli.server.running import Server
from tests.app.asking import Client
from tests.processes import PATIENCE


def eventually(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline
        sleep(0.005)


class Served(Client):
    def __init__(self, folder, address=None):
        self.folder, self.address, self.port = folder, address or Address(), 0

    def start(self):
        """After `stop`, on the same port."""
        self.routes = Routes(self.folder, self.address)
        listener = listen(LOOPBACK, [self.port])
        self.port = listener.getsockname()[1]
        self.url = self.address.url(LOOPBACK, self.port)
        # This is plain HTTP, and httpx would load every certificate authority for each client.
        no_authorities = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=no_authorities)
        self._server = Server(self.routes)
        self._thread = Thread(target=self._server.run, args=[[listener]])
        self._thread.start()
        eventually(lambda: self._server.started)

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.stop()

    def attempt(self, action, /, **values):
        return json.loads(self.http.post(f"ask/{action}", json=values).text.splitlines()[-1])["answer"]

    def path(self, name):
        return self.folder / f"{name}.toml"

    def text(self, name):
        return self.path(name).read_text()
