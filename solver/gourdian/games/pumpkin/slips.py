"""The kinds of mistake in Pumpkin Patch."""

from collections import Counter

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS, Crow, cell_name, cell_places
from gourdian.games.pumpkin.table import Table
from gourdian.model.explainer import Slip
from gourdian.model.presenter import listed

_ON_A_CELL = (Kind.PLAY, Kind.COMPOST, Kind.MOVE, Kind.SCARECROW, Kind.CROW)
_COPIES = {1: "the {}", 2: "two {}s", 3: "three {}s"}


def slip(table: Table, made: Action, better: Action, is_advised: bool) -> Slip:
    names_better = is_advised or made.kind in (Kind.KEEP, Kind.NO_SCARECROW)
    start, named = ("it was better to", better) if names_better else ("the costliest move was to", made)
    cells = [named.source] * (named.kind == Kind.MOVE) + [named.target] * (named.kind in _ON_A_CELL)
    return Slip(_kind(made, better), f"{start} {to_do(table, named)}", cell_places(cells))


def _kind(made: Action, better: Action) -> str:
    match made.kind, better.kind:
        case Kind.PLAY | Kind.COMPOST, _ if (made.kind, made.subject) == (better.kind, better.subject):
            return "the right card in the wrong place"
        case Kind.PLAY, Kind.PLAY:
            return "the wrong card played"
        case Kind.COMPOST, Kind.PLAY:
            return "a compost card used too soon"
        case Kind.PLAY, Kind.COMPOST:
            return "the compost pile not used"
        case Kind.MOVE, _:
            return "a plot moved badly"
        case Kind.SCARECROW, Kind.NO_SCARECROW:
            return "a scarecrow not worth its price"
        case Kind.NO_SCARECROW, _:
            return "a scarecrow not used"
        case Kind.SCARECROW, _:
            return "a scarecrow on the wrong plot"
        case Kind.CROW, _:
            return "a crow sent to the wrong plot"
        case Kind.KEEP, _:
            return "a free discard not used" if len(better.discards) == 1 else "a poor hand kept"
        case Kind.DISCARD, _ if len(made.discards) == len(better.discards):
            return "the wrong card discarded"
        case Kind.DISCARD, _:
            return (
                "a good card discarded" if len(made.discards) > len(better.discards) else "a poor hand kept"
            )
        case _:
            return "the wrong way out of a stuck hand"


def to_do(table: Table, action: Action) -> str:
    match action.kind:
        case Kind.PLAY:
            return f"play the {CARD_KEYS[action.subject]} on {cell_name(action.target)}"
        case Kind.COMPOST:
            return f"play the compost pile's {CARD_KEYS[table.compost[0]]} on {cell_name(action.target)}"
        case Kind.MOVE:
            return f"move the plot on {cell_name(action.source)} to {cell_name(action.target)}"
        case Kind.SCARECROW:
            return f"put the scarecrow on {cell_name(action.target)}"
        case Kind.NO_SCARECROW:
            return "do without the scarecrow"
        case Kind.CROW:
            return f"send {Crow(action.subject).called} to {cell_name(action.target)}"
        case Kind.DISCARD:
            copies = Counter(CARD_KEYS[card] for card in action.discards).items()
            return f"discard {listed(_COPIES[count].format(card) for card, count in copies)}"
        case Kind.KEEP:
            return "keep the hand"
        case Kind.REFRESH:
            return "pay for a Complete Refresh"
        case _:
            return action.kind.word
