"""A position file's keys, read into a table. `checks` then decides whether the table is possible."""

from collections import Counter
from dataclasses import replace

from gourdian.errors import counted
from gourdian.formats.document import Section
from gourdian.formats.words import plain_word
from gourdian.games.farmageddon.offers import MAX_DECLINED, Goods, Offer
from gourdian.games.farmageddon.pieces import (
    MAX_PLAYERS,
    SPACES,
    Back,
    Cards,
    read_card,
    read_cards,
    with_back,
)
from gourdian.games.farmageddon.rules import MAX_DECK, FarmRules
from gourdian.games.farmageddon.table import PHASES, Farm, Knowledge, Pile, Player, Recollection, Space
from gourdian.model.variant import COMMON_KEYS

MAX_MONEY = 1_000_000
DIRECTIONS = ("clockwise", "anticlockwise", "counterclockwise")
DECK_KEYS = ("crop_deck", "farmer_deck")

_KEYS = (
    *("seat", "direction", "players", "spaces", "gone", "face_down", "forgotten", *DECK_KEYS, "offer"),
    *("memory", "phase", "looking_at", "composted", "busy", "quiet", "offers_made", "declined"),
    *("draws_due", "draws"),
)


def read_table(position: Section, rules: FarmRules) -> Farm:
    position.allow_only((*COMMON_KEYS, *_KEYS))
    if (
        not isinstance(position.value("players"), list)
        or not 2 <= len(position.items("players")) <= MAX_PLAYERS
    ):
        position.fail(
            "players", "give a [[players]] table, with money and hand, for each of two to four players"
        )
    players = tuple(map(_read_player, position.sections("players")))
    mover = position.integer("seat", 1, len(players)) - 1
    seat, offer = _read_offer(position, mover, len(players)) if "offer" in position else (mover, None)
    declined = _read_declined(position, seat, len(players))
    least_offers, most_offers = len(declined) + bool(offer), rules.numbers["offers_per_turn"]
    if declined and least_offers > most_offers:
        position.fail("declined", f"these rules allow only {counted(most_offers, 'offer')} in a turn")
    spaces = _read_spaces(position, rules, len(players))
    composted = position.boolean("composted", False)
    quiet = position.as_items("quiet", position.value("quiet", []))
    table = Farm(
        players=players,
        knowledge=(),
        phase=PHASES[position.choice("phase", PHASES, "answer" if offer else "play")],
        spaces=spaces,
        gone=_cards(position, "gone"),
        face_down=_read_face_down(position),
        seat=seat,
        looking_at=position.integer("looking_at", 1, len(players), 1) - 1,
        offer=offer,
        reversed=position.choice("direction", DIRECTIONS, "clockwise") != "clockwise" and len(players) > 2,
        composted=composted,
        busy=position.boolean("busy", composted or any(space.fresh for space in spaces)),
        quiet=frozenset(position.as_integer("quiet", item, 1, len(players)) - 1 for item in quiet),
        offers_made=position.integer("offers_made", least_offers, most_offers, least_offers),
        declined=declined,
        draws_due=position.integer("draws_due", 0, rules.numbers["crops_drawn"], 0),
        draws=position.integer("draws", 0, 2 * MAX_DECK, 0),
    )
    table = _with_forgotten_cards(position, _with_offered_cards(table), rules)
    return replace(table, knowledge=_read_knowledge(position, table))


def _cards(section: Section, key: str) -> Cards:
    value = section.value(key, [])
    if isinstance(value, str):
        value = [card.word for card in section.parsed(key, read_cards, value)]
    items = section.as_items(key, value)
    if len(items) > 2 * MAX_DECK:
        section.fail(key, f"it has more than {2 * MAX_DECK} cards")
    return tuple(sorted(section.parsed(key, read_card, item) for item in items))


def _read_player(player: Section) -> Player:
    player.allow_only(("money", "hand", "unseen_crops", "unseen_farmers", "loose_compost"))
    if not any(key in player for key in ("hand", "unseen_crops", "unseen_farmers")):
        player.fail(
            "hand", "list the cards (`hand = []` if none), or count them in unseen_crops and unseen_farmers"
        )
    unknown = player.integer("unseen_crops", 0, MAX_DECK, 0), player.integer("unseen_farmers", 0, MAX_DECK, 0)
    hand = Pile(_cards(player, "hand"), unknown)
    return Player(
        player.integer("money", 0, MAX_MONEY), hand, player.integer("loose_compost", 0, 2 * MAX_DECK, 0)
    )


def _read_spaces(position: Section, rules: FarmRules, players: int) -> tuple[Space, ...]:
    listed = position.section("spaces")
    listed.allow_only(SPACES)
    return tuple(_read_space(listed.section(letter), rules, players) for letter in SPACES)


def _read_space(space: Section, rules: FarmRules, players: int) -> Space:
    crop_keys = ("owner", "compost", "worms", "bumpers", "planted_this_turn")
    space.allow_only(("crop", "manure", *crop_keys))
    manure = space.integer("manure", 0, rules.numbers["manure_turns"] + 1, 0)
    if "crop" not in space:
        space.refuse(crop_keys, "this space has no `crop`")
        return Space(manure=manure)
    crop = space.parsed("crop", read_card, space.value("crop"))
    if crop.back != Back.CROP:
        space.fail("crop", f"{crop.called} is not a crop")
    return Space(
        crop=crop,
        owner=space.integer("owner", 1, players) - 1,
        compost=space.integer("compost", 0, rules.crops[crop].compost, 0),
        worms=space.boolean("worms", False),
        bumpers=space.integer("bumpers", 0, MAX_DECK, 0),
        fresh=space.boolean("planted_this_turn", False),
        manure=manure,
    )


