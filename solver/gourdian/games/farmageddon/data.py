"""Tables, moves and what moves caused, as plain data."""

from collections.abc import Sequence

from gourdian.games.farmageddon.notation import Action, Kind, move_text
from gourdian.games.farmageddon.offers import Goods, Offer
from gourdian.games.farmageddon.pieces import SPACES, Back, Card, words_of
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Farm, Phase, Pile, Space
from gourdian.games.farmageddon.writing import memory_entries
from gourdian.model.presenter import Data


def table_data(table: Farm, rules: FarmRules) -> Data:
    return {
        "game": "farmageddon",
        "phase": table.phase.name.lower(),
        "seat": table.mover + 1,
        "scores": [player.money for player in table.players],
        "hands": [_pile(player.hand) for player in table.players],
        "players": [
            {
                "seat": seat,
                "money": player.money,
                "loose_compost": player.loose_compost,
                "unseen_crops": player.hand.unknown[Back.CROP],
                "unseen_farmers": player.hand.unknown[Back.FARMER],
            }
            for seat, player in enumerate(table.players, 1)
        ],
        "spaces": [_space(letter, space, rules) for letter, space in zip(SPACES, table.spaces, strict=True)],
        "direction": "anticlockwise" if table.reversed else "clockwise",
        "crop_deck": table.deck_size(rules, Back.CROP),
        "farmer_deck": table.deck_size(rules, Back.FARMER),
        "gone": words_of(table.gone),
        "face_down": _pile(table.face_down, [Back.CROP]),
        "forgotten": _pile(table.face_down, [Back.FARMER]),
        "offer": _open_offer(table),
        "looking_at": table.looking_at + 1 if table.phase == Phase.TAKE else None,
        "composted": table.composted,
        "busy": table.busy,
        "quiet": sorted(seat + 1 for seat in table.quiet),
        "offers_made": table.offers_made,
        "offers_left": rules.numbers["offers_per_turn"] - table.offers_made,
        "declined": [_offer(offer) for offer in table.declined],
        "draws_due": table.draws_due,
        "draws": table.draws,
        "memory": memory_entries(table),
    }


def move_data(code: int) -> Data:
    action = Action.of(code)
    parts: Data = {"kind": move_text(code).split()[0]}
    if action.kind == Kind.OFFER:
        return parts | _offer(Offer.of(code))
    if action.card or action.kind == Kind.COMPOST:
        parts["card"] = action.card and action.card.word
    if action.uses_space:
        parts["space"] = SPACES[action.target]
    elif action.plays(Card.FUTURES):
        parts["seat"] = action.target + 1
    return parts


def effect_data(code: int, before: Farm, after: Farm, rules: FarmRules) -> Data:
    """A move has one effect: its own parts, the money that changed hands, and the crops it touched."""
    action, effect = Action.of(code), move_data(code)
    offer = Offer.of(code) if action.kind == Kind.OFFER else before.offer
    touched = [action.target] if action.uses_space else []
    if offer is not None:
        touched = sorted(offer.gives.spaces + offer.asks.spaces)
    match effect["kind"]:
        case "compost":
            space = after.spaces[action.target]
            effect |= {"compost": space.compost, "needs": space.need(rules)}
        case "thresher":
            owner = before.spaces[action.target].owner
            gained = after.players[owner].loose_compost - before.players[owner].loose_compost
            effect |= {"destroyed": [SPACES[action.target]], "loose_compost": gained}
        case "dust-bowl":
            touched = [place for place, space in enumerate(before.spaces) if space != after.spaces[place]]
            effect["destroyed"] = [SPACES[place] for place in touched]
        case "rotation":
            effect["reverses"] = after.reversed != before.reversed
        case "futures":
            effect["looking_at"] = effect.pop("seat")  # an effect's `seat` is the mover's
        case "take":
            effect["from"] = before.looking_at + 1
        case "accept" | "decline":
            effect["offer"] = _open_offer(before)
    return effect | {
        "money": [new.money - old.money for old, new in zip(before.players, after.players, strict=True)],
        "crops": [
            _crop(SPACES[place], before.spaces[place]) for place in touched if before.spaces[place].crop
        ],
    }


def _pile(pile: Pile, backs: Sequence[Back] = tuple(Back)) -> list[str | None]:
    known = [card for card in pile.known if card.back in backs]
    return [*words_of(known), *[None] * sum(pile.unknown[back] for back in backs)]


def _crop(letter: str, space: Space) -> Data:
    return {"space": letter, "crop": space.crop and space.crop.word, "owner": space.crop and space.owner + 1}


def _space(letter: str, space: Space, rules: FarmRules) -> Data:
    return _crop(letter, space) | {
        "compost": space.compost,
        "needs": space.need(rules),
        "pays": space.value(rules),
        "worms": space.worms,
        "bumpers": space.bumpers,
        "planted_this_turn": space.fresh,
        "manure": space.manure,
    }


def _open_offer(table: Farm) -> Data | None:
    return None if table.offer is None else {"from": table.seat + 1, **_offer(table.offer)}


def _offer(offer: Offer) -> Data:
    return {"to": offer.to + 1, "gives": _goods(offer.gives), "asks": _goods(offer.asks)}


def _goods(goods: Goods) -> Data:
    spaces = [SPACES[place] for place in goods.spaces]
    return {"cards": words_of(goods.cards), "spaces": spaces, "money": goods.money}
