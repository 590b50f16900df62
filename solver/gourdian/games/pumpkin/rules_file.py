"""Reading a rules file over the shipped rules."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

from gourdian.errors import RulesError, shown
from gourdian.formats.document import Section
from gourdian.formats.words import plain_word
from gourdian.games.pumpkin.faces import (
    KINDS_OF_PLOT,
    MAX_SEEDS,
    SCORING_KEYS,
    Ability,
    read_ability,
    read_numbers,
)
from gourdian.games.pumpkin.pieces import CARD_KEYS, CARDS, GOURDS, SEEDLING, TALLEST_STACK
from gourdian.games.pumpkin.rules import LEAVE, RETURN, Card, PumpkinRules

MAX_CARDS, MAX_SEEDLINGS, MAX_GOURDS = 80, 20, 6
MAX_TURN_LIMIT = 1000
MAX_SCORE = 10_000_000
SETUP_CARDS = {1: 7, 2: 2, 3: 2}  # the opening patch and the compost pile
RULES_KEYS = ("hungry_crow", "spent_gourds", "turn_limit", "powers", "cards")

_MOST_PLOTS = MAX_SEEDLINGS + MAX_GOURDS + 1
_NO_RULES = PumpkinRules(dict.fromkeys(CARDS, Card("", 0, Ability())), False, None, None, False, 1)


@cache
def shipped_rules() -> PumpkinRules:
    text = Path(__file__).with_name("rules.toml").read_text(encoding="utf-8")
    rules = _lay_over(_NO_RULES, Section.parse(text, "the shipped rules", RulesError))
    return replace(rules, stated=frozenset(), shipped=None)


def read_rules(overlay: Section) -> PumpkinRules:
    return _lay_over(shipped_rules(), overlay)


def _lay_over(base: PumpkinRules, overlay: Section) -> PumpkinRules:
    overlay.allow_only(("format", "game", *RULES_KEYS))
    powers, listed = overlay.section("powers"), overlay.section("cards")
    powers.allow_only(("refresh", "extra_discard", "scarecrow"))
    cards, stated = dict(base.cards), set[tuple[int, str]]()
    for number, face in _card_sections(base, listed).items():
        cards[number] = _read_card(face, number, cards[number])
        stated |= {(number, fact) for fact in ("copies", "recycles") if fact in face}
        stated |= {(number, "ability") for key in SCORING_KEYS if key in face}
    _check_deck(cards, listed)
    hungry = overlay.choice(
        "hungry_crow", ("choice", "highest"), "highest" if base.hungry_highest else "choice"
    )
    if not isinstance(powers.value("scarecrow", True), bool):
        powers.fail("scarecrow", "expected true or false; its price is always the plot's number")
    # An earlier file without gourds was played under no ruling on them, so gourds added to it get today's.
    has_gourds = any(cards[gourd].copies for gourd in GOURDS)
    spent_gourds = RETURN if overlay.has_earlier_rulings and has_gourds else base.spent_gourds
    rules = PumpkinRules(
        cards=cards,
        hungry_highest=hungry == "highest",
        refresh=_read_price(powers, "refresh", base.refresh),
        extra_discard=_read_price(powers, "extra_discard", base.extra_discard),
        scarecrow=powers.boolean("scarecrow", base.scarecrow),
        turn_limit=overlay.integer("turn_limit", 1, MAX_TURN_LIMIT, base.turn_limit),
        spent_gourds=overlay.choice("spent_gourds", (LEAVE, RETURN), spent_gourds),
        stated=frozenset(stated),
        shipped=base,
        origin=overlay.source,
    )
    _check_scores(rules, listed)
    return rules


def _card_sections(base: PumpkinRules, listed: Section) -> dict[int, Section]:
    sections = {}
    for key in listed.names():
        number = listed.parsed(key, base.read_card, key)
        if number in sections:
            listed.fail(key, f"this is the same card as cards.{CARD_KEYS[number]}, which is given too")
        sections[number] = listed.section(key)
    return sections


def _read_price(powers: Section, key: str, usual: int | None) -> int | None:
    value = powers.value(key, True)
    if isinstance(value, bool):
        return usual if value else None
    return powers.integer(key, 0, MAX_SEEDS)


def _read_card(face: Section, number: int, base: Card) -> Card:
    if number not in GOURDS:
        face.refuse(["recycles"], "only a gourd recycles")
    face.allow_only(("name", "copies", "recycles", *SCORING_KEYS))
    name = normalize("NFC", face.text("name", base.name).strip())
    if not (0 < len(name) <= 40 and name.isprintable()):
        face.fail("name", "a name is 1 to 40 printable characters")
    return Card(
        name=name,
        copies=face.integer("copies", 0, MAX_CARDS, base.copies),
        ability=read_ability(face) if any(key in face for key in SCORING_KEYS) else base.ability,
        recycles=read_numbers(face, "recycles", KINDS_OF_PLOT) if "recycles" in face else base.recycles,
    )


def _check_deck(cards: dict[int, Card], listed: Section) -> None:
    for number, needed in SETUP_CARDS.items():
        if cards[number].copies < needed:
            listed.fail(
                str(number), f"setting up takes {needed} copies, but there are {cards[number].copies}"
            )
    if cards[SEEDLING].copies > MAX_SEEDLINGS:
        listed.fail("1", f"{cards[SEEDLING].copies} Seedlings are over the limit of {MAX_SEEDLINGS}")
    if (gourds := sum(cards[gourd].copies for gourd in GOURDS)) > MAX_GOURDS:
        listed.fail(None, f"there are {gourds} gourds, but Gourd Attack! has only {MAX_GOURDS} cards")
    if (total := sum(card.copies for card in cards.values())) > MAX_CARDS:
        listed.fail(None, f"{total} cards are over the limit of {MAX_CARDS}")
    if total < sum(SETUP_CARDS.values()) + 3:
        listed.fail(None, "fewer than three cards are left after setting up, so no hand can be dealt")
    names = [plain_word(card.name) for card in cards.values()]
    for number, name in zip(cards, names, strict=True):
        if names.count(name) > 1 or name in set(CARD_KEYS.values()) - {CARD_KEYS[number]}:
            listed.fail(CARD_KEYS[number], f"the name {shown(cards[number].name)} also means another card")


def _check_scores(rules: PumpkinRules, listed: Section) -> None:
    """Every score must fit in a position file, which also keeps the engine's sums within 32 bits."""
    faces = {number: card.ability for number, card in rules.cards.items() if card.copies}
    cards = sum(card.copies for card in rules.cards.values())
    highest_sum = cards + 2  # a plot's number is its cards, and two more under the first Baby Boo

    def most_seeds(face: Ability) -> int:
        if face.kind == "copy":
            measure = max((most_seeds(other) for other in faces.values() if other.kind != "copy"), default=0)
        else:
            measure = highest_sum if face.measure == "sum" else _MOST_PLOTS
        return max(face.seeds(0), face.seeds(measure))

    richest = max(faces, key=lambda number: most_seeds(faces[number]))
    chain = _MOST_PLOTS * max((face.base for face in faces.values() if face.kind == "move"), default=0)
    recycled = TALLEST_STACK * sum(rules.cards[gourd].copies for gourd in GOURDS)
    turns = max((cards + recycled) * (not rules.has_turn_limit), rules.turn_limit * rules.has_gourds)
    if (chain + most_seeds(faces[richest])) * turns > MAX_SCORE:
        listed.fail(
            CARD_KEYS[richest],
            f"a game with this card might pass the limit of {MAX_SCORE:,} seeds; lower or cap its seeds",
        )
