"""Finished real-chance bounds: those that ship, and those in this machine's cache.

Each records the version of the method and a digest of the turns that the relaxation allowed. It is used only
while both are the same, and its checksum is right.
"""

import os
import tomllib
from dataclasses import asdict, fields
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from gourdian.errors import GourdianError
from gourdian.formats.files import make_folder, read_text, write_atomically
from gourdian.games.pumpkin.bounds.provenance import (
    METHODS,
    could_be_too_low_in_old_formats,
    is_intact,
    with_checksum,
)
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceBound
from gourdian.model.evaluators import cache_path
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import turns_digest

FORMAT = 2
SHIPPED = Path(__file__).with_name("shipped")

_HEADING = "# An upper bound on best play's expected score, from `gourdian bounds --deep`."


@lru_cache(maxsize=16)
def _opening_digest(variant: Variant) -> int:
    return turns_digest(variant.opening())


class Store:
    """For one position, or with None the opening."""

    def __init__(self, variant: Variant, position: Timeline | None) -> None:
        text = None if position is None else variant.write_position(position)
        self.is_for_opening = text in (None, variant.write_position(variant.opening()))
        self._variant, self._position = variant, None if self.is_for_opening else position
        self._subject = {"rules": variant.rules.hash, "crows": variant.label, "position": "opening"}
        self._score = 0 if position is None else position.scores()[0]
        name = cache_path(variant).stem
        if text is not None and not self.is_for_opening:
            self._subject["position"] = sha256(text.encode()).hexdigest()[:16]
            name += f"-{self._subject['position']}"
        self._path = cache_path(variant).with_name(f"{name}.bound.toml")
        self.checkpoint_path = self._path.with_suffix(".checkpoint")
        self.notes: list[str] = []  # on files that were passed over

    def find(self) -> list[RealChanceBound]:
        paths = filter(os.path.isfile, (SHIPPED / self._path.name, self._path))
        found = map(self._read, paths)
        return [bound for bound in found if bound is not None]

    def prepare(self) -> None:
        make_folder(self._path.parent)

    def keep(self, bound: RealChanceBound) -> None:
        keys = with_checksum({"format": FORMAT, **self._subject, **self._method, **asdict(bound)})
        lines = [_HEADING, *(f"{key} = {value!r}" for key, value in keys.items()), ""]
        write_atomically(self._path, "\n".join(lines).encode())

    @cached_property
    def _method(self) -> dict[str, object]:
        turns = _opening_digest(self._variant) if self._position is None else turns_digest(self._position)
        return {"method": METHODS["real_chance"], "turns": f"{turns:016x}"}

    def _read(self, path: Path) -> RealChanceBound | None:
        try:
            keys = tomllib.loads(read_text(path, GourdianError))
            if keys["format"] > FORMAT:
                return self._pass_over(path, "it is from a later release")
            if any(keys[key] != value for key, value in self._subject.items()):
                return self._pass_over(path, "it is for other rules, crows or cards")
            is_suspect = keys["format"] == 1 and could_be_too_low_in_old_formats(self._variant.rules)
            if is_suspect or any(keys[key] != value for key, value in self._method.items()):
                return self._pass_over(path, "the relaxation has changed since it was made")
            bound = RealChanceBound(*(keys[field.name] for field in fields(RealChanceBound)))
            has_checksum = keys["format"] > 1 or "checksum" in keys
            if is_intact(keys) if has_checksum else bound.could_be_computed(self._score):
                return bound
        except (ArithmeticError, LookupError, TypeError, ValueError):
            pass
        return self._pass_over(path, "it is damaged")

    def _pass_over(self, path: Path, reason: str) -> RealChanceBound | None:
        self.notes.append(f"The stored bound {path} was passed over: {reason}.")
        return None
