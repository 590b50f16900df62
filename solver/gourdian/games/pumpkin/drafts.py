"""A table's data, while someone is still entering it, turned into the keys of a position file."""

from functools import partial

from gourdian.formats.document import Section
from gourdian.games.pumpkin.grid import write_row
from gourdian.games.pumpkin.pieces import (
    CINDERELLA,
    FULL_COMPOST,
    GOURDS,
    HAND_SIZE,
    SEEDLING,
    CrowPair,
    card_data,
    cell_name,
    compost_pile,
    read_cell,
)
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.rules_file import MAX_CARDS, MAX_SCORE
from gourdian.games.pumpkin.table import PHASES, rows_of_cells
from gourdian.model.presenter import Data

_PLACES = {"compost": "compost", "compost_left": "compost", "discard": "discard", "deck_left": "deck"}
_PARTS = {
    **dict.fromkeys(("patch", "plots", "bottoms"), "The patch"),
    **dict.fromkeys(("hand", "hands"), "The hands"),
    **dict.fromkeys(("score", "scores"), "The score"),
    **dict.fromkeys(("compost", "compost_left"), "The compost pile"),
    "discard": "The discard pile, or the size of the deck",
    "deck_left": "The deck",
    "set_aside": "The gourds that are set aside",
    "refresh_used": "Complete Refresh",
    "turn": "The number of turns finished",
}
_AT_THE_START_OF_A_TURN: Data = {"phase": "play", "played": None, "activated": [], "crow_to_move": None}

_AS_IN_A_FILE = (
    *("phase", "seat", "scores", "compost", "compost_left", "deck_left", "refresh_used"),
    *("played", "crow_to_move", "turn", "idle_turns", "draws", "memory"),
)


def drawable(draft: Section, rules: PumpkinRules, crows: CrowPair) -> Data:
    """As much of a table as a picture needs. Only its form is checked."""
    cards, names = partial(_cards, draft, rules), [crow.name.lower() for crow in crows]
    hands = [cards("hands", hand, HAND_SIZE) for hand in draft.items("hands")]
    scores = draft.as_items("scores", draft.value("scores", [0] * len(hands)))
    if len(scores) != len(hands):
        draft.fail("scores", "give one for each hand")
    plots = [_plot(plot, rules, names) for plot in draft.sections("plots")]
    if len({plot["cell"] for plot in plots}) < len(plots):
        draft.fail("plots", "a cell is given twice")
    compost = compost_pile(draft.integer("compost_left", 0, len(FULL_COMPOST), len(FULL_COMPOST)))
    return {
        "game": "pumpkin",
        "phase": draft.choice("phase", PHASES, "play"),
        "seat": draft.integer("seat", 1, len(hands), 1),
        "scores": [draft.as_integer("scores", score, 0, MAX_SCORE) for score in scores],
        "hands": hands,
        "plots": plots,
        "compost": cards("compost", draft.value("compost", compost), len(FULL_COMPOST)),
        "discard": cards("discard", draft.value("discard", []), MAX_CARDS),
        "set_aside": cards("set_aside", draft.value("set_aside", []), MAX_CARDS),
        "deck_left": draft.integer("deck_left", 0, MAX_CARDS, 0),
        "crows": names,
        "refresh_used": draft.boolean("refresh_used", False),
    }


def position_keys(draft: Section, table: Data) -> dict[str, object]:
    """`table` is the draft as `drawable` gives it."""
    keys = {key: draft.value(key) for key in _AS_IN_A_FILE if key in draft}
    keys |= {"crows": table["crows"]} if len(table["hands"]) == 1 else {"players": len(table["hands"])}
    keys |= {"hands": [_with_unknown(hand) for hand in table["hands"]], "patch": ""}
    if plots := {plot["cell"]: plot for plot in table["plots"]}:
        rows = rows_of_cells(plots)
        patch = "".join(write_row(_word(plots[c]) if c in plots else "." for c in row) for row in rows)
        keys |= {"corner": rows[0][0], "patch": patch}
    if bottoms := {cell: plot["bottom"] for cell, plot in plots.items() if plot["bottom"]}:
        keys["bottoms"] = bottoms
    if "discard" in draft:
        keys["discard"] = _with_unknown(table["discard"])
    return keys | {key: value for key in ("activated", "set_aside") if (value := draft.value(key, []))}


def reconcile(old: Data, new: Data) -> list[Data]:
    changed, table = {key for key in new if new[key] != old.get(key)}, dict(new)
    if changed & {"seat", "phase"}:
        table |= {key: value for key, value in _AT_THE_START_OF_A_TURN.items() if key not in changed}
    if "compost" not in changed and "compost_left" in changed:
        table["compost"] = None
    by_count = table | {"discard": [card for card in old["discard"] if card is not None]}
    if "deck_left" in changed:
        return [table if "discard" in changed else by_count]
    has_slack = None in old["discard"] and "discard" not in changed
    return [by_count] * has_slack + [table | {"deck_left": None}]


def part_called(key: tuple[str, ...]) -> str:
    return _PARTS.get(key[0], "The turn")


def places_of(key: tuple[str, ...]) -> tuple[str, ...]:
    match key:
        case ("bottoms", cell):
            return (f"cell:{cell}",)
        case (pile,) if pile in _PLACES:
            return (_PLACES[pile],)
    return ()


def _cards(draft: Section, rules: PumpkinRules, key: str, value: object, most: int) -> list[int | str | None]:
    items = draft.as_items(key, value)
    if len(items) > most:
        draft.fail(key, f"it has more than {most} cards")
    return [None if item is None else card_data(draft.parsed(key, rules.read_card, item)) for item in items]


def _plot(plot: Section, rules: PumpkinRules, crows: list[str]) -> Data:
    number = plot.integer("number", SEEDLING, CINDERELLA)
    bottom = plot.parsed("bottom", rules.read_card, plot.value("bottom")) if "bottom" in plot else None
    return {
        "cell": cell_name(plot.parsed("cell", read_cell, plot.text("cell"))),
        "number": number,
        "crow": plot.choice("crow", crows) if "crow" in plot else None,
        "scarecrow": plot.boolean("scarecrow", False),
        "blocked": "crow" in plot,
        "card": card_data(bottom) if bottom in GOURDS and number == SEEDLING else number,
        "bottom": bottom and card_data(bottom),
    }


def _word(plot: Data) -> str:
    return f"{plot['number']}{(plot['crow'] or '')[:1]}{'*' * plot['scarecrow']}"


def _with_unknown(cards: list[int | str | None]) -> list[int | str]:
    return [card or "?" for card in cards]
