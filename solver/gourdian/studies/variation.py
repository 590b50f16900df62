"""The variants that a study plays: each value of one rule, with each choice of the game's own options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gourdian.errors import GourdianError, RulesError, shown
from gourdian.formats.words import plain_word, typed_text
from gourdian.games.catalogue import choose_variant
from gourdian.model.variant import Variant

MAX_VALUES = 20
MAX_LENGTH = 1000

Value = int | bool | str


@dataclass(frozen=True)
class Treatment:
    """One variant of a study, and the variant that it was before its rule was changed."""

    name: str
    variant: Variant
    unvaried: Variant
    value: Value | None = None


@dataclass(frozen=True)
class Variation:
    key: tuple[str, ...]
    values: tuple[Value, ...]

    @classmethod
    def parse(cls, text: object) -> Self:
        if isinstance(text, str) and len(text) > MAX_LENGTH:
            raise GourdianError(f"what to vary is over the limit of {MAX_LENGTH:,} characters")
        key, _, listed = typed_text(text if isinstance(text, str) else "").partition("=")
        parts, values = tuple(map(plain_word, key.split("."))), [one.strip() for one in listed.split(",")]
        if not (all(parts) and all(values)):
            raise GourdianError(f"give what to vary as KEY=A,B,C, with a rules file's key; not {shown(text)}")
        if len(values) > MAX_VALUES:
            raise GourdianError(f"{len(values)} values to vary are over the limit of {MAX_VALUES}")
        return cls(parts, tuple(map(_typed, values)))

    @property
    def dotted_key(self) -> str:
        return ".".join(self.key)

    def setting(self, value: Value) -> str:
        return f"{self.dotted_key}={str(value).lower() if isinstance(value, bool) else value}"

    def treatments(self, variants: Sequence[Variant]) -> list[Treatment]:
        """By value, then in the order given. It refuses a value that any of them cannot be played with."""
        return [
            Treatment(
                self.setting(value) + f", {variant.label}" * (len(variants) > 1),
                self._varied(variant, value),
                variant,
                value,
            )
            for value in self.values
            for variant in variants
        ]

    def _varied(self, variant: Variant, value: Value) -> Variant:
        try:
            overlay = variant.overlay_with(self.key, value)
            return choose_variant(variant.game, overlay, players=variant.seats, **variant.options)
        except GourdianError as fault:
            place = f"{'.'.join(fault.key)}: " if fault.key not in ((), self.key) else ""
            raise RulesError(
                f"cannot vary {shown(self.setting(value))}: {place}{fault.cause or fault}"
            ) from None


def _typed(text: str) -> Value:
    """As a rules file would have it, but a word needs no quotes."""
    if re.fullmatch("[+-]?[0-9]+", text):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text.strip("\"'"))
