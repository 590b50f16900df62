"""How soon `gourdian serve` gives a hint, and how it answers while twenty tabs ask for hints.

    python benchmarks/browser.py [--seconds 15] [--tabs 20]

It starts its own server, on loopback and in an empty folder. Run it on an idle machine.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, sleep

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


class Tab:
    def __init__(self, client: httpx.Client, position: str) -> None:
        name = client.post("import", content=(EXAMPLES / f"{position}.toml").read_bytes()).json()["name"]
        self._client, self._path = client, f"games/{name}"
        self._screen = self.send("look", {})

    def send(self, route: str, values: dict[str, object]) -> dict[str, object]:
        answer: dict[str, object] = (
            self._client.post(f"{self._path}/{route}", json=values).raise_for_status().json()
        )
        return answer

    def hint(self) -> Iterator[str]:
        """Its updates. Leaving off closes the connection, as closing a tab does."""
        request = {"revision": self._screen["revision"]}
        with self._client.stream("POST", f"{self._path}/hint", json=request) as response:
            yield from response.raise_for_status().iter_lines()

    def first_update(self) -> str:
        return next(self.hint())

    def move_or_undo(self) -> None:
        route, moves = ("undo", "") if "play 3 f6" in str(self._screen["html"]) else ("enter", "play 3 f6")
        self._screen = self.send(route, {"revision": self._screen["revision"], "moves": moves})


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
        "first screen": lambda: client.get("").raise_for_status(),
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
