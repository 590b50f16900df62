"""The file of a match, a tournament or a study: a line for each finished game, written as soon as it ends."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from gourdian import _version
from gourdian.errors import GourdianError, shown
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Fields, Played, RunLog, read_log
from gourdian.games.catalogue import choose_variant, variant_with_hash
from gourdian.matches.game_result import FORMAT, RELEASE, GameResult
from gourdian.matches.setup import Keys, Setup
from gourdian.matches.starts import read_start

_FIRST_FORMAT_WITH_NEW_RULINGS = 3
# Releases whose agents without a search made the same moves as today's do, given the same weights and
# rulings. The tests replay a frozen file of each.
_RELEASES_THAT_PLAY_ALIKE = ("0.4.0",)


def open_match_file(path: StrPath, setup: Setup, played: Played, resume: bool) -> RunLog[GameResult]:
    """Open it for adding games. Those that it holds are read without their moves, to save memory."""
    settings = _settings(setup)

    def read(fields: Fields) -> GameResult:
        game = GameResult.from_fields(fields, len(setup.agents))
        if len(game.scores) != setup.seats or (game.luck is not None) != setup.luck:
            raise ValueError(fields)
        if (game.accounts is not None) != (setup.kind == "study"):
            raise ValueError(fields)
        return game.without_moves()

    @cache
    def as_written_today(start: str | None) -> str | None:
        variant = setup.starts[0][0]._variant
        try:
            return start and variant.write_position(read_start(variant, start)._timeline)
        except GourdianError:  # it is of another game, or of other rules
            return start

    def translate(fields: Fields) -> Fields:
        """An earlier line, in the terms of this run."""
        earlier = {**fields[setup.kind]}
        if earlier.get("start") != setup.start and as_written_today(earlier.get("start")) != setup.start:
            raise GourdianError("this is from a run that starts from another position")
        fields[setup.kind] = earlier | {"start": setup.start}
        if setup.is_tournament:
            fields = _renumbered(fields, settings, played)
        if _would_be_played_alike(fields, setup):
            fields["played"] |= {RELEASE: _version.__version__}
        return fields

    needs_no_digests = not setup.luck and all(agent.is_fixed for agent in setup.agents)
    return RunLog(
        path,
        setup.kind,
        settings,
        read,
        resume,
        version=FORMAT,
        played=played,
        played_in_format_1=lambda fields: {} if needs_no_digests else None,
        translate=translate,
    )


def with_rulings_of(path: StrPath, setup: Setup) -> Setup:
    """The setup under the rulings of the earlier release that began this file, if one did."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return setup

    def earlier_hashes(fields: Fields) -> list[str]:
        return list(fields[setup.kind]["rules"]) if fields["format"] < _FIRST_FORMAT_WITH_NEW_RULINGS else []

    hashes = next(read_log(path, setup.kind, FORMAT, earlier_hashes), [])

    def as_played(rules: Keys) -> Keys:
        variant = choose_variant(setup.game, rules, players=setup.seats, **setup.variants[0].options)
        found = filter(None, (variant_with_hash(variant, one) for one in hashes))
        return next((played.rules.overlay() for played in found if played != variant), rules)

    return replace(
        setup,
        variants=tuple(one._replace(rules=as_played(one.rules)) for one in setup.variants),
        own_rules=tuple(None if own is None else as_played(own) for own in setup.own_rules),
    )


def game_fields(setup: Setup, game: GameResult) -> Fields:
    variant = setup.start_of(game.fixture)._variant
    return game.to_fields() | {
        "seats": [setup.agents[agent].name for agent in game.fixture.seating],
        "options": variant.options,
        "rules": variant.rules.overlay(),
        "rules_hash": variant.rules.hash,
    }


def _settings(setup: Setup) -> Fields:
    """The settings that a resumed run must share with its file."""
    variants = [row[0]._variant for row in setup.starts]
    settings: Fields = {
        "game": setup.game,
        "agents": [agent.text for agent in setup.agents],
        "rules": [start._variant.rules.hash for start in setup.starts[0]],
        "seed": setup.seed,
        "luck": setup.luck,
        "start": setup.start,
    }
    for option in variants[0].option_values:
        first, *others = (variant.options.get(option) for variant in variants)
        settings[option] = "all" if any(other != first for other in others) else first
    if setup.is_tournament:
        settings |= {"players": setup.seats, "timeout": setup.timeout}
    if setup.kind == "study":
        settings |= {"key": ".".join(setup.varied), "variants": [variant.rules.hash for variant in variants]}
        settings["fit_games"] = setup.fit_games
    return settings


def _would_be_played_alike(fields: Fields, setup: Setup) -> bool:
    """Whether the line is from an earlier release, and this release would play the same game."""
    if dict(fields.get("played", {})).get(RELEASE) not in _RELEASES_THAT_PLAY_ALIKE:
        return False
    seated = [agent for place, agent in enumerate(setup.agents) if place in fields["seating"]]
    trades = setup.starts[0][0]._variant.has_trades and len(fields["seating"]) > 2  # as `instant` did not
    return not any(agent.searches or (trades and agent.kind == "instant") for agent in seated)


def _renumbered(fields: Fields, settings: Fields, played: Played) -> Fields:
    """A tournament's line as if it had been written with today's list of agents, to which some may have
    been added. A game between two agents is the same whoever else takes part."""
    earlier = fields["tournament"]
    if earlier["agents"] == settings["agents"]:
        return fields
    places = {agent: place for place, agent in enumerate(_distinguished(settings["agents"]))}
    agents = _distinguished(earlier["agents"])
    moved = {old: places[agent] for old, agent in enumerate(agents) if agent in places}
    for agent in fields["seating"]:
        if agent not in moved:
            raise GourdianError(
                f"this game was played by {shown(agents[agent][0])}; name all the file's agents again"
            )
    if settings["players"] > 2 and list(moved.values()) != sorted(moved.values()):
        raise GourdianError(
            "name this file's agents in their earlier order, since that decides who sits where"
        )
    hashes = dict(enumerate(settings["rules"])) | {new: earlier["rules"][old] for old, new in moved.items()}
    digests = {thing: it for thing, it in played.items() if _agent_in(thing) not in (None, *moved.values())}
    for thing, it in dict(fields["played"]).items():
        if (agent := _agent_in(thing)) is None:
            digests[thing] = it
        elif agent in moved:
            digests[f"{thing.rpartition(' ')[0]} {moved[agent] + 1}"] = it
    original = fields.get("copy_of")
    return fields | {
        "rotation": moved[fields["rotation"]],
        "seating": [moved[agent] for agent in fields["seating"]],
        "copy_of": original and original | {"seating": [moved[agent] for agent in original["seating"]]},
        "tournament": earlier | {"agents": settings["agents"], "rules": list(hashes.values())},
        "played": digests,
    }


def _distinguished(agents: Sequence[str]) -> list[tuple[str, int]]:
    """Each agent's text with a count of its earlier occurrences, which tells apart agents named alike."""
    return [(text, agents[:place].count(text)) for place, text in enumerate(agents)]


def _agent_in(thing: str) -> int | None:
    """The agent that a key of `played` is about, such as "the weights of agent 1"."""
    _, about_one, number = thing.rpartition(" of agent ")
    return int(number) - 1 if about_one else None
