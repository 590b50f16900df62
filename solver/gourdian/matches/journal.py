"""The match file: one line of JSON for each finished game, written as soon as it ends."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from gourdian.errors import GourdianError
from gourdian.files import StrPath
from gourdian.matches.games import Fixture, GameResult, Setup

FORMAT = 1

_LINE_START = b'{"format":'


class Journal:
    """Every line repeats the match's settings, so each stands alone and no two matches can be mixed."""

    def __init__(self, path: StrPath, setup: Setup, rules_hashes: Sequence[str], resume: bool) -> None:
        self._path, self._setup = Path(path), setup
        self._settings = {
            "game": setup.game,
            "crows": setup.crows and list(setup.crows),
            "agents": list(setup.agents),
            "rules": list(rules_hashes),
            "seed": setup.seed,
        }
        self.earlier: list[GameResult] = []  # without their moves
        try:
            if self._path.is_file() and self._path.stat().st_size:
                if not resume:
                    raise GourdianError(f"{path}: this file is not empty; resume its match, or name another")
                self._read()
            self._stream = self._path.open("ab", buffering=0)
        except OSError as cause:
            raise GourdianError(f"{path}: cannot use it: {cause.strerror}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._stream.close()

    def add(self, result: GameResult) -> None:
        line = {
            "format": FORMAT,
            "deal": result.fixture.deal,
            "rotation": result.fixture.rotation,
            "seats": [self._setup.agents[agent] for agent in self._setup.seating(result.fixture)],
            "scores": result.scores,
            "payoffs": result.payoffs,
            "luck": result.luck,
            "match": self._settings,
            "moves": result.moves,
        }
        data = json.dumps(line).encode() + b"\n"
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as cause:
            raise GourdianError(f"{self._path}: cannot write it: {cause.strerror}") from None

    def _read(self) -> None:
        """A last line that a kill left unfinished is dropped, and its game is played again."""
        with self._path.open("r+b") as stream:
            whole_bytes = 0
            for number, line in enumerate(stream, start=1):
                if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                    break
                if line.strip():
                    self.earlier.append(self._parsed(line, f"{self._path}, line {number}"))
                whole_bytes += len(line)
            stream.truncate(whole_bytes)

    def _parsed(self, line: bytes, place: str) -> GameResult:
        try:
            fields = json.loads(line)
            if fields["format"] > FORMAT:
                raise GourdianError(
                    f"{place}: this release reads match files up to format {FORMAT}; upgrade Gourdian"
                )
            for key, value in self._settings.items():
                if fields["match"][key] != value:
                    raise GourdianError(
                        f"{place}: this game is from a match with {key} {fields['match'][key]}, not {value}"
                    )
            if (fields["luck"] is not None) != self._setup.luck:
                raise GourdianError(
                    f"{place}: this game is from a match that did {'not ' * self._setup.luck}measure luck"
                )
            fixture = Fixture(int(fields["deal"]), range(len(self._setup.agents)).index(fields["rotation"]))
            seats = len(self._setup.seating(fixture))
            scores = tuple(map(int, _numbers(fields["scores"], seats)))
            result = GameResult(fixture, scores, _numbers(fields["payoffs"], seats), None, "")
            return replace(result, luck=_numbers(fields["luck"], seats)) if self._setup.luck else result
        except GourdianError:
            raise
        except (KeyError, OverflowError, RecursionError, TypeError, ValueError):
            raise GourdianError(f"{place}: this is not a game of a match") from None


def _numbers(values: Any, count: int) -> tuple[float, ...]:
    numbers = tuple(map(float, values))
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise ValueError(values)
    return numbers
