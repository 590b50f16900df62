"""A turn in plain words."""

from gourdian.games.farmageddon.notation import Action, Kind
from gourdian.games.farmageddon.offers import Goods, Offer
from gourdian.games.farmageddon.pieces import SPACES, Card, listing
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Phase, Table


def sentences(code: int, before: Table, after: Table, rules: FarmRules) -> list[str]:
    ending = ["The game ends."] if after.phase == Phase.OVER else []
    return [_sentence(code, before, after, rules), *ending]


def goods_in_words(goods: Goods, table: Table) -> str:
    parts = listing(goods.cards) + [_crop(table, place) for place in goods.spaces]
    return " and ".join(parts + [f"${goods.money}"] * bool(goods.money)) or "nothing"


def _crop(table: Table, place: int) -> str:
    space = table.spaces[place]
    if space.crop is None:
        return f"the empty space {SPACES[place]}"
    is_readers = space.owner == table.mover and not any(table.players[table.mover].hand.unknown)
    owner = "your" if is_readers else f"seat {space.owner + 1}'s"
    return f"{owner} {space.crop.called} on space {SPACES[place]}"


def _sentence(code: int, before: Table, after: Table, rules: FarmRules) -> str:
    action = Action.of(code)
    name = action.card.called if action.card else ""
    match action.kind:
        case Kind.HARVEST:
            return (
                f"Harvest {_crop(before, action.target)}, for ${before.spaces[action.target].value(rules)}."
            )
        case Kind.PLANT:
            return f"Plant {name} on space {SPACES[action.target]}."
        case Kind.COMPOST:
            source, space = (
                f"{name} face down" if name else "loose compost",
                after.spaces[action.target],
            )
            progress = f"compost {space.compost} of {space.need(rules)}"
            return f"Put {source} on {_crop(before, action.target)} ({progress})."
        case Kind.FARM:
            return f"Play {name}{_effect(action, before, after)}."
        case Kind.TAKE:
            return f"Take {name} from seat {before.looking_at + 1}."
        case Kind.BUY:
            return f"Buy a Farmer card for ${rules.numbers['farmer_price']}, then ask again."
        case Kind.DISCARD | Kind.DRAW:
            return f"{action.kind.name.title()} {name}."
        case Kind.OFFER:
            offer = Offer.of(code)
            gives, asks = goods_in_words(offer.gives, before), goods_in_words(offer.asks, before)
            return f"Offer seat {offer.to + 1} {gives} for {asks}, and ask again after the answer."
        case Kind.ACCEPT | Kind.DECLINE:
            return f"{action.kind.name.title()} seat {before.seat + 1}'s offer."
        case _:
            return "End your turn."


def _effect(action: Action, before: Table, after: Table) -> str:
    if action.card == Card.FUTURES:
        return f" to look at seat {action.target + 1}'s hand, then ask again"
    if action.card == Card.ROTATION:
        return ", which reverses the order of play" if after.reversed != before.reversed else ", to no effect"
    if action.card == Card.DUST_BOWL:
        lost = [place for place, space in enumerate(before.spaces) if space != after.spaces[place]]
        return f", which destroys {' and '.join(_crop(before, place) for place in lost)}"
    if action.card == Card.SUBSIDIZER:
        price = before.players[before.seat].money - after.players[before.seat].money
        return f" to buy {_crop(before, action.target)} for ${price}"
    return f" on {_crop(before, action.target)}"
