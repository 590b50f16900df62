"""The two commits, each in a process of its own, and what a comparison of them asks for."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import click

import gourdian
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.search import Planner

GAMES = {"pumpkin": (2, 3), "farmageddon": (2, 3, 4)}  # and their numbers of players


class Side:
    """The process in which the agents of one commit play."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, method: str, *arguments: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise click.ClickException("a side's player has failed")
        return json.loads(answer)


@contextmanager
def running(python: Path, environment: dict[str, str] | None) -> Iterator[Side]:
    command: list[str | Path] = [python, "-P", Path(__file__).with_name("player.py")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        yield Side(process)


class Opening(NamedTuple):
    text: str  # a position file that both sides can read
    state: gourdian.State

    def planner(self) -> Planner:
        return Planner(find_evaluator(self.state._variant, None).network())


@dataclass(frozen=True)
class Comparison:
    new: Side
    old: Side
    games: Sequence[str]
    first_deal: int
    deals: int | None  # in place of each part's own number
    seconds: float | None  # for `auto`, in place of each part's own time
    old_weights: Path | None  # for the other commit's agents in a match, in place of its shipped ones

    def opening(self, **options: object) -> Opening:
        """As the other commit has it, given these options of `gourdian.new`. A position file keeps the
        rulings of the release that wrote it, so both sides play the same game."""
        text = self.old.ask("opening", options)
        try:
            return Opening(text, gourdian.loads(text))
        except gourdian.GourdianError as cause:
            raise click.ClickException(f"this checkout cannot read the other's opening: {cause}") from None

    def deal_numbers(self, usual: int) -> range:
        return range(self.first_deal, self.first_deal + (self.deals or usual))


def with_error(mean: float | None, error: float | None, sign: str = "") -> str:
    return f"{mean:{sign}.2f}" + ("" if error is None else f" ± {error:.2f}")