def _read_face_down(position: Section) -> Pile:
    compost, forgotten = _read_hidden(position, "face_down"), _read_hidden(position, "forgotten")
    if with_back(compost[0], Back.FARMER):
        position.fail("face_down", "only crop cards become compost")
    if with_back(forgotten[0], Back.CROP):
        position.fail("forgotten", "it is for Farmer cards; count a forgotten crop card in `face_down`")
    return Pile(compost[0] + forgotten[0], (compost[1], forgotten[1]))


def _read_hidden(position: Section, key: str) -> tuple[Cards, int]:
    """Read a count or a list of cards. Returns the cards that are named, and the number of others."""
    if isinstance(count := position.value(key, 0), int) or str(count).strip().isdecimal():
        return (), position.integer(key, 0, MAX_DECK, 0)
    items = position.items(key)
    known = tuple(sorted(position.parsed(key, read_card, item) for item in items if item != "?"))
    return known, len(items) - len(known)


def _read_offer(position: Section, to: int, players: int) -> tuple[int, Offer]:
    """Who made it, and the offer."""
    offer = position.section("offer")
    offer.allow_only(("from", "gives", "asks"))
    terms = Offer(to, *_read_terms(offer))
    return offer.integer("from", 1, players) - 1, Offer.of(position.parsed("offer", Offer.code, terms))


def _read_declined(position: Section, seat: int, players: int) -> tuple[Offer, ...]:
    entries, offers = position.sections("declined") if "declined" in position else [], []
    if len(entries) > MAX_DECLINED:
        position.fail("declined", f"give only the first {MAX_DECLINED} of the turn")
    for entry in entries:
        entry.allow_only(("to", "gives", "asks"))
        to = entry.integer("to", 1, players) - 1
        if to == seat:
            entry.fail("to", f"it is seat {seat + 1}'s turn, so its offers went to other seats")
        offers.append(Offer.of(position.parsed("declined", Offer.code, Offer(to, *_read_terms(entry)))))
    return tuple(offers)


def _read_terms(offer: Section) -> list[Goods]:
    return [
        offer.parsed(key, Goods.read, [plain_word(str(item)) for item in offer.items(key)])
        for key in ("gives", "asks")
    ]


def _with_offered_cards(table: Farm) -> Farm:
    """An offer shows its cards, so any that the hand does not list are among its unseen ones."""
    if table.offer is None:
        return table
    player = table.players[table.seat]
    shown = tuple((Counter(table.offer.gives.cards) - Counter(player.hand.known)).elements())
    crops, farmers = (player.hand.unknown[back] - len(with_back(shown, back)) for back in Back)
    if min(crops, farmers) < 0:
        return table  # for the checks to refuse
    player = player._replace(hand=Pile(tuple(sorted(player.hand.known + shown)), (crops, farmers)))
    return replace(table, players=(*table.players[: table.seat], player, *table.players[table.seat + 1 :]))


def _with_forgotten_cards(position: Section, table: Farm, rules: FarmRules) -> Farm:
    """With no `face_down`, the cards that the sizes of the decks leave unaccounted for have gone unseen."""
    if "face_down" in position:
        return table
    if "crop_deck" not in position and (table.gone or any(space.compost for space in table.spaces)):
        position.fail(
            "face_down", "past the opening, say how many cards have become compost, or give `crop_deck`"
        )
    unknown = list(table.face_down.unknown)
    for back, key in zip(Back, DECK_KEYS, strict=True):
        left = table.deck_size(rules, back)
        unknown[back] += max(left - position.integer(key, 0, MAX_DECK, max(left, 0)), 0)
    return replace(table, face_down=Pile(table.face_down.known, (unknown[0], unknown[1])))


def _read_knowledge(position: Section, table: Farm) -> tuple[Knowledge, ...]:
    seats = range(len(table.players))
    hands: list[dict[int, Recollection]] = [{} for _ in seats]
    composted: list[Cards] = [() for _ in seats]
    if "memory" not in position and any(any(pile.unknown) for pile in table.piles[1:]):
        # A file with unseen cards in a hand is what the mover knows, so the mover knows the rest of it.
        hands[table.mover] = {
            seat: Recollection(table.players[seat].hand.known) for seat in seats if seat != table.mover
        }
        composted[table.mover] = with_back(table.face_down.known, Back.CROP)
    for entry in position.sections("memory") if "memory" in position else []:
        viewer = entry.integer("seat", 1, len(seats)) - 1
        if "of" not in entry:
            entry.allow_only(("seat", "composted", "of"))
            composted[viewer] = tuple(sorted(composted[viewer] + _cards(entry, "composted")))
            continue
        seat = entry.integer("of", 1, len(seats)) - 1
        if seat == viewer or seat in hands[viewer]:
            entry.fail("of", "a seat has at most one entry for each other seat")
        hands[viewer][seat] = _read_recollection(entry)
    knowledge = tuple(map(Knowledge, hands, composted))
    return knowledge if "memory" in position else tuple(map(table.with_cards_on_show, seats, knowledge))


def _read_recollection(entry: Section) -> Recollection:
    entry.allow_only(("seat", "of", "holds", "held", "crops_lost", "farmers_lost", "crops_taken"))
    held = _cards(entry, "held")
    lost = []
    for back, key in zip(Back, ("crops_lost", "farmers_lost"), strict=True):
        doubtful = len(with_back(held, back))
        if doubtful and key not in entry:
            entry.fail(
                key, f"say how many of the {counted(doubtful, back.noun)} in `held` may have left the hand"
            )
        lost.append(entry.integer(key, min(doubtful, 1), doubtful, 0))
    robbed = entry.boolean("crops_taken", False) and lost[0] > 0, lost[1] > 0
    return Recollection(_cards(entry, "holds"), held, (lost[0], lost[1]), robbed)
