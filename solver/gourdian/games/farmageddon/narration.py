"""Tables and effects in plain words, made from their data."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from gourdian.errors import counted
from gourdian.games.farmageddon.pieces import SPACES, Back, Card, Cards, listing, read_card
from gourdian.model.presenter import Data, listed

_DUE = {
    "take": "Farm Futures has yet to take a card.",
    "close": "The free part of the turn is over: only buying, discarding and ending are left.",
    "draw": "A crop card is to be drawn.",
    "buy": "A Farmer card has been paid for, and is to be drawn.",
    "deal": "The hands are being dealt.",
}


def heading(table: Data) -> str:
    players = len(table["players"])
    title = f"Farmageddon, {players} players"
    if table["phase"] == "over":
        return title
    direction = f", playing {table['direction']}" if players > 2 else ""
    return f"{title}, seat {table['seat']} to {'answer' if table['offer'] else 'move'}{direction}"


def what_is_due(table: Data) -> str:
    """What the mover must do. It is empty in the free part of a turn, and once the game is over."""
    if not (offer := table["offer"]):
        return _DUE.get(table["phase"], "")
    gives, asks = _sides(offer, table)
    return f"Seat {offer['from']} offers {gives}, and asks for {asks}."


def parts_in_words(table: Data) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """The spaces, the seats and the piles, each under its name."""
    decks = " and ".join(counted(table[f"{back.name.lower()}_deck"], back.noun) for back in Back)
    buried = len(table["face_down"])
    gone = _listing(table["gone"]) + [f"{buried} face down"] * bool(buried)
    gone += [counted(len(table["forgotten"]), "forgotten Farmer card")] * bool(table["forgotten"])
    return (
        {f"Space {space['space']}": _space(space) for space in table["spaces"]},
        {f"Seat {player['seat']}": _player(table, player) for player in table["players"]},
        {"Decks": decks, "Gone": ", ".join(gone) or "nothing"},
    )


def hand_as_known(table: Data, seat: int) -> tuple[Cards, dict[Back, int]]:
    """The cards that a seat is seen or remembered to hold, and how many others it has of each back."""
    # The mover's memory counts; in the view of a seat that is not to move, the only memory is that seat's.
    entries = [entry for entry in table["memory"] if "of" in entry]
    viewers = [entry["seat"] for entry in entries]
    viewer = table["seat"] if table["seat"] in viewers else min(viewers, default=None)
    holds: list[str] = next(
        (e.get("holds", []) for e in entries if (e["seat"], e["of"]) == (viewer, seat)), []
    )
    seen = Counter(read_card(word) for word in table["hands"][seat - 1] if word)
    remembered = Counter(map(read_card, holds)) - seen
    player = table["players"][seat - 1]
    unseen = {Back.CROP: player["unseen_crops"], Back.FARMER: player["unseen_farmers"]}
    for card in remembered.elements():
        unseen[card.back] -= 1
    return tuple(sorted((seen + remembered).elements())), unseen


def sentence(effect: Data, table: Data) -> str:
    card = read_card(effect["card"]).called if effect.get("card") else ""
    crop = _crop(table, effect["space"]) if "space" in effect else ""
    money = abs(effect["money"][effect["seat"] - 1])
    match effect["kind"]:
        case "harvest":
            return f"Harvest {crop}, for ${money}."
        case "plant":
            return f"Plant {card} on space {effect['space']}."
        case "compost":
            source = f"{card} face down" if card else "loose compost"
            return f"Put {source} on {crop} (compost {effect['compost']} of {effect['needs']})."
        case "futures":
            return f"Play {card} to look at seat {effect['looking_at']}'s hand."
        case "rotation":
            outcome = "which reverses the order of play" if effect["reverses"] else "to no effect"
            return f"Play {card}, {outcome}."
        case "dust-bowl":
            return f"Play {card}, which destroys {listed(_crop(table, s) for s in effect['destroyed'])}."
        case "thresher":
            return f"Play {card} on {crop}, which leaves its owner {effect['loose_compost']} loose compost."
        case "subsidizer":
            return f"Play {card} to buy {crop} for ${money}."
        case "take":
            return f"Take {card} from seat {effect['from']}."
        case "buy":
            return f"Buy a Farmer card for ${money}."
        case "discard" | "draw" as kind:
            return f"{kind.title()} {card}."
        case "offer":
            gives, asks = _sides(effect, table)
            return f"Offer seat {effect['to']} {gives} for {asks}."
        case "accept" | "decline" as kind:
            return f"{kind.title()} seat {effect['offer']['from']}'s offer."
        case "end":
            return "End your turn."
    return f"Play {card} on {crop}."


def _listing(words: Iterable[str]) -> list[str]:
    return listing(map(read_card, words))


def goods_in_words(goods: Data, crop_on: Callable[[str], str]) -> str:
    parts = _listing(goods["cards"]) + list(map(crop_on, goods["spaces"]))
    return listed(parts + [f"${goods['money']}"] * bool(goods["money"])) or "nothing"


def _sides(offer: Data, table: Data) -> list[str]:
    return [goods_in_words(offer[side], partial(_crop, table)) for side in ("gives", "asks")]


def _crop(table: Data, letter: str) -> str:
    space = table["spaces"][SPACES.index(letter)]
    if space["crop"] is None:
        return f"the empty space {letter}"
    is_readers = space["owner"] == table["seat"] and None not in table["hands"][table["seat"] - 1]
    owner = "your" if is_readers else f"seat {space['owner']}'s"
    return f"{owner} {read_card(space['crop']).called} on space {letter}"


def _space(space: Data) -> str:
    parts = ["empty"]
    if space["crop"] is not None:
        parts = [
            f"seat {space['owner']}'s {read_card(space['crop']).called}",
            f"compost {space['compost']} of {space['needs']}",
            f"pays ${space['pays']}",
            *["worms"] * space["worms"],
            *[counted(space["bumpers"], Card.BUMPER.called)] * bool(space["bumpers"]),
            *["just planted"] * space["planted_this_turn"],
        ]
    if turns := space["manure"]:
        parts.append("Foul Manure for this turn" + f" and {turns - 1} more" * (turns > 1))
    return ", ".join(parts)


def _player(table: Data, player: Data) -> str:
    known, unseen = hand_as_known(table, player["seat"])
    cards = listing(known) + [counted(n, f"unseen {back.noun}") for back, n in unseen.items() if n]
    loose = f", {player['loose_compost']} loose compost" * bool(player["loose_compost"])
    return f"${player['money']}{loose}; {', '.join(cards) or 'no cards'}"
