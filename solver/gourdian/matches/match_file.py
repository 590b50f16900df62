"""The file of a match or a tournament: a line for each finished game, written as soon as it ends."""

from collections.abc import Sequence
from dataclasses import replace

from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Fields, Played, RunLog
from gourdian.matches.game_result import FORMAT, GameResult
from gourdian.matches.setup import Setup
from gourdian.model.variant import Variant


def open_match_file(
    path: StrPath, setup: Setup, variants: Sequence[Variant], played: Played, resume: bool
) -> RunLog[GameResult]:
    """Its earlier games come without their moves, which no figure needs."""
    settings = {
        "game": setup.game,
        "agents": [agent.text for agent in setup.agents],
        "rules": [variant.rules.hash for variant in variants],
        "seed": setup.seed,
        "luck": setup.luck,
        **dict.fromkeys(variants[0].option_values),
        **variants[0].options,
    }
    if setup.is_tournament:  # whose results depend on these too
        settings |= {"players": setup.seats, "timeout": setup.timeout}

    def read(fields: Fields) -> GameResult:
        game = GameResult.from_fields(fields, len(setup.agents))
        if len(game.scores) != setup.seats or (game.luck is not None) != setup.luck:
            raise ValueError(fields)
        return replace(game, moves="")

    nothing_can_differ = not setup.luck and all(agent.is_fixed for agent in setup.agents)
    return RunLog(
        path,
        setup.kind,
        settings,
        read,
        resume,
        version=FORMAT,
        played=played,
        played_in_format_1=lambda fields: {} if nothing_can_differ else None,
    )


def game_fields(setup: Setup, game: GameResult) -> Fields:
    seating = game.fixture.seating
    names = [setup.agents[agent].name for agent in seating]
    return game.to_fields() | {"seats": names, "rules": setup.rules[seating[0]]}
