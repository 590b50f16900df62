"""The game's numbers, and reading a rules file over the shipped ones."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from gourdian.errors import RulesError
from gourdian.formats.document import Section
from gourdian.games.farmageddon.pieces import CROPS, FARMERS, Back, Card, read_card
from gourdian.model.variant import Overlay, changes, rules_hash

MAX_DECK = 200

RANGES = {
    "starting_money": (0, 999),
    "starting_crops": (1, 10),
    "starting_farmers": (0, 10),
    "crops_drawn": (1, 5),
    "hand_limit": (1, 20),
    "farmer_price": (0, 99),
    "bumper_bonus": (0, 99),
    "manure_turns": (0, 8),
    "offers_per_turn": (0, 9),
}
CROP_RANGES = {"copies": (0, MAX_DECK), "compost": (1, 9), "pays": (0, 99), "subsidy": (0, 99)}
RULES_KEYS = ("crops", "farmers", "reshuffle_farmers", "ending", *RANGES)
RULEBOOK, LAST_HARVESTS = ENDINGS = ("rulebook", "last_harvests")
EARLIER_RULINGS: Mapping[str, object] = {"reshuffle_farmers": False, "ending": LAST_HARVESTS}


@dataclass(frozen=True)
class Crop:
    copies: int = 0
    compost: int = 1
    pays: int = 0
    subsidy: int = 0  # what the Subsidizer pays its owner


@dataclass(frozen=True)
class FarmRules:
    numbers: Mapping[str, int]  # by the keys of a rules file
    crops: Mapping[Card, Crop]
    farmers: Mapping[Card, int]  # copies
    reshuffle_farmers: bool = True
    ending: str = RULEBOOK
    shipped: "FarmRules | None" = field(default=None, repr=False)  # None if these are the shipped rules
    origin: str = field(default="", compare=False)

    assumed: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def caveat(self) -> str:
        differences = {
            "changed by a rules file": self.overlay().keys() - EARLIER_RULINGS.keys(),
            "with no reshuffle of the Farmer deck": not self.reshuffle_farmers,
            "played on for last harvests": self.ending == LAST_HARVESTS,
        }
        changed = "".join(f", {words}" for words, applies in differences.items() if applies)
        return f"These are the 2011 print-and-play rules{changed or '; boxed editions differ'}."

    @cached_property
    def hash(self) -> str:
        """Earlier rulings are left out, as they are from the hashes in saved fits and matches."""
        keys = {key: value for key, value in self.as_keys().items() if EARLIER_RULINGS.get(key) != value}
        return rules_hash(["farmageddon", keys])

    def copies(self, card: Card) -> int:
        return self.crops[card].copies if card in self.crops else self.farmers[card]

    def deck_size(self, back: Back) -> int:
        return sum(self.copies(card) for card in (CROPS if back == Back.CROP else FARMERS))

    def as_keys(self) -> dict[str, object]:
        """As a rules file says it."""
        crops = {card.key: asdict(crop) for card, crop in self.crops.items()}
        farmers = {card.key: copies for card, copies in self.farmers.items()}
        return {
            **self.numbers,
            "reshuffle_farmers": self.reshuffle_farmers,
            "ending": self.ending,
            "crops": crops,
            "farmers": farmers,
        }

    def overlay(self) -> dict[str, object]:
        if self.shipped is None:
            return {}
        return Overlay.of(changes(self.as_keys(), self.shipped.as_keys()), self.origin)


@cache
def shipped_rules() -> FarmRules:
    text = Path(__file__).with_name("rules.toml").read_text(encoding="utf-8")
    nothing = FarmRules(dict.fromkeys(RANGES, 0), dict.fromkeys(CROPS, Crop()), dict.fromkeys(FARMERS, 0))
    return replace(_lay_over(nothing, Section.parse(text, "the shipped rules", RulesError)), shipped=None)


def read_rules(overlay: Section) -> FarmRules:
    return _lay_over(shipped_rules(), overlay)


def _lay_over(base: FarmRules, overlay: Section) -> FarmRules:
    overlay.allow_only(("format", "game", *RULES_KEYS))
    numbers = {key: overlay.integer(key, *limits, base.numbers[key]) for key, limits in RANGES.items()}
    crops, farmers = dict(base.crops), dict(base.farmers)
    listed = overlay.section("crops")
    for card, key in _cards_named(listed, Back.CROP).items():
        face = listed.section(key)
        face.allow_only(CROP_RANGES)
        facts = {
            key: face.integer(key, *limits, getattr(crops[card], key)) for key, limits in CROP_RANGES.items()
        }
        crops[card] = Crop(**facts)
    listed = overlay.section("farmers")
    for card, key in _cards_named(listed, Back.FARMER).items():
        farmers[card] = listed.integer(key, 0, MAX_DECK)
    usual = EARLIER_RULINGS if overlay.has_earlier_rulings else base.as_keys()
    reshuffles = overlay.boolean("reshuffle_farmers", bool(usual["reshuffle_farmers"]))
    ending = overlay.choice("ending", ENDINGS, str(usual["ending"]))
    rules = FarmRules(numbers, crops, farmers, reshuffles, ending, base, overlay.source)
    for back, key in zip(Back, ("crops", "farmers"), strict=True):
        if rules.deck_size(back) > MAX_DECK:
            overlay.fail(key, f"{rules.deck_size(back)} cards are over the limit of {MAX_DECK} in a deck")
    return rules


def _cards_named(listed: Section, back: Back) -> dict[Card, str]:
    keys: dict[Card, str] = {}
    for key in listed.names():
        card = listed.parsed(key, read_card, key)
        if card.back != back:
            listed.fail(key, f"this is not a {back.noun}")
        if keys.setdefault(card, key) != key:
            listed.fail(key, f"this is the same card as {keys[card]}, which is given too")
    return keys
