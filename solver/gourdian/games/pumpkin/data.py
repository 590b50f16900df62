"""Tables and moves as plain data."""

from collections.abc import Collection

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import UNKNOWN, Crow, CrowPair, card_data, cell_name
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Cards, Phase, Table
from gourdian.games.pumpkin.writing import memory_entries
from gourdian.model.presenter import Data
from gourdian.model.state import View


def table_data(table: Table, rules: PumpkinRules, crows: CrowPair, greedy_cells: Collection[int]) -> Data:
    names = [crow.name.lower() for crow in crows]
    perched = dict(zip(table.perches, names, strict=True))
    choosing = table.phase == Phase.CROW and len(table.hands) == 1
    return {
        "game": "pumpkin",
        "phase": table.phase.name.lower(),
        "seat": table.seat + 1,
        "scores": list(table.scores),
        "hands": [cards_data(hand) for hand in table.hands],
        "plots": [
            {
                "cell": cell_name(cell),
                "number": plot.number,
                "crow": perched.get(cell),
                "scarecrow": cell == table.scarecrow,
                "blocked": cell in perched or cell in greedy_cells,
                "card": card_data(plot.top_card),
                "bottom": card_data(plot.bottom) if rules.has_gourds else None,
            }
            for cell, plot in sorted(table.plots.items())
        ],
        "compost": list(table.compost),
        "discard": cards_data(table.discard),
        "set_aside": cards_data(table.set_aside),
        "deck_left": table.deck_size,
        "crows": names,
        "refresh_used": table.refresh_used,
        "played": optional_cell(table.played),
        "activated": [cell_name(cell) for cell in table.activated],
        "crow_to_move": names[table.flying_crow] if choosing else None,
        "turn": table.turn,
        "idle_turns": table.idle_turns,
        "draws": table.draws,
        "memory": memory_entries(table),
    }


def cards_not_seen(view: View) -> list[int | str | None]:
    """Those in the deck, in other seats' hands, or among forgotten discards."""
    return cards_data(Table.of(view._timeline).unseen)


def move_data(code: int) -> Data:
    action = Action.of(code)
    parts: Data = {}
    match action.kind:
        case Kind.PLAY:
            parts = {"card": card_data(action.subject), "cell": cell_name(action.target)}
        case Kind.COMPOST | Kind.SCARECROW:
            parts = {"cell": cell_name(action.target)}
        case Kind.MOVE:
            parts = {"from": cell_name(action.source), "to": cell_name(action.target)}
        case Kind.CROW:
            parts = {"crow": Crow(action.subject).name.lower(), "cell": cell_name(action.target)}
        case Kind.DISCARD:
            parts = {"cards": cards_data(tuple(action.discards))}
        case Kind.DRAW:
            parts = {"card": card_data(action.subject)}
    return {"kind": action.kind.word, **parts}


def cards_data(cards: Cards) -> list[int | str | None]:
    """Sorted, with the unseen ones last."""
    return [card_data(card) for card in sorted(cards) if card != UNKNOWN] + [None] * cards.count(UNKNOWN)


def optional_cell(cell: int | None) -> str | None:
    return None if cell is None else cell_name(cell)
