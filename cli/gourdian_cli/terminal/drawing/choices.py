"""The moves that can be typed, in few lines."""

from collections.abc import Sequence

from gourdian import State, View
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import wrapped_items

_MOST_LINES = 8
_LABEL = "Choices  "


def draw_choices(state: State | View, moves: Sequence[str]) -> list[str]:
    """Moves that differ only in their last word are put together, as in `play 4 e5/f5`."""
    endings: dict[str, list[str]] = {}
    for move in drawing.TABLES[state.game].listed_moves(state, moves):
        stem, _, last = move.rpartition(" ")
        endings.setdefault(stem or last, []).extend([last] if stem else [])
    groups = (f"{stem} {'/'.join(words)}".strip() for stem, words in endings.items())
    lines = wrapped_items(groups, _LABEL, " " * len(_LABEL))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [" " * len(_LABEL) + "and more: Tab lists them"]
    return lines
