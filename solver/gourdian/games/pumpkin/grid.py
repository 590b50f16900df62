"""The `patch` of a position file: rows of plots with their marks."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from gourdian.errors import GourdianError, GourdianWarning, shown
from gourdian.formats.document import Section
from gourdian.games.pumpkin.pasted import read_rows
from gourdian.games.pumpkin.pieces import (
    DEFAULT_CORNER,
    NUMBERS,
    SIDE,
    CrowPair,
    cell_name,
    cell_places,
    shifted,
)
from gourdian.games.pumpkin.table import Table, bounding_box, joined_to

_EMPTY = (".", "-", "_")


@dataclass
class Grid:
    numbers: dict[int, int] = field(default_factory=dict)  # by cell
    marks: dict[str, int] = field(default_factory=dict)  # the cell of each crow's letter, and of "*"

    def add_row(self, line: str, first_cell: int, crows: CrowPair) -> None:
        for column, word in enumerate(line.split()):
            if word not in _EMPTY:
                self._add_plot(shifted(first_cell, 0, column), word, crows)

    def _add_plot(self, cell: int, word: str, crows: CrowPair) -> None:
        name, allowed = cell_name(cell), [crow.letter for crow in crows]
        match = re.fullmatch(r"([0-9])([A-Z*]*)", word.upper())
        if not match or int(match[1]) not in NUMBERS:
            raise _fault(
                f"{shown(word)} on {name} is not a plot: 1 to 8, then any mark, like 3{allowed[0]}", cell
            )
        self.numbers[cell] = int(match[1])
        for mark in match[2]:
            if mark not in (*allowed, "*"):
                own = " and ".join(allowed)
                raise _fault(f"{mark} on {name} is not a crow of this game, whose crows are {own}", cell)
            if mark in self.marks:
                piece, other = "the scarecrow" if mark == "*" else f"crow {mark}", self.marks[mark]
                raise _fault(f"{piece} is on both {cell_name(other)} and {name}", other, cell)
            self.marks[mark] = cell
        if len(match[2]) > 1:
            crowd = "a crow is on the scarecrow's plot," if "*" in match[2] else "two crows are on"
            raise _fault(f"{crowd} {name}", cell)


def write_grid(table: Table, crows: CrowPair) -> tuple[str, int]:
    """The rows, and their top left cell."""
    words = {cell: str(plot.number) for cell, plot in table.plots.items()}
    for cell in words.keys() & {*table.perches, table.scarecrow}:
        words[cell] += table.marks(cell, crows)
    return _laid_out(tuple(words), tuple(words.values()))


@lru_cache(maxsize=16)  # the views of a position have the same patch, and so have most positions in a turn
def _laid_out(cells: tuple[int, ...], words: tuple[str, ...]) -> tuple[str, int]:
    box, word_on = bounding_box(cells), dict(zip(cells, words, strict=True))
    return "".join([write_row([word_on.get(cell, ".") for cell in row]) for row in box]), box[0][0]


def write_row(words: Iterable[str]) -> str:
    return "".join([word.ljust(4) for word in words]).rstrip() + "\n"


def read_grid(position: Section, corner: int | None, crows: CrowPair) -> Grid:
    """`corner` is the file's key of that name, if it has one."""
    lines = position.text("patch").expandtabs(4).split("\n")
    indexes = [index for index, line in enumerate(lines) if line.strip()]
    if not indexes:
        position.fail("patch", "it has no plots")
    rows, corner = _read_rows(position, [lines[index] for index in indexes[: SIDE + 2]], corner)
    width = max((len(line.split()) for line in rows), default=0)
    if max(width, len(rows)) > SIDE:
        position.fail("patch", f"it has more than {SIDE} rows or columns")
    margin = max((_indent(line) for line in rows if len(line.split()) == width), default=0)
    grid = Grid()
    for row, (index, line) in enumerate(zip(indexes[len(indexes) - len(rows) :], rows, strict=True)):
        try:
            if len(line.split()) < width and _indent(line) > margin + 1:
                raise GourdianError(
                    "this row is short and indented, so its columns are unclear; type . for each empty cell"
                )
            grid.add_row(line, shifted(corner, row, 0), crows)
        except GourdianError as fault:
            position.fail("patch", str(fault), position.first_row_offset("patch") + index, fault.places)
    _check_shape(position, grid)
    return grid


def _read_rows(position: Section, lines: list[str], corner: int | None) -> tuple[list[str], int]:
    """The rows without a drawing's numbers and letters, and the patch's top left cell."""
    rows = position.parsed("patch", read_rows, lines)
    named = rows.corner(DEFAULT_CORNER if corner is None else corner)
    if corner not in (None, named):
        position.fail("corner", f"the drawing in `patch` starts at {cell_name(named)}; leave this key out")
    is_as_written = all(line + "\n" == write_row(line.split()) for line in lines)
    if rows.doubt and not is_as_written:
        warnings.warn(f"{position.source}: patch: {rows.doubt}", GourdianWarning, stacklevel=2)
    return rows.lines, named


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _fault(cause: str, *cells: int) -> GourdianError:
    fault = GourdianError(cause)
    fault.places = cell_places(cells)
    return fault


def _check_shape(position: Section, grid: Grid) -> None:
    cells = list(grid.numbers)
    if not cells:
        position.fail("patch", "it has no plots")
    joined = joined_to(cells[0], grid.numbers)
    if stray := [cell for cell in cells if cell not in joined]:
        position.fail(
            "patch",
            f"it is not connected: no path of plots joins {cell_name(stray[0])} to {cell_name(cells[0])}",
            places=cell_places(stray if len(stray) <= len(joined) else sorted(joined)),
        )
    box = bounding_box(cells)
    if SIDE in (len(box), len(box[0])):
        position.fail("patch", f"it spans more than {SIDE - 1} rows or columns")
