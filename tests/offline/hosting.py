"""A plain static host, on loopback and under a sub-path, that can go down and can change its release."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/someone/card%20games/"


class StaticHost(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = []  # the paths of the files that it has sent, from the site's root
        self.refuses = lambda path: False  # it may also block, to hold a download up

    def go_down(self):
        self.refuses = lambda path: True

    def come_back(self):
        self.refuses = lambda path: False

    def handle_error(self, request, client_address):
        """A closed tab breaks its connections, which is no fault."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix(SUB_PATH).partition("?")[0] or "index.html"
        if self.server.refuses(path):
            return  # the connection is closed with no answer
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
            return
        self.directory, self.path = str(self.server.folder), f"/{path}"
        if (self.server.folder / path).is_file():
            self.server.sent.append(path)
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the service worker can keep a file
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with StaticHost(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
