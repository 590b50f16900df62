"""Why a move is not legal. The engine alone decides that it is not; this only finds the words."""

from collections import Counter

from gourdian.games.farmageddon.notation import CLOSING, Action, Kind
from gourdian.games.farmageddon.offers import Goods, Offer
from gourdian.games.farmageddon.pieces import SPACES, Back, Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Farm, Phase

_DUE = {
    Phase.PLAY: (
        "nothing calls for that now",
        (Kind.HARVEST, Kind.PLANT, Kind.COMPOST, Kind.FARM, Kind.OFFER, *CLOSING),
    ),
    Phase.TAKE: ("Farm Futures has yet to take a card", (Kind.TAKE,)),
    Phase.CLOSE: ("buying or discarding has ended the free part of the turn", CLOSING),
    Phase.ANSWER: ("an offer is open: accept, or decline", (Kind.ACCEPT,)),
} | dict.fromkeys((Phase.DRAW, Phase.BUY, Phase.DEAL), ("a card is to be drawn", (Kind.DRAW,)))


def why_illegal(code: int, table: Farm, rules: FarmRules, owes_compost: bool) -> str:
    action, (due, kinds) = Action.of(code), _DUE[table.phase]
    name = action.card.called if action.card else ""
    if action.kind not in kinds:
        return due
    if action.kind == Kind.OFFER:
        return (
            fault_in_offer(table, Offer.of(code))
            or f"a turn has at most {rules.numbers['offers_per_turn']} offers"
        )
    if action.kind == Kind.ACCEPT and table.offer is not None:
        return _lack(table, table.offer.to, table.offer.asks) or due
    if action.kind == Kind.DRAW:
        return f"the deck being drawn from has no {name}"
    if action.kind == Kind.TAKE:
        return f"seat {table.looking_at + 1} has no {name}"
    if action.card and action.card not in table.players[table.seat].hand.known:
        return f"the hand has no {name}"
    if action.kind in CLOSING:
        duty = "nothing has been composted in this turn, and there is something to plant or compost"
        return duty if owes_compost and table.phase == Phase.PLAY else _closing(action.kind, table, rules)
    if action.uses_space:
        return _on_space(action, table, rules)
    if action.card == Card.DUST_BOWL:
        return "there is no crop for it to destroy"
    return "Farm Futures needs another player who holds a card"


def fault_in_offer(table: Farm, offer: Offer) -> str | None:
    if offer.to == table.seat or offer.to >= len(table.players):
        return "an offer goes from one player to another"
    if offer.gives == offer.asks == Goods():
        return "the offer is empty"
    for seat, goods in ((table.seat, offer.gives), (offer.to, offer.asks)):
        for place in goods.spaces:
            space = table.spaces[place]
            if space.crop is None or space.owner != seat:
                return f"seat {seat + 1} has no crop on space {SPACES[place]}"
            if space.manure:
                return f"space {SPACES[place]} is under Foul Manure"
    return _lack(table, table.seat, offer.gives)


def _lack(table: Farm, seat: int, goods: Goods) -> str | None:
    player = table.players[seat]
    for card in Counter(goods.cards) - Counter(player.hand.known):
        return f"seat {seat + 1} has {'too few' if card in player.hand.known else 'no'} {card.called}"
    return f"seat {seat + 1} has only ${player.money}" if goods.money > player.money else None


def _closing(kind: Kind, table: Farm, rules: FarmRules) -> str:
    player, limit = table.players[table.seat], rules.numbers["hand_limit"]
    if kind == Kind.END:
        return f"the hand must first be discarded down to {limit} cards"
    if kind == Kind.DISCARD:
        return f"only a hand of more than {limit} cards is discarded from"
    if player.hand.total >= limit:
        return f"only a hand of fewer than {limit} cards can be added to"
    can_pay = player.money >= rules.numbers["farmer_price"]
    if not table.deck_size(rules, Back.FARMER) and (can_pay or not rules.reshuffle_farmers):
        return "the Farmer deck is empty"
    return f"a Farmer card costs ${rules.numbers['farmer_price']}, and the player has ${player.money}"


def _on_space(action: Action, table: Farm, rules: FarmRules) -> str:
    space, where = table.spaces[action.target], f"space {SPACES[action.target]}"
    if space.manure:
        return f"{where} is under Foul Manure"
    if space.crop is None:
        return f"{where} has no crop"
    if action.kind == Kind.PLANT:
        return f"{where} already has a crop"
    crop, own = f"the {space.crop.called} on {where}", space.owner == table.seat
    if action.kind == Kind.COMPOST:
        return (
            f"{crop} has all its compost"
            if space.compost >= space.need(rules)
            else "the player has no loose compost"
        )
    if action.kind == Kind.HARVEST:
        if not own:
            return f"{crop} belongs to seat {space.owner + 1}"
        return f"{crop} was planted in this turn" if space.fresh else f"{crop} needs more compost"
    if action.card == Card.WORMS:
        return f"{crop} already has worms"
    return f"{crop} is the player's own" if own else f"buying {crop} takes ${rules.crops[space.crop].subsidy}"
