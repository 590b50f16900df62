"""A Farmageddon table."""

from collections.abc import Sequence

from gourdian import Move, State, View
from gourdian.games.farmageddon import heading, parts_in_words, what_is_due
from gourdian_cli.terminal.output import labelled, wrapped


def draw(state: State | View, turn: Sequence[Move]) -> list[str]:
    table = state.to_dict()
    spaces, seats, piles = map(labelled, parts_in_words(table))
    return [heading(table), "", *spaces, "", *seats, *piles, *wrapped(what_is_due(table))]


def listed_moves(state: State | View, moves: Sequence[str]) -> list[str]:
    """Offers are too many to list, so their form stands for them."""
    listed = [move for move in moves if not move.startswith("offer")]
    may_offer = state.phase == "play" and state.to_dict()["offers_left"]
    return [*listed, "offer SEAT GOODS for GOODS"] if may_offer else listed
