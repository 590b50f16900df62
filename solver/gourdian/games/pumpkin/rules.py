"""The cards and powers in use, and where each fact about them comes from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from gourdian.errors import GourdianError, TechnicalNote, counted, shown, suggestion
from gourdian.formats.words import card_names, plain_word
from gourdian.games.pumpkin.faces import Ability
from gourdian.games.pumpkin.pieces import CARD_KEYS, CARDS, CROOK_NECK, GHOST, GOURDS, NUMBERS
from gourdian.model.variant import Overlay, changes, rules_hash

PUBLISHED_TOTAL = 44
LEAVE, RETURN = "leave", "return"  # what becomes of a gourd at the bottom of a recycled stack

ASSUMED, YOURS = "assumed", "rules file"
_SHIPPED_SOURCES = {
    "copies": dict.fromkeys(CARDS, ASSUMED),
    "ability": dict.fromkeys((2, 3, 4, 5, 8), "rulebook")
    | {1: "FAQ"}
    | dict.fromkeys((6, 7, *GOURDS), ASSUMED),
    "recycles": {CROOK_NECK: "FAQ", GHOST: ASSUMED},
}


@dataclass(frozen=True)
class Card:
    name: str
    copies: int
    ability: Ability
    recycles: tuple[int, ...] = ()


@dataclass(frozen=True)
class PumpkinRules:
    cards: Mapping[int, Card]
    hungry_highest: bool
    refresh: int | None  # a price, or None if the power is forbidden
    extra_discard: int | None
    scarecrow: bool
    turn_limit: int
    spent_gourds: str = LEAVE
    is_solitaire: bool = True  # a variant with several players has a copy of its rules without this
    stated: frozenset[tuple[int, str]] = frozenset()  # (card, fact) for what a rules file gave
    shipped: "PumpkinRules | None" = field(default=None, repr=False)  # None if these are the shipped rules
    origin: str = field(default="", compare=False)

    @cached_property
    def has_gourds(self) -> bool:
        return any(self.cards[gourd].copies for gourd in GOURDS)

    @cached_property
    def has_direction(self) -> bool:
        """Whether some face tells rows from columns."""
        return any(card.copies and card.ability.where in ("row", "column") for card in self.cards.values())

    @property
    def gourds_leave(self) -> bool:
        return self.has_gourds and self.is_solitaire and self.spent_gourds == LEAVE

    @property
    def has_turn_limit(self) -> bool:
        """Gourds that come round again could be recycled for ever."""
        return self.has_gourds and not self.gourds_leave

    @cached_property
    def has_shipped_deck(self) -> bool:
        """Whether they play as the shipped rules do, but perhaps for the seed powers."""
        shipped = self.shipped or self
        powers = replace(
            shipped, refresh=self.refresh, extra_discard=self.extra_discard, scarecrow=self.scarecrow
        )
        return self.hash == powers.hash

    @cached_property
    def hash(self) -> str:
        cards = {
            CARD_KEYS[number]: [card.copies, card.ability.facts(), card.recycles]
            for number, card in self.cards.items()
            if card.copies
        }
        powers = [self.refresh, self.extra_discard, self.scarecrow]
        gourds = self.turn_limit if self.has_turn_limit else LEAVE if self.gourds_leave else None
        return rules_hash(["pumpkin", cards, powers, self.hungry_highest, gourds])

    def source(self, card: int, fact: str) -> str:
        """`fact` is "copies", "ability" or, for a gourd, "recycles"."""
        return YOURS if (card, fact) in self.stated else _SHIPPED_SOURCES[fact][card]

    def _assumed_cards(self, fact: str) -> list[int]:
        return [c for c in _SHIPPED_SOURCES[fact] if self.cards[c].copies and self.source(c, fact) == ASSUMED]

    @property
    def assumed(self) -> tuple[str, ...]:
        return tuple(
            f"cards.{CARD_KEYS[card]}.{fact}"
            for fact in _SHIPPED_SOURCES
            for card in self._assumed_cards(fact)
        )

    @property
    def caveat(self) -> str | None:
        faces = sorted({*self._assumed_cards("ability"), *self._assumed_cards("recycles")})
        parts = ["card counts"] if self._assumed_cards("copies") else []
        parts += [f"the {CARD_KEYS[card]}" for card in faces]
        assumed = f"Assumed, not the published game's: {', '.join(parts)}." if parts else ""
        if (note := self.gourds_note) is None:
            return assumed or None
        return TechnicalNote(f"{assumed} {note}".strip(), f"{assumed} {note.plain}".strip())

    @property
    def gourds_note(self) -> TechnicalNote | None:
        """What must be said beside any score of a game with gourds."""
        if not self.has_gourds:
            return None
        key, rule, sequel = "spent_gourds", "In solitaire a spent gourd leaves the game", ""
        if not self.gourds_leave:
            turns = counted(self.turn_limit, "turn")
            key, rule = "turn_limit", f"Spent gourds can be recycled for ever, so the game ends after {turns}"
            sequel = f": a score is one made in {turns}, and more turns give more"
        ours = f"That is our own ruling{sequel}."
        return TechnicalNote(f"{rule} ({key}). {ours}", f"{rule}. {ours}")

    @property
    def warnings(self) -> tuple[str, ...]:
        total = sum(self.cards[number].copies for number in NUMBERS)
        if total == PUBLISHED_TOTAL:
            return ()
        return (f"the pumpkin cards add up to {total}, but the published game has {PUBLISHED_TOTAL}",)

    def overlay(self) -> dict[str, object]:
        if self.shipped is None:
            return {}
        keys = changes(self.options(), self.shipped.options())
        powers = changes(self.powers(), self.shipped.powers())
        cards = {CARD_KEYS[card]: self._card_changes(card, self.shipped.cards[card]) for card in CARDS}
        tables = {"powers": powers, "cards": {key: face for key, face in cards.items() if face}}
        return Overlay.of(keys | {name: table for name, table in tables.items() if table}, self.origin)

    def options(self) -> dict[str, object]:
        return {
            "hungry_crow": "highest" if self.hungry_highest else "choice",
            "spent_gourds": self.spent_gourds,
            "turn_limit": self.turn_limit,
        }

    def powers(self) -> dict[str, object]:
        powers = {"refresh": self.refresh, "extra_discard": self.extra_discard, "scarecrow": self.scarecrow}
        return {name: False if price is None else price for name, price in powers.items()}

    def _card_changes(self, number: int, shipped: Card) -> dict[str, object]:
        """A fact that confirms an assumption counts as a change: it is no longer assumed."""
        card = self.cards[number]

        def changed(fact: str) -> bool:
            confirmed = (number, fact) in self.stated and _SHIPPED_SOURCES[fact][number] == ASSUMED
            return confirmed or getattr(card, fact) != getattr(shipped, fact)

        keys: dict[str, object] = {} if card.name == shipped.name else {"name": card.name}
        if changed("copies"):
            keys["copies"] = card.copies
        if changed("recycles"):
            keys["recycles"] = list(card.recycles)
        return keys | card.ability.as_keys() if changed("ability") else keys

    def is_card(self, text: str) -> bool:
        return plain_word(text) in self._card_words

    def split_cards(self, text: str) -> list[str]:
        """A typed list, in which numbers and "?" need no spaces between them."""
        names = card_names(text, self.is_card)
        return [word for name in names for word in (name if re.fullmatch("[0-9?]+", name) else [name])]

    def read_card(self, value: object) -> int:
        """A card by its number or its name."""
        word = plain_word(str(value))
        if word not in self._card_words:
            advice = suggestion(word, self._card_words)
            if word.isdigit() or not advice.endswith("?"):  # a list of every spelling would not help
                advice = "cards are 1 to 8" + ", crook and ghost" * self.has_gourds
            raise GourdianError(f"{shown(value)} is not a card; {advice}")
        return self._card_words[word]

    @cached_property
    def _card_words(self) -> dict[str, int]:
        words = {plain_word(card.name): number for number, card in self.cards.items()}
        return words | {"crook_neck": CROOK_NECK} | {key: number for number, key in CARD_KEYS.items()}

    def called(self, card: int) -> str:
        """A card in a sentence, after "the"."""
        return self.cards[card].name if card in GOURDS else f"{card} ({self.cards[card].name})"
