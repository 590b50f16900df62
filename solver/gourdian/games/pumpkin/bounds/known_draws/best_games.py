"""The highest scores that have been found: those that ship, and those in this machine's cache. Each is a
record with a claim, as `solve --save-record` writes it."""

import math
import os
import tomllib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gourdian.errors import GourdianError
from gourdian.formats.document import Section
from gourdian.formats.files import make_folder, read_text, write_atomically
from gourdian.games.pumpkin.bounds.known_draws.claims import BEST_DEAL, Claim, checksum_of
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.evaluators import cache_path
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

SHIPPED = Path(__file__).with_name("shipped")


class BestGame(NamedTuple):
    crows: tuple[str, ...]
    claim: Claim
    record: str
    moves: tuple[str, ...]

    @property
    def score(self) -> int:
        return self.claim.score

    @property
    def upper(self) -> int:
        """No order of the deck allows more."""
        return int(self.claim.upper)


def best_games() -> tuple[BestGame, ...]:
    """One for each pair of crows, under the shipped rules, whose cards are partly assumed."""
    return tuple(_read(path)[0] for path in sorted(SHIPPED.glob("*.toml")))


def stored_games(variant: Variant, *, shipped_only: bool = False) -> tuple[list[BestGame], list[str]]:
    """With notes on the files that were passed over."""
    games, notes, own = [], [], _path(variant)
    for path in filter(os.path.isfile, [SHIPPED / own.name, *[own] * (not shipped_only)]):
        try:
            game, rules_hash = _read(path)
            if (rules_hash, list(game.crows)) != (variant.rules.hash, variant.options["crows"]):
                raise GourdianError("it is for other rules or crows")
            games.append(game)
        except GourdianError as fault:
            notes.append(f"The stored game {path} was passed over: {fault}.")
    return games, notes


def starts_from_opening(variant: Variant, position: Timeline) -> bool:
    """Whether its history goes back to the opening's table, with any hand. One that was typed in later in a
    game may be a position that no game reaches."""
    first = Table.of(position.origin())
    is_between_turns = first.phase in (Phase.DEAL, Phase.DRAW, Phase.PLAY)
    return is_between_turns and _facts(first, variant) == _facts(Table.of(variant.opening()), variant)


def _facts(table: Table, variant: Variant) -> tuple[object, ...]:
    """Without gourds, a file does not say which card is at the bottom of a plot."""
    assert isinstance(variant.rules, PumpkinRules)
    plots = {cell: plot if variant.rules.has_gourds else plot.number for cell, plot in table.plots.items()}
    return plots, table.perches, table.scarecrow, table.scores, table.compost_left


def shipped_ceiling(variant: Variant, position: Timeline) -> float:
    """The same on every machine, and quick."""
    ceiling = _shipped_ceiling(variant)
    return ceiling if ceiling < math.inf and starts_from_opening(variant, position) else math.inf


@lru_cache(maxsize=16)
def _shipped_ceiling(variant: Variant) -> float:
    return min((game.upper for game in stored_games(variant, shipped_only=True)[0]), default=math.inf)


def keep(variant: Variant, record: str) -> None:
    """A cache that cannot be written loses only the time to search again."""
    with suppress(GourdianError):
        make_folder(_path(variant).parent)
        write_atomically(_path(variant), record.encode())


def _path(variant: Variant) -> Path:
    return cache_path(variant).with_suffix(".best.toml")


def _read(path: Path) -> tuple[BestGame, str]:
    """With the hash of its rules."""
    record = read_text(path, GourdianError)
    try:
        file = tomllib.loads(record)
        if file["claim"]["checksum"] != checksum_of(file):
            raise ValueError(path)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise GourdianError("it is damaged") from None
    claim = Claim.read(Section(file["claim"], "its claim", GourdianError))
    if claim.objective != BEST_DEAL:
        raise GourdianError("it is for one shuffle")
    if file["claim"]["certificate"]["method"] != claim.certificate.proof.method:
        raise GourdianError("its method has changed since it was made")
    moves = tuple(move for line in file["moves"].splitlines() for move in line.split(", "))
    return BestGame(tuple(file["crows"]), claim, record, moves), file["claim"]["rules"]["hash"]
