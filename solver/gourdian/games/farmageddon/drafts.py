"""A table's data, while someone is still entering it, turned into the keys of a position file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from gourdian.formats.document import Section
from gourdian.games.farmageddon.data import table_data
from gourdian.games.farmageddon.pieces import CROPS, SPACES, Card, Cards, read_card, words_of
from gourdian.games.farmageddon.reading import DECK_KEYS, MAX_MONEY
from gourdian.games.farmageddon.rules import CROP_RANGES, MAX_DECK, FarmRules
from gourdian.games.farmageddon.table import Farm, Phase, Pile, Player, Space
from gourdian.model.presenter import Data

_PLACES = {"gone": "gone", "face_down": "gone", "crop_deck": "deck:crop", "farmer_deck": "deck:farmer"}
_PARTS = {
    **dict.fromkeys(("hands", "players"), "The hands"),
    "spaces": "The spaces",
    "gone": "The cards that are gone",
    **dict.fromkeys(("crop_deck", "face_down"), "The crop deck"),
    **dict.fromkeys(("farmer_deck", "forgotten"), "The Farmer deck"),
    "offer": "The offer",
}
_OF_A_PLAYER = {
    "money": "money",
    "loose_compost": "loose compost",
    "unseen_crops": "crop cards",
    "unseen_farmers": "Farmer cards",
}
_AT_THE_START_OF_A_TURN: Data = {
    **dict.fromkeys(("offer", "looking_at", "composted", "busy", "offers_made", "declined", "draws_due")),
    "phase": "play",
}

_AS_IN_A_FILE = (
    *("phase", "direction", "crop_deck", "farmer_deck", "looking_at", "composted", "busy", "quiet"),
    *("offers_made", "draws", "memory"),
)
_ON_A_SPACE = ("crop", "owner", "compost", "worms", "bumpers", "planted_this_turn", "manure")


def drawable(draft: Section, rules: FarmRules) -> Data:
    """As much of a table as a picture needs. Only its form is checked."""
    hands, players = draft.items("hands"), draft.sections("players")
    if len(players) != len(hands):
        draft.fail("players", "give one for each hand")
    spaces = _spaces(draft)
    table = Farm(
        players=tuple(
            _player(p, _cards(draft, "hands", hand)) for p, hand in zip(players, hands, strict=True)
        ),
        knowledge=(),
        phase=Phase.PLAY,
        spaces=tuple(_space(spaces[s], len(hands)) if s in spaces else Space() for s in SPACES),
        gone=_cards(draft, "gone", draft.value("gone", [])),
        seat=draft.integer("seat", 1, len(hands), 1) - 1,
    )
    data = table_data(table, rules)
    return data | {key: draft.integer(key, 0, MAX_DECK, max(data[key], 0)) for key in DECK_KEYS}


def position_keys(draft: Section, table: Data) -> dict[str, object]:
    """`table` is the draft as `drawable` gives it."""
    keys = {key: draft.value(key) for key in _AS_IN_A_FILE if key in draft}
    spaces = {
        letter: {key: space.value(key) for key in _ON_A_SPACE if space.value(key, False)}
        for letter, space in _spaces(draft).items()
    }
    keys |= {
        "seat": table["seat"],
        "players": [
            {key: value for key, value in player.items() if key != "seat"}
            | {"hand": list(filter(None, hand))}
            for player, hand in zip(table["players"], table["hands"], strict=True)
        ],
        "spaces": spaces,
        "gone": with_cards_in_force(table["gone"], table["spaces"]),
    }
    keys |= {
        key: [card or "?" for card in draft.items(key)] for key in ("face_down", "forgotten") if key in draft
    }
    if due := draft.value("draws_due", 0):
        keys["draws_due"] = due
    if "offer" in draft:
        offer = draft.section("offer")
        keys["offer"] = {"from": offer.value("from")} | _terms(offer)
    if declined := _still_declined(draft, table):
        keys["declined"] = [{"to": offer.value("to")} | _terms(offer) for offer in declined]
    return keys


def reconcile(old: Data, new: Data) -> list[Data]:
    changed, table = {key for key in new if new[key] != old.get(key)}, dict(new)
    if changed & {"seat", "phase"}:
        table |= {key: value for key, value in _AT_THE_START_OF_A_TURN.items() if key not in changed}
        if "spaces" not in changed:
            table["spaces"] = [space | {"planted_this_turn": False} for space in old["spaces"]]
    table |= {"forgotten" if "farmer_deck" in changed else "farmer_deck": None}
    by_count = table if "face_down" in changed else table | {"face_down": None}
    return [by_count] if changed & {*DECK_KEYS} else [table, by_count, table | {"crop_deck": None}]


def part_called(key: tuple[str, ...]) -> str:
    match key:
        case ("spaces", letter, *_) if letter in tuple(SPACES):
            return f"Space {letter}"
        case ("players", seat, fact) if fact in _OF_A_PLAYER:
            return f"Seat {seat}'s {_OF_A_PLAYER[fact]}"
    return _PARTS.get(key[0], "The turn")


def places_of(key: tuple[str, ...]) -> tuple[str, ...]:
    match key:
        case ("spaces", letter, *_):
            return (f"space:{letter}",)
        case ("players", seat, *_):
            return (f"seat:{seat}",)
        case (pile,) if pile in _PLACES:
            return (_PLACES[pile],)
    return ()


def with_cards_in_force(gone: Iterable[str], spaces: Iterable[Mapping[str, Any]]) -> list[str]:
    """The cards that are gone include those that still act on a space, which people do not think to list."""
    in_force = Counter[str]()
    for space in spaces:
        in_force[Card.WORMS.word] += bool(space.get("worms"))
        in_force[Card.MANURE.word] += bool(space.get("manure"))
        in_force[Card.BUMPER.word] += space.get("bumpers", 0)
    return list((Counter(gone) | in_force).elements())


def _spaces(draft: Section) -> dict[str, Section]:
    listed = draft.sections("spaces") if "spaces" in draft else []
    spaces = {space.choice("space", SPACES): space for space in listed}
    if len(spaces) < len(listed):
        draft.fail("spaces", "a space is given twice")
    return spaces


def _cards(draft: Section, key: str, value: object) -> Cards:
    """The cards in the list that are not unseen."""
    items = draft.as_items(key, value)
    if len(items) > 2 * MAX_DECK:
        draft.fail(key, f"it has more than {2 * MAX_DECK} cards")
    return tuple(sorted(draft.parsed(key, read_card, item) for item in items if item is not None))


def _player(player: Section, seen: Cards) -> Player:
    unseen = player.integer("unseen_crops", 0, MAX_DECK, 0), player.integer("unseen_farmers", 0, MAX_DECK, 0)
    loose = player.integer("loose_compost", 0, 2 * MAX_DECK, 0)
    return Player(player.integer("money", 0, MAX_MONEY), Pile(seen, unseen), loose)


def _space(space: Section, players: int) -> Space:
    return Space(
        crop=read_card(space.choice("crop", words_of(CROPS))) if "crop" in space else None,
        owner=space.integer("owner", 1, players, 1) - 1,
        compost=space.integer("compost", 0, CROP_RANGES["compost"][1], 0),
        worms=space.boolean("worms", False),
        bumpers=space.integer("bumpers", 0, MAX_DECK, 0),
        fresh=space.boolean("planted_this_turn", False),
        manure=space.integer("manure", 0, MAX_DECK, 0),
    )


def _still_declined(draft: Section, table: Data) -> list[Section]:
    """No form shows them, so those that an edit of the seats or the turn has outdated are dropped."""
    offers, is_open = draft.sections("declined") if "declined" in draft else [], "offer" in draft
    offerer = draft.section("offer").value("from") if is_open else table["seat"]
    others = [player["seat"] for player in table["players"] if player["seat"] != offerer]
    answered = draft.integer("offers_made", 0, MAX_DECK, len(offers) + is_open) - is_open
    return [offer for offer in offers if offer.value("to") in others][: max(answered, 0)]


def _terms(offer: Section) -> dict[str, object]:
    return {side: _goods(offer.section(side)) for side in ("gives", "asks")}


def _goods(goods: Section) -> list[object]:
    cards, spaces = (goods.as_items(key, goods.value(key, [])) for key in ("cards", "spaces"))
    return [*cards, *spaces, f"${goods.integer('money', 0, MAX_MONEY, 0)}"]
