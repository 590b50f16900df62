"""A real server on loopback, in a thread of the test's own process."""

import json
import ssl
from contextlib import contextmanager
from threading import Thread
from time import monotonic, sleep

import httpx

from gourdian_cli.web.address import LOOPBACK, Address, listen
from gourdian_cli.web.server import Server
from gourdian_cli.web.site import Site
from tests.processes import PATIENCE


def eventually(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline
        sleep(0.005)


class Served:
    def __init__(self, folder, address=None):
        self.folder, self.address, self.port = folder, address or Address(), 0

    def start(self):
        """After `stop`, on the same port."""
        self.site = Site(self.folder, self.address)
        listener = listen(LOOPBACK, [self.port])
        self.port = listener.getsockname()[1]
        self.url = self.address.url(LOOPBACK, self.port)
        # This is plain HTTP, and httpx would load every certificate authority for each client.
        no_authorities = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.client = httpx.Client(
            base_url=self.url, timeout=PATIENCE, trust_env=False, verify=no_authorities
        )
        self._server = Server(self.site)
        self._thread = Thread(target=self._server.run, args=[[listener]])
        self._thread.start()
        eventually(lambda: self._server.started)

    def stop(self):
        self.client.close()
        self._server.should_exit = True
        self._thread.join()

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.stop()

    def post(self, path, **body):
        """The answer, or a stream's last update."""
        response = self.client.post(path, json=body)
        assert response.status_code == 200, response.text
        answer = json.loads(response.text.splitlines()[-1])
        assert "error" not in answer, answer
        return answer

    def new_game(self, game="pumpkin", **settings):
        return Tab(self, self.post("games", game=game, **settings)["name"])

    def imported(self, text):
        response = self.client.post("import", content=text)
        assert response.status_code == 200, response.text
        return Tab(self, response.json()["name"])


class Tab:
    """What a game's page does, without a browser."""

    def __init__(self, served, name):
        self.served, self.name, self.seat = served, name, 1
        self.screen = {"revision": ""}
        self.send("look")

    @property
    def path(self):
        return self.served.folder / f"{self.name}.toml"

    def route(self, name):
        return f"games/{self.name}/{name}"

    def body(self, **values):
        return {"revision": self.screen["revision"], "seat": self.seat} | values

    def ask(self, route, **values):
        return self.served.post(self.route(route), **self.body(**values))

    def attempt(self, route, **values):
        return self.served.client.post(self.route(route), json=self.body(**values))

    def send(self, route, **values):
        self.screen = self.ask(route, **values)
        self.name = self.screen["name"]
        return self.screen

    @property
    def moves(self):
        return [choice["text"] for choice in self.screen["choices"]]
