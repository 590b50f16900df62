"""How soon `gourdian serve` gives a hint, and how it answers while twenty tabs ask for hints.

    python benchmarks/browser.py [--seconds 15] [--tabs 20]

It starts its own server, on loopback and in an empty folder. Run it on an idle machine.
"""

import argparse
import json
import os
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

import httpx
import psutil

EXAMPLES = Path(__file__).parents[1] / "examples"
POSITIONS = ("midgame", "two-players", "farmageddon")
REPEATS = 5


@contextmanager
def server() -> Iterator[tuple[httpx.Client, psutil.Process]]:
    command = [sys.executable, "-m", "gourdian_cli", "serve", "--port", "0", "--no-browser"]
    with TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as child:
            try:
                assert child.stdout is not None
                address = child.stdout.readline().split()[-1]
                with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                    yield client, psutil.Process(child.pid)
            finally:
                child.terminate()


def ask(client: httpx.Client, action: str, **values: object) -> dict[str, Any]:
    lines = client.post(f"ask/{action}", json=values).raise_for_status().text.splitlines()
    answer: dict[str, Any] = json.loads(lines[-1])["answer"]
    return answer


class Tab:
    def __init__(self, client: httpx.Client, position: str) -> None:
        data = b64encode((EXAMPLES / f"{position}.toml").read_bytes()).decode()
        self._client, self._name = client, ask(client, "files.open", data=data, follow=True)["name"]
        self._screen = ask(client, "game.look", name=self._name)
        self._has_moved = False

    def hint(self) -> Iterator[str]:
        """Its updates. Leaving off closes the connection, as closing a tab does."""
        request = {"name": self._name, "revision": self._screen["revision"]}
        with self._client.stream("POST", "ask/game.hint", json=request) as response:
            yield from response.raise_for_status().iter_lines()

    def first_update(self) -> str:
        return next(self.hint())

    def move_or_undo(self) -> None:
        action, self._has_moved = "game.undo" if self._has_moved else "game.enter", not self._has_moved
        revision = self._screen["revision"]
        self._screen = ask(self._client, action, name=self._name, revision=revision, moves="play 3 f6")


def milliseconds(action: Callable[[], object]) -> float:
    started = monotonic()
    action()
    return 1000 * (monotonic() - started)


def first_hints(client: httpx.Client) -> None:
    print(f"First hint, ms (target 500): the first time, then the median of {REPEATS} more")
    for position in POSITIONS:
        times = []
        for _ in range(REPEATS + 1):
            times.append(milliseconds(Tab(client, position).first_update))
            sleep(0.2)
        print(f"  {position:12} {times[0]:5.0f} {median(times[1:]):5.0f}")


def crowd(client: httpx.Client, process: psutil.Process, tabs: int, seconds: float) -> None:
    askers = [Tab(client, POSITIONS[index % len(POSITIONS)]) for index in range(tabs)]
    player, deadline = Tab(client, "midgame"), monotonic() + seconds
    requests: dict[str, Callable[[], object]] = {
        "the list": lambda: ask(client, "games.list"),
        "a move": player.move_or_undo,
    }

    def keep_asking(tab: Tab) -> int:
        hints = 0
        while monotonic() < deadline:
            hints += bool(list(tab.hint()))
        return hints

    times: dict[str, list[float]] = {name: [] for name in requests}
    memory = []
    with ThreadPoolExecutor(tabs) as threads:
        answered = threads.map(keep_asking, askers)
        while monotonic() < deadline:
            for name, request in requests.items():
                times[name].append(milliseconds(request))
            memory.append(process.memory_info().rss / 2**20)
            sleep(0.1)
        print(f"With {tabs} tabs asking, and {sum(answered)} hints given, ms (target 200): median, slowest")
    for name, taken in times.items():
        print(f"  {name:12} {median(taken):5.0f} {max(taken):5.0f}   of {len(taken)} requests")
    print(f"Memory, MB: {max(memory[: len(memory) // 2]):.0f} by half way, {max(memory):.0f} by the end")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--tabs", type=int, default=20, choices=range(1, 31), metavar="N")
    arguments = parser.parse_args()
    with server() as (client, process):
        first_hints(client)
        crowd(client, process, arguments.tabs, arguments.seconds)


if __name__ == "__main__":
    main()
