"""The `patch` of a position file: rows of plots with their marks."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from gourdian.errors import GourdianError, shown
from gourdian.formats.document import Section
from gourdian.games.pumpkin.pieces import NUMBERS, SIDE, CrowPair, cell_at, cell_name, shifted
from gourdian.games.pumpkin.table import Table, bounding_box, joined_to

_EMPTY = (".", "-", "_")


@dataclass
class Grid:
    numbers: dict[int, int] = field(default_factory=dict)  # by cell
    marks: dict[str, int] = field(default_factory=dict)  # the cell of each crow's letter, and of "*"


def write_grid(table: Table, crows: CrowPair) -> tuple[str, int]:
    """The rows, and their top left cell."""
    box = bounding_box(table.plots)

    def text(cell: int) -> str:
        return f"{table.plots[cell].number}{table.marks(cell, crows)}" if cell in table.plots else "."

    return "".join("".join(f"{text(cell):4}" for cell in row).rstrip() + "\n" for row in box), box[0][0]


def read_grid(position: Section, corner: int, crows: CrowPair) -> Grid:
    lines = position.text("patch").expandtabs(4).split("\n")
    rows = [(index, line) for index, line in enumerate(lines) if line.strip()]
    if not rows:
        position.fail("patch", "it has no plots")
    width = max(len(line.split()) for _, line in rows)
    if max(width, len(rows)) > SIDE:
        position.fail("patch", f"it has more than {SIDE} rows or columns")
    margin = max(_indent(line) for _, line in rows if len(line.split()) == width)

    def fail(cause: str) -> NoReturn:
        position.fail("patch", cause, position.first_row_offset("patch") + index)

    grid = Grid()
    for row, (index, line) in enumerate(rows):  # noqa: B007 (`fail` reads `index`)
        if len(line.split()) < width and _indent(line) > margin + 1:
            fail("this row is short and indented, so its columns are unclear; type . for each empty cell")
        for column, word in enumerate(line.split()):
            if word not in _EMPTY and (cause := _add_plot(grid, shifted(corner, row, column), word, crows)):
                fail(cause)
    _check_shape(position, grid)
    return grid


def check_row(line: str, row: int, crows: CrowPair) -> None:
    """One row by itself, for whoever is typing a patch from cell a1."""
    grid = Grid()
    for column, word in enumerate(line.split()):
        if word not in _EMPTY and (cause := _add_plot(grid, cell_at(row, column), word, crows)):
            raise GourdianError(cause)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _add_plot(grid: Grid, cell: int, word: str, crows: CrowPair) -> str | None:
    """Returns what is wrong with the plot, if anything."""
    name, allowed = cell_name(cell), [crow.letter for crow in crows]
    match = re.fullmatch(r"([0-9])([A-Z*]*)", word.upper())
    if not match or int(match[1]) not in NUMBERS:
        return f"{shown(word)} on {name} is not a plot: 1 to 8, then any mark, like 3{allowed[0]}"
    grid.numbers[cell] = int(match[1])
    for mark in match[2]:
        if mark not in (*allowed, "*"):
            return f"{mark} on {name} is not a crow of this game, whose crows are {' and '.join(allowed)}"
        if mark in grid.marks:
            piece = "the scarecrow" if mark == "*" else f"crow {mark}"
            return f"{piece} is on both {cell_name(grid.marks[mark])} and {name}"
        grid.marks[mark] = cell
    if len(match[2]) > 1:
        return f"a crow is on the scarecrow's plot, {name}" if "*" in match[2] else f"two crows are on {name}"
    return None


def _check_shape(position: Section, grid: Grid) -> None:
    cells = list(grid.numbers)
    if not cells:
        position.fail("patch", "it has no plots")
    joined = joined_to(cells[0], grid.numbers)
    if stray := [cell for cell in cells if cell not in joined]:
        position.fail(
            "patch",
            f"it is not connected: no path of plots joins {cell_name(stray[0])} to {cell_name(cells[0])}",
        )
    box = bounding_box(cells)
    if SIDE in (len(box), len(box[0])):
        position.fail("patch", f"it spans more than {SIDE - 1} rows or columns")
