"""A patch as it is typed or pasted at a prompt, a row or several at a time."""

import re

from gourdian.errors import GourdianError, capitalised
from gourdian.games.pumpkin.grid import Grid, write_row
from gourdian.games.pumpkin.pasted import Rows, read_rows
from gourdian.games.pumpkin.pieces import DEFAULT_CORNER, SIDE, CrowPair, cell_name, read_cell, shifted


class TypedPatch:
    """Its top left cell is a position file's, unless the rows come from a drawing that names another."""

    def __init__(self, crows: CrowPair, corner: str = cell_name(DEFAULT_CORNER)) -> None:
        self.crows, self.corner = crows, corner
        self.rows: list[str] = []
        self.note: str | None = None  # what the typist should know about how the rows were read
        self._usual_corner = read_cell(corner)
        self._lines: list[str] = []

    def row_name(self, index: int) -> str:
        return cell_name(shifted(read_cell(self.corner), index, 0))[1:]

    def keys(self) -> dict[str, object]:
        """As a position file has them."""
        return {"corner": self.corner, "patch": "".join(write_row(row.split()) for row in self.rows)}

    def add(self, text: str) -> None:
        """Add rows. If a whole drawing is pasted, its heading and all that follows the patch are ignored."""
        text = re.sub(r"\APumpkin Patch.*", "", text.expandtabs(4)).strip()
        lines = self._lines + re.split(r"\n\s*\n", text)[0].splitlines()
        if not lines:
            return
        read = read_rows(lines)
        if len(read.lines) >= SIDE:
            raise GourdianError(f"a patch spans at most {SIDE - 1} rows")
        corner = read.corner(self._usual_corner)
        self.rows = [self._checked(line, shifted(corner, row, 0)) for row, line in enumerate(read.lines)]
        self._lines, self.corner = lines, cell_name(corner)
        self.note = self._note(read)

    def replace(self, index: int, text: str) -> None:
        name, width = self.row_name(index), max(len(row.split()) for row in self.rows)
        read = read_rows([text])
        # A lone row from a drawing is recognised by its row number, a wide gap and one extra word.
        if read.row is None and text.startswith(f"{name}  ") and len(text.split()) > width:
            read = Rows([read.lines[0].removeprefix(name)])
        if not read.lines or (read.row is not None and not text.startswith(f"{name} ")):
            raise GourdianError(f"give just the plots of row {name}")
        self.rows[index] = self._checked(read.lines[0], shifted(read_cell(self.corner), index, 0))
        self.note = self._note(read._replace(row=None))

    def _checked(self, line: str, first_cell: int) -> str:
        plots = " ".join(re.findall(r"[0-9][A-Z*]*|[^\s,]", line.upper()))  # spaces are optional
        Grid().add_row(plots, first_cell, self.crows)
        return plots

    def _note(self, read: Rows) -> str | None:
        if read.row is not None and read.column is None:
            return f"The rows' numbers are kept. With no line of letters, the top left cell is {self.corner}."
        return read.doubt and f"{capitalised(read.doubt)}."
