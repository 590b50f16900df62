"""The kinds of mistake in Farmageddon."""

from gourdian.games.farmageddon.notation import CLOSING, Action, Kind
from gourdian.games.farmageddon.pieces import SPACES, Card
from gourdian.games.farmageddon.table import Farm
from gourdian.model.explainer import Slip

_MADE_BADLY = {
    Kind.HARVEST: "a harvest made too soon",
    Kind.PLANT: "a poor planting",
    Kind.COMPOST: "compost badly spent",
    Kind.FARM: "a Farmer card badly spent",
    Kind.TAKE: "the wrong card taken",
    Kind.BUY: "a Farmer card not worth buying",
    Kind.DISCARD: "the wrong card discarded",
    Kind.ACCEPT: "a poor offer accepted",
    Kind.DECLINE: "a good offer declined",
    Kind.OFFER: "a poor offer made",
}
_MISSED = {
    Kind.HARVEST: "a ripe crop not harvested",
    Kind.PLANT: "a crop not planted",
    Kind.COMPOST: "compost held back",
    Kind.FARM: "a Farmer card not used",
    Kind.BUY: "a Farmer card not bought",
    Kind.OFFER: "a good offer not made",
}


def slip(table: Farm, made: Action, better: Action, is_advised: bool) -> Slip:
    """A turn that closes, or that passes over a harvest or an offer, is blamed for what it left undone.
    That is never Crop Rotation, which as a rule is played only to make room in the hand."""
    is_omission = made.kind != better.kind and (
        made.kind in CLOSING or better.kind in (Kind.HARVEST, Kind.OFFER)
    )
    names_better = is_advised and not better.plays(Card.ROTATION)
    if made.kind in CLOSING and better.kind not in CLOSING and not names_better:
        kind = "a turn closed too soon"
    else:
        kind = (is_omission and _MISSED.get(better.kind)) or _MADE_BADLY[made.kind]
    start, named = ("it was better to", better) if names_better else ("the costliest move was to", made)
    places = (f"space:{SPACES[named.target]}",) if named.uses_space else ()
    return Slip(kind, f"{start} {to_do(table, named)}", places)


def to_do(table: Farm, action: Action) -> str:
    card, where = action.card.called if action.card else "loose compost", ""
    if action.uses_space:
        crop = table.spaces[action.target].crop
        where = f"{f'the {crop.called} on ' if crop else ''}space {SPACES[action.target]}"
    match action.kind:
        case Kind.HARVEST:
            return f"harvest {where}"
        case Kind.PLANT:
            return f"plant {card} on {where}"
        case Kind.COMPOST:
            return f"feed {card} to {where}"
        case Kind.FARM if action.card == Card.FUTURES:
            return f"play {card} on seat {action.target + 1}"
        case Kind.FARM:
            return f"play {card}{where and f' on {where}'}"
        case Kind.TAKE | Kind.DISCARD:
            return f"{action.kind.name.lower()} {card}"
        case Kind.BUY:
            return "buy a Farmer card"
        case Kind.END:
            return "end the turn"
        case Kind.OFFER:
            return "make an offer"
        case _:
            return action.kind.name.lower()
