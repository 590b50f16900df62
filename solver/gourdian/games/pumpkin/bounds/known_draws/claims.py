"""A claim: the table at the end of a saved record that says what its game is, and what is proven of it."""

import tomllib
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from gourdian._version import __version__
from gourdian.formats.document import Section
from gourdian.formats.toml_writing import toml_lines
from gourdian.games.pumpkin.bounds.provenance import METHODS, with_checksum
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.state import MAX_DEAL
from gourdian.runtime.limits import DEFAULT_MEMORY, MAX_MEMORY, MAX_WORK

FORMAT = 1
BEST_DEAL, KNOWN_DEAL, KNOWN_ORDER = "best_deal", "known_deal", "known_order"

_MOST_SEEDS = 10**10


class Proof(StrEnum):
    """The ways to prove an upper bound."""

    COUNTING = "counting cards"
    COUNTS = "the count relaxation"
    SKETCHES = "sketches"
    EVERY_GAME = "a search of every game"
    SOLVER = "the exact solver"

    @property
    def method(self) -> int:
        """Its version."""
        return METHODS[self.name.lower()]


@dataclass(frozen=True)
class Certificate:
    """How to prove an upper bound again: by one refutation, with no search for good games."""

    proof: Proof
    nodes: int = 0  # the work that had been done by then, as a measure of what a check may need
    megabytes: int = DEFAULT_MEMORY
    any_order: bool = False  # it is a proof for every order of the deck, from the opening


@dataclass(frozen=True)
class Claim:
    objective: str
    score: int  # at the end of the record
    lower: float  # the same, unless the line ends at a reshuffle
    upper: float
    certificate: Certificate
    first_move: int = 0  # how many of the record's moves come before the position that it is about
    deal: int | None = None
    order: str | None = None  # of the deck, top first
    ceiling: int | None = None  # of the count relaxation, from the opening

    def added_to(self, record: str, rules: PumpkinRules) -> str:
        keys = {"format": FORMAT, "version": __version__} | vars(self)
        keys |= {
            key: int(value) for key, value in keys.items() if isinstance(value, float) and value % 1 == 0
        }
        keys["certificate"] = vars(self.certificate) | {"method": self.certificate.proof.method}
        stated = toml_lines({key: value for key, value in keys.items() if value is not None})
        in_full = f"\n[claim.rules]\n{toml_lines(rules_in_full(rules))}"
        checksum = checksum_of(tomllib.loads(f"{record}\n[claim]\n{stated}{in_full}"))
        return f'{record}\n[claim]\n{stated}checksum = "{checksum}"\n{in_full}'

    @classmethod
    def read(cls, claim: Section) -> Self:
        if claim.integer("format", 1, _MOST_SEEDS) > FORMAT:
            claim.fail("format", f"this release reads claims up to format {FORMAT}; upgrade Gourdian")
        claim.allow_only([*(field.name for field in fields(cls)), "format", "version", "checksum", "rules"])
        objective = claim.choice("objective", (BEST_DEAL, KNOWN_DEAL, KNOWN_ORDER))
        certificate = claim.section("certificate")
        if (proof := certificate.text("proof")) not in list(Proof):
            certificate.fail("proof", f"expected one of: {', '.join(Proof)}")
        return cls(
            objective,
            claim.integer("score", 0, _MOST_SEEDS),
            _seeds(claim, "lower"),
            _seeds(claim, "upper"),
            Certificate(
                Proof(proof),
                certificate.integer("nodes", 0, MAX_WORK),
                certificate.integer("megabytes", 1, MAX_MEMORY),
                certificate.boolean("any_order", False),
            ),
            claim.integer("first_move", 0, _MOST_SEEDS),
            claim.integer("deal", 0, MAX_DEAL) if objective == KNOWN_DEAL else None,
            claim.text("order") if objective != KNOWN_DEAL else None,
            claim.integer("ceiling", 0, _MOST_SEEDS) if "ceiling" in claim else None,
        )


def rules_in_full(rules: PumpkinRules) -> dict[str, object]:
    """With nothing left to the shipped rules, so that a reader needs no other file."""
    cards = {
        CARD_KEYS[key]: {"copies": card.copies, **card.ability.as_keys()}
        | ({"recycles": list(card.recycles)} if card.recycles else {})
        for key, card in rules.cards.items()
        if card.copies
    }
    rulings = {"hungry_crow": rules.options()["hungry_crow"]}
    rulings |= {"turn_limit": rules.turn_limit} if rules.has_turn_limit else {}  # where spent gourds return
    return {"hash": rules.hash, **rulings, **rules.powers(), **cards}


def checksum_of(file: dict[str, Any]) -> object:
    """Of the whole record and its claim."""
    claim = {key: value for key, value in file["claim"].items() if key != "checksum"}
    return with_checksum(file | {"claim": claim})["checksum"]


def _seeds(claim: Section, key: str) -> float:
    value = claim.value(key)
    if isinstance(value, float) and 0 <= value <= _MOST_SEEDS:
        return value
    return claim.integer(key, 0, _MOST_SEEDS)
