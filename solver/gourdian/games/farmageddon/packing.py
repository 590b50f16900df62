"""Tables and rules to and from the engine's structs."""

from typing import Any

from gourdian.games.farmageddon.offers import MAX_DECLINED, Offer
from gourdian.games.farmageddon.pieces import MAX_PLAYERS, Back, Card, cards_from, copies_of, with_back
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Farm, Knowledge, Phase, Pile, Player, Recollection, Space
from gourdian_ext import farmageddon as compiled
from gourdian_ext.core import Timeline
from gourdian_ext.farmageddon import FarmGame

_Fields = dict[str, Any]


def pack(table: Farm, rules: FarmRules, engine: FarmGame) -> Timeline:
    players = [*table.players, *[Player(0)] * (MAX_PLAYERS - len(table.players))]
    decks = _pack_pile(Pile(tuple(table.unseen_cards(rules).elements())))
    farm = {
        "spaces": [space._asdict() | {"crop": space.crop or 0, "unused": 0} for space in table.spaces],
        "money": [player.money for player in players],
        "loose": [player.loose_compost for player in players],
        "seat": table.seat,
        "other": table.looking_at,
        "phase": table.phase,
        "reversed": table.reversed,
        "composted": table.composted,
        "busy": table.busy,
        "quiet": sum(1 << seat for seat in table.quiet),
        "offers": table.offers_made,
        "draws_due": table.draws_due,
        "unused": [0] * 3,
        "offer": 0 if table.offer is None else table.offer.code(),
        "gone": _pack_pile(Pile(table.gone)),
        "hands": [_pack_pile(player.hand) for player in players],
        "face_down": _pack_pile(table.face_down),
        "decks": decks | {"size": [table.deck_size(rules, back) for back in Back]},
        "declined": [offer.code() for offer in table.declined] + [0] * (MAX_DECLINED - len(table.declined)),
        "noticed": [0] * MAX_PLAYERS,
        "doubted": [0] * MAX_PLAYERS,
        "buried": [[0] * 4] * MAX_PLAYERS,
        "trade": 0,
    }
    return compiled.build(engine, farm, [_pack_knowledge(known) for known in table.knowledge], table.draws)


def unpack(timeline: Timeline) -> Farm:
    farm, knowledge, draws = compiled.describe(timeline)
    seats = range(timeline.game.seats)
    return Farm(
        players=tuple(
            Player(farm["money"][s], _unpack_pile(farm["hands"][s]), farm["loose"][s]) for s in seats
        ),
        knowledge=tuple(map(_unpack_knowledge, knowledge)),
        phase=Phase(farm["phase"]),
        spaces=tuple(map(_unpack_space, farm["spaces"])),
        gone=_unpack_pile(farm["gone"]).known,
        face_down=_unpack_pile(farm["face_down"]),
        seat=farm["seat"],
        looking_at=farm["other"],
        offer=Offer.of(farm["offer"]) if farm["offer"] else None,
        reversed=bool(farm["reversed"]),
        composted=bool(farm["composted"]),
        busy=bool(farm["busy"]),
        quiet=frozenset(seat for seat in seats if farm["quiet"] >> seat & 1),
        offers_made=farm["offers"],
        declined=tuple(Offer.of(code) for code in farm["declined"] if code),
        draws_due=farm["draws_due"],
        draws=draws,
    )


def _pack_pile(pile: Pile) -> _Fields:
    return {"copies": [*copies_of(pile.known), 0], "size": [pile.size(back) for back in Back]}


def _unpack_pile(fields: _Fields) -> Pile:
    known = cards_from(fields["copies"])
    crops, farmers = (fields["size"][back] - len(with_back(known, back)) for back in Back)
    return Pile(known, (crops, farmers))


def _unpack_space(fields: _Fields) -> Space:
    crop = Card(fields["crop"]) if fields["crop"] else None
    worms, fresh = bool(fields["worms"]), bool(fields["fresh"])
    return Space(crop, fields["owner"], fields["compost"], worms, fields["bumpers"], fresh, fields["manure"])


def _pack_knowledge(knowledge: Knowledge) -> _Fields:
    hands = [knowledge.hands.get(seat, Recollection()) for seat in range(MAX_PLAYERS)]
    return {
        "hands": [
            hand._asdict() | {"holds": copies_of(hand.holds), "held": copies_of(hand.held)} for hand in hands
        ],
        "composted": copies_of(knowledge.composted),
    }


def _unpack_knowledge(fields: _Fields) -> Knowledge:
    hands = {}
    for seat, hand in enumerate(fields["hands"]):
        robbed = bool(hand["robbed"][0]), bool(hand["robbed"][1])
        if any(hand["holds"] + hand["held"]):
            hands[seat] = Recollection(
                cards_from(hand["holds"]), cards_from(hand["held"]), tuple(hand["lost"]), robbed
            )
    return Knowledge(hands, cards_from(fields["composted"]))
