"""Where the cells of a patch lie in its picture."""

import math
from collections.abc import Collection
from typing import NamedTuple

from gourdian.games.pumpkin.pieces import cell_name, read_cell, shifted
from gourdian.games.pumpkin.table import CENTRE, rows_of_cells
from gourdian.model.svg import WIDTH

_Point = tuple[int, int]

CELL = 60  # before scaling
_TOP, _LABELS, _MARGIN = 36, 19, 12
_LARGEST_SCALE, _TALLEST = 1.15, 420
# A bed that is tapped keeps one height, which fits a phone, until its cells would be too small for a thumb.
_TAPPED_HEIGHT, _LEAST_TAPPED_CELL = 288, 41
_ANCHOR = (38, 30)  # in a cell, where arrows aim, which is clear of its number
_OFF_THE_TABLE = (18, -36)  # from there to where a crow comes from or goes to


class Curve(NamedTuple):
    points: tuple[_Point, _Point, _Point]  # of a quadratic Bézier curve
    heading: int  # at its end, in degrees


class Bed:
    """The box round some cells, scaled to fit. `corners` and curves are in units before scaling."""

    top = _TOP

    def __init__(self, plots: Collection[str], tappable: bool, others: set[str]) -> None:
        cells = plots or [cell_name(CENTRE)]
        steps = (-1, 0, 1) if tappable else (0,)
        self.rows = rows_of_cells(
            others | {cell_name(shifted(read_cell(cell), step, step)) for cell in cells for step in steps}
        )
        width, height = CELL * len(self.rows[0]), CELL * len(self.rows)
        tallest = max(_TAPPED_HEIGHT, _LEAST_TAPPED_CELL * len(self.rows)) if tappable else _TALLEST
        self.scale = min(_LARGEST_SCALE, (WIDTH - 2 * _MARGIN - _LABELS) / width, tallest / height)
        self.pitch = CELL * self.scale
        self.x = max((WIDTH - width * self.scale) / 2, _MARGIN + _LABELS - 2)
        self.y = _TOP + _LABELS
        self.bottom = self.y + max(round(height * self.scale), _TAPPED_HEIGHT * tappable) + _MARGIN
        self.corners = {
            name: (CELL * column, CELL * row)
            for row, names in enumerate(self.rows)
            for column, name in enumerate(names)
        }

    def curve(self, start: str | None, end: str | None, turn: int) -> Curve:
        """An arrow between two cells, or one and the sky. Those of two turns bend opposite ways."""
        first, last = self._anchor(start, end), self._anchor(end, start)
        along = (last - first) / abs(last - first)
        first, last = first + along * 8 * bool(start), last - along * 12 * bool(end)
        control = (first + last) / 2 + along * (1j if turn else -1j) * min(abs(last - first) / 3, 26)
        heading = math.degrees(math.atan2((last - control).imag, (last - control).real))
        return Curve((_point(first), _point(control), _point(last)), round(heading))

    def _anchor(self, cell: str | None, other: str | None) -> complex:
        if cell is None:
            return self._anchor(other, None) + complex(*_OFF_THE_TABLE)
        return complex(*self.corners[cell]) + complex(*_ANCHOR)


def _point(place: complex) -> _Point:
    return round(place.real), round(place.imag)
