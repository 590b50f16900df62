"""Tables and effects in plain words, made from their data."""

from functools import partial

from gourdian.errors import counted
from gourdian.games.pumpkin.pieces import GOURDS, SEEDLING, Crow
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.presenter import Data, listed

_DUE = {
    "move": "The Gooligan has yet to move a plot.",
    "scarecrow": "The card has been played; the scarecrow and the crows come next.",
    "crow": "A crow has yet to move.",
    "discard": "The crows have moved; the discard comes next.",
    "draw": "A card is to be drawn.",
    "deal": "The hands are being dealt.",
}


def crow_called(word: str) -> str:
    return Crow[word.upper()].called


def card_called(rules: PumpkinRules, card: int | str) -> str:
    return f"the {rules.called(rules.read_card(card))}"


def heading(table: Data) -> str:
    if len(table["hands"]) == 1:
        return f"Pumpkin Patch, solitaire against {' and '.join(map(crow_called, table['crows']))}"
    mover = "" if table["phase"] == "over" else f", seat {table['seat']} to move"
    return f"Pumpkin Patch, {len(table['hands'])} players{mover}"


def what_is_due(table: Data) -> str:
    """What the mover must do. It is empty at the start of a turn, and once the game is over."""
    return _DUE.get(table["phase"], "")


def sentences(effect: Data, table: Data, rules: PumpkinRules) -> list[str]:
    the = partial(card_called, rules)
    price = counted(-effect["seeds"], "seed")
    cost = f", which costs {price}" if effect["seeds"] else ""
    match effect["kind"]:
        case "play":
            source = "your hand" if effect["source"] == "hand" else "the compost pile"
            place = f"{preposition(rules.read_card(effect['card']))} {effect['cell']}"
            return [f"Play {the(effect['card'])} from {source} {place}{_seeds(effect, rules)}."]
        case "set_aside":
            return [f"That plot began with {the(effect['card'])}: set it aside, out of the game."]
        case "move":
            return [
                f"Move {the(effect['card'])} from {effect['from']} to {effect['to']}{_seeds(effect, rules)}."
            ]
        case "scarecrow":
            return [f"Pay {price} to put the scarecrow on {effect['cell']}."]
        case "crow" if effect["move"] != "refresh":
            return [f"{_flight(effect)}{cost}."]
        case "discard" if table["hands"][table["seat"] - 1]:
            return [f"Discard {listed(map(the, effect['cards'])) or 'nothing'}{cost}."]
        case "refresh":
            return [
                f"Nothing can be played. Pay {price} for Complete Refresh.",
                "Both crows leave the table. Discard your hand and draw three cards.",
            ]
        case "stop":
            return ["Nothing can be played. Stop here."]
        case "pass":
            return ["Nothing can be played. Pass, and discard your whole hand."]
        case "draw":
            return [f"Draw {the(effect['card'])}."]
    return []


def preposition(card: int) -> str:
    return "in place of the plot on" if card in GOURDS else "on the empty cell" if card == SEEDLING else "on"


def _seeds(effect: Data, rules: PumpkinRules) -> str:
    seeds = f", for {counted(effect['seeds'], 'seed')}"
    if effect["moves_plot"]:
        return seeds if effect["seeds"] else ""
    ability = rules.cards[rules.read_card(effect["card"])].ability.kind
    if ability == "copy" and effect["counted"]:
        return f"{seeds}, copying the card on {effect['counted'][0]}"
    return f"{seeds}: it can move no plot" if ability == "move" else seeds


def _flight(effect: Data) -> str:
    crow, start, end = crow_called(effect["crow"]), effect["from"], effect["to"]
    if effect["chosen"]:
        return f"Move {crow} to the {effect['number']} on {end}"
    if end is None:
        return f"{crow} {'stays off' if start is None else 'leaves'} the table"
    return f"{crow} {'stays on' if end == start else 'moves to'} {end}"
