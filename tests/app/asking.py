"""What a page does, without a browser: on an application in this process, or through a server."""

import json
from base64 import b64decode, b64encode
from html import unescape
from pathlib import Path
from re import sub

import gourdian
from gourdian.runtime import finish
from gourdian_app.application import Application
from gourdian_app.store import MemoryStore

ROOT = Path(__file__).parents[2]

FARM = """game = "farmageddon"
seat = 1
gone = []
face_down = 0
players = [{money = 3, hand = ["corn", "corn", "worms"]}, {money = 9, hand = ["wheat"]}]
deal = 1
played_by = ["human", "easy"]
"""
PATCH = """players = 2
patch = "5X 3 1 1Y 1"
hands = [[2, 6, 8], [3, 5, 7]]
scores = [0, 0]
seat = 1
compost_left = 6
discard = []
deal = 1
played_by = ["human", "easy"]
"""


def example(name):
    return (ROOT / "examples" / f"{name}.toml").read_text()


DEALT_MIDGAME = 'deal = 1\nplayed_by = ["human"]\n' + example("midgame")


def costliest_scarecrow(state):
    plots = [plot for plot in state.to_dict()["plots"] if not plot["crow"]]
    return f"scarecrow {max(plots, key=lambda plot: plot['number'])['cell']}"


def words(html):
    """What a person reads."""
    return " ".join(unescape(sub(r"(?s)<svg.*?</svg>|<[^>]*>", " ", html)).split())


class Client:
    def attempt(self, action, /, **values):
        """The answer, which may be a refusal."""
        raise NotImplementedError

    def text(self, name):
        """A game's record, as it is stored."""
        raise NotImplementedError

    def ask(self, action, /, **values):
        answer = self.attempt(action, **values)
        assert "error" not in answer, answer
        return answer

    def download(self, action, /, **values):
        return b64decode(self.ask(action, **values)["data"])

    def open_file(self, data, **values):
        data = data.encode() if isinstance(data, str) else data
        return self.attempt("files.open", data=b64encode(data).decode(), **values)

    def new_game(self, game="pumpkin", **settings):
        return Tab(self, self.ask("games.start", game=game, **settings)["name"])

    def imported(self, text, **values):
        answer = self.open_file(text, **values)
        assert "name" in answer, answer
        return Tab(self, answer["name"])


class InProcess(Client):
    def __init__(self):
        self.store = MemoryStore()
        self.restart()

    def restart(self):
        self.application = Application(self.store, memory=8)

    def work(self, action, /, **values):
        return self.application.respond(action, json.dumps(values))

    def attempt(self, action, /, **values):
        return json.loads(json.dumps(finish(self.work(action, **values), json.dumps)))

    def text(self, name):
        return self.store.read(name)


class Tab:
    def __init__(self, client, name):
        self.client, self.name, self.holder = client, name, 1
        self.screen = {"revision": ""}
        self.send("look")

    @property
    def text(self):
        return self.client.text(self.name)

    @property
    def state(self):
        return gourdian.loads(self.text)

    @property
    def words(self):
        return words(self.screen["html"])

    @property
    def moves(self):
        return [choice["text"] for choice in self.screen["choices"]]

    def values(self, **values):
        return {"name": self.name, "revision": self.screen["revision"], "holder": self.holder} | values

    def attempt(self, action, **values):
        return self.client.attempt(action if "." in action else f"game.{action}", **self.values(**values))

    def ask(self, action, **values):
        answer = self.attempt(action, **values)
        assert "error" not in answer, answer
        return answer

    def send(self, action, **values):
        self.screen = self.ask(action, **values)
        self.name = self.screen["name"]
        return self.screen

    def enter(self, *moves):
        for move in moves:
            self.send("enter", moves=move)
        return self.screen

    def sit(self, seat):
        self.holder = seat
        return self.send("look")
