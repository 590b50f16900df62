"""The match file: a line for each finished game, written as soon as it ends."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gourdian.formats.files import StrPath
from gourdian.formats.run_log import RunLog, finite
from gourdian.matches.games import Fixture, GameResult, Setup


def open_journal(
    path: StrPath, setup: Setup, rules_hashes: Sequence[str], resume: bool
) -> RunLog[GameResult]:
    settings = {
        "game": setup.game,
        "crows": setup.options.get("crows"),
        "agents": list(setup.agents),
        "rules": list(rules_hashes),
        "seed": setup.seed,
        "luck": setup.luck,
    }
    return RunLog(path, "match", settings, partial(_read_game, setup), resume)


def game_fields(setup: Setup, result: GameResult) -> dict[str, object]:
    return {
        "deal": result.fixture.deal,
        "rotation": result.fixture.rotation,
        "seats": [setup.agents[agent] for agent in setup.seating(result.fixture)],
        "scores": result.scores,
        "payoffs": result.payoffs,
        "luck": result.luck,
        "moves": result.moves,
    }


def _read_game(setup: Setup, fields: dict[str, Any]) -> GameResult:
    """Without its moves, which no figure needs."""
    fixture = Fixture(int(fields["deal"]), range(len(setup.agents)).index(fields["rotation"]))

    def by_seat(key: str) -> tuple[float, ...]:
        return tuple(finite(value) for value, _ in zip(fields[key], setup.seating(fixture), strict=True))

    return GameResult(
        fixture,
        tuple(map(int, by_seat("scores"))),
        by_seat("payoffs"),
        by_seat("luck") if setup.luck else None,
        "",
    )
