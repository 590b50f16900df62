"""The moves that can be typed, in few lines."""

import textwrap
from collections.abc import Sequence

from gourdian import State
from gourdian_cli import drawing
from gourdian_cli.output import WIDTH

_MOST_LINES = 8
_LABEL = "Choices  "


def draw_choices(state: State, moves: Sequence[str]) -> list[str]:
    """Moves that differ only in their last word are put together, as in `play 4 e5/f5`."""
    endings: dict[str, list[str]] = {}
    for move in drawing.TABLES[state.game].listed_moves(state, moves):
        stem, _, last = move.rpartition(" ")
        endings.setdefault(stem or last, []).extend([last] if stem else [])
    groups = [f"{stem} {'/'.join(words)}".strip().replace(" ", "\0") for stem, words in endings.items()]
    lines = textwrap.wrap(
        ",  ".join(groups),
        WIDTH,
        initial_indent=_LABEL,
        subsequent_indent=" " * len(_LABEL),
        break_on_hyphens=False,
        max_lines=_MOST_LINES,
        placeholder=" and more: press Tab",
    )
    return [line.replace("\0", " ") for line in lines]
