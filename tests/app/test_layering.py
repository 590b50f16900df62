"""The application knows no host, and no shared file knows a game."""

import re
import subprocess
import sys

from gourdian.games import GAMES
from gourdian_app.games.registry import INTERFACES
from gourdian_app.site import site_files
from tests.app.asking import ROOT

APP = ROOT / "cli" / "gourdian_app"
OF_A_HOST = (
    "gourdian_cli",
    "starlette",
    "uvicorn",
    "click",
    "threading",
    "concurrent",
    "asyncio",
    "pathlib",
    "os",
)
OF_A_GAME = re.compile(r"(?i)pumpkin|farmageddon|\b(crows?|scarecrow|compost|crops?|seeds|plots|farm(er)?)\b")


def sources(*suffixes):
    paths = (path for path in APP.rglob("*") if path.suffix in suffixes)
    return {
        path.relative_to(APP): path.read_text()
        for path in paths
        if "offline" not in path.parts[len(APP.parts) :]
    }


def test_the_application_imports_nothing_of_a_host():
    imported = {
        (str(path), module)
        for path, text in sources(".py").items()
        for module in re.findall(r"(?m)^\s*(?:from|import) (\w+)", text)
    }
    assert len(imported) > 50 and [pair for pair in imported if pair[1] in OF_A_HOST] == []


def test_a_game_is_played_and_hinted_with_no_thread_and_no_server_loaded():
    program = """
import _thread, json, sys, threading
threading.Thread.start = _thread.start_new_thread = None
from gourdian_app.application import Application
from gourdian_app.store import MemoryStore
application = Application(MemoryStore(), memory=8)
def ask(action, **values):
    work = application.respond(action, json.dumps(values))
    try:
        while next(work) is None:
            pass
    except StopIteration as end:
        assert "error" not in end.value, end.value
        return end.value
name = ask("games.start", game="pumpkin", players=2, seat=2, level="medium", deal=1)["name"]
screen = ask("game.engine", name=name, revision=ask("game.look", name=name)["revision"])
ask("game.hint", name=name, revision=screen["revision"])
print(*{module.split(".")[0] for module in sys.modules})
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"gourdian_cli", "starlette", "click", "portalocker"} & set(loaded.split()) == set()


def test_no_shared_file_knows_a_game():
    shared = {
        str(path): text
        for path, text in sources(".py", ".html", ".js", ".css").items()
        if not (path.parts[0] == "games" and path.parts[1] in (*GAMES, "registry.py"))
    }
    del shared["wording.py"]  # the library's scores are in seeds whenever there is only one seat
    assert len(shared) > 50
    assert {path: found[0] for path, text in shared.items() if (found := OF_A_GAME.search(text))} == {}


def test_every_game_of_the_library_has_an_interface():
    assert list(INTERFACES) == list(GAMES)


def test_only_the_host_module_reaches_out_and_every_address_is_relative():
    files = site_files(prefix="v/1/", prerender=True)
    reaching = [
        path for path, data in files.items() if re.search(rb"\bfetch\(|XMLHttpRequest|WebSocket", data)
    ]
    assert reaching == ["static/scripts/router.js"]  # for the screens that were made ahead
    addresses = re.findall(r'(?:href|src)="(.*?)"', files["index.html"].decode())
    assert [one for one in addresses if not (one.startswith("#/") or one.removeprefix("v/1/") in files)] == []
