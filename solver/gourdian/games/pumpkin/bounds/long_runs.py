"""The long runs of our policy that ship, one for each pair of crows under the shipped rules.

A run stays valid if the weights or the policy change, since no policy beats best play.
"""

import math
import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path

from gourdian.errors import GourdianError
from gourdian.formats.files import read_text, write_atomically
from gourdian.games.pumpkin.bounds import policy
from gourdian.games.pumpkin.bounds.provenance import is_intact, with_checksum
from gourdian.games.pumpkin.bounds.study import LOW, Sample
from gourdian.model.evaluators import cache_path
from gourdian.model.variant import Variant

FORMAT = 1
SHIPPED = Path(__file__).with_name("shipped_runs")

_HEADING = "# Our policy's games on the deals from 0 up. Luck is in hundredths of a seed, rounded up."
_LINE_WIDTH = 110


@dataclass(frozen=True)
class LongRun:
    iterations: int
    games: tuple[Sample, ...]  # on the deals from 0 up


def shipped_run(variant: Variant) -> tuple[LongRun | None, list[str]]:
    """With a note if its file was passed over."""
    if not (path := _path(variant)).is_file():
        return None, []
    try:
        keys = tomllib.loads(read_text(path, GourdianError))
        subject = keys["format"], keys["rules"], keys["crows"]
        if is_intact(keys) and subject == (FORMAT, variant.rules.hash, variant.label):
            by_deal = enumerate(zip(keys["scores"], keys["luck"], strict=True))
            games = tuple(Sample(LOW, deal, score, luck / 100) for deal, (score, luck) in by_deal)
            return LongRun(keys["iterations"], games), []
    except (LookupError, TypeError, ValueError):
        pass
    return None, [f"The stored run {path} was passed over: it is damaged."]


def ship(variant: Variant, run: LongRun) -> None:
    keys = {
        "format": FORMAT,
        "rules": variant.rules.hash,
        "crows": variant.label,
        "policy": policy.VERSION,
        "iterations": run.iterations,
        "scores": [int(game.value) for game in run.games],
        "luck": [math.ceil(round(game.luck * 100, 9)) for game in run.games],
    }
    lines = [textwrap.fill(f"{key} = {value!r}", _LINE_WIDTH) for key, value in with_checksum(keys).items()]
    write_atomically(_path(variant), "\n".join([_HEADING, *lines, ""]).encode())


def _path(variant: Variant) -> Path:
    return SHIPPED / cache_path(variant).with_suffix(".run.toml").name
