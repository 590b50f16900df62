"""Telling plain rows from those copied from the terminal's drawing, which start with their numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from gourdian.errors import GourdianError
from gourdian.games.pumpkin.pieces import NUMBERS, SIDE, cell_at, row_and_column
from gourdian.games.pumpkin.table import OPENING_PLOTS

_BRACKETS = str.maketrans("[]()<>", "      ")  # a hint puts them round the cells that it uses
_AFTER_NUMBER, _PITCH = 3, 5  # the drawing's spacing, in columns
_LIKELY_ROWS, _UNLIKELY_PLOT = 3, 4

_DOUBT = (
    "the first number of each row is read as a plot. If it is the row's number in a drawing, "
    "leave it out, or start with the drawing's line of letters"
)


class Rows(NamedTuple):
    lines: list[str]  # only the plots and gaps
    row: int | None = None  # the first, if the text names it
    column: int | None = None
    doubt: str | None = None  # says how the rows were read, if they could be read another way

    def corner(self, otherwise: int) -> int:
        row, column = row_and_column(otherwise)
        return cell_at(row if self.row is None else self.row, column if self.column is None else self.column)


def read_rows(lines: Sequence[str]) -> Rows:
    """`lines` has no blank line. Its first may be a drawing's column letters."""
    column = _first_column(lines[0])
    drawn = lines[column is not None :]
    bare = [line.translate(_BRACKETS) for line in drawn]
    numbers = _row_numbers(bare)
    if not numbers:
        if column is not None and bare:
            raise GourdianError("under the line of letters, each row starts with its number, in order")
        stray = any(_has_drawn_spacing(line) and len(line.split()) > 3 for line in bare)
        return Rows(bare, None, column, _DOUBT if stray else None)
    cells = [line.split(maxsplit=1)[1] for line in bare]
    is_whole = sum(map(str.isdigit, "".join(cells))) >= len(OPENING_PLOTS)
    # Two cells are too few to judge by, since they can have a drawing's spacing by chance.
    is_enough = is_whole or max(numbers) not in NUMBERS or len(cells[0].split()) > 2
    is_spaced = is_enough and all(map(_has_drawn_spacing, bare))
    if column is not None or is_spaced or bare != list(drawn):
        return Rows(cells, numbers[0] - 1, column)
    # Two rows that start with low, rising plots are common, so they raise no doubt.
    is_odd = len(numbers) >= _LIKELY_ROWS or (len(numbers) > 1 and numbers[0] >= _UNLIKELY_PLOT)
    is_box = len({len(line.split()) for line in bare}) == 1
    return Rows(bare, doubt=_DOUBT if is_whole and is_odd and is_box else None)


def _first_column(line: str) -> int | None:
    """The first column that a drawing's line of letters names, or None for any other line."""
    letters = line.lower().split()
    start = (ascii_lowercase * 2).find("".join(letters))
    return start if start >= 0 and all(len(letter) == 1 for letter in letters) else None


def _row_numbers(lines: Sequence[str]) -> list[int]:
    """The number that starts each line, if there is more after it and they count up."""
    starts = [re.match(r"\s*([0-9]{1,2})\s+\S", line) for line in lines]
    numbers = [int(start[1]) for start in starts if start and 1 <= int(start[1]) <= SIDE]
    counts_up = all(after == before % SIDE + 1 for before, after in pairwise(numbers))
    return numbers if counts_up and len(numbers) == len(lines) else []


def _has_drawn_spacing(line: str) -> bool:
    """A position file's columns are evenly spaced, but the drawing's first is nearer than the rest."""
    words = list(re.finditer(r"\S+", line))
    return len(words) > 2 and all(
        word.start() == words[0].end() + _AFTER_NUMBER + _PITCH * index
        for index, word in enumerate(words[1:])
    )
