"""The moves that can be typed, in few lines."""

from collections.abc import Sequence

from gourdian import State, View
from gourdian.model import moves_are_known, price_of
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import wrapped_items

_MOST_LINES = 8
_LABEL = "Choices  "
_INDENT = " " * len(_LABEL)


def draw_choices(state: State | View, moves: Sequence[str]) -> list[str]:
    """With the price of each that has one, if the mover's cards are known."""
    lines = wrapped_items(_grouped(drawing.TABLES[state.game].listed_moves(state, moves)), _LABEL, _INDENT)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"{_INDENT}and more: Tab lists them"]
    by_price: dict[int, list[str]] = {}
    for move in moves if moves_are_known(state) and not state.is_chance else ():
        if not move.startswith("offer") and (price := price_of(state, move)):
            by_price.setdefault(price, []).append(move)
    for price, dear in sorted(by_price.items()):
        lines += wrapped_items(_grouped(dear), f"Costs {price}".ljust(len(_LABEL) - 1) + " ", _INDENT)
    return lines


def _grouped(moves: Sequence[str]) -> list[str]:
    """Moves that differ only in their last word are put together, as in `play 4 e5/f5`."""
    endings: dict[str, list[str]] = {}
    for move in moves:
        stem, _, last = move.rpartition(" ")
        endings.setdefault(stem or last, []).extend([last] if stem else [])
    return [f"{stem} {'/'.join(words)}".strip() for stem, words in endings.items()]
