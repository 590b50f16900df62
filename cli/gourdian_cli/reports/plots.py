"""Saving a figure. Its metadata says what it is, so that only an earlier one of its kind is replaced."""

from __future__ import annotations

import io
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gourdian import GourdianError
from gourdian.formats import OutputKind
from gourdian.runtime import needing_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("pdf", "png", "svg")


@dataclass(frozen=True)
class PlotFile:
    path: str
    command: str  # the one that draws it

    def check(self) -> None:
        """Refuse a plot that could not be saved. Call it before the run starts."""
        if self._format not in _FORMATS:
            raise GourdianError(f"{self.path}: a plot's name must end in .pdf, .png or .svg")
        self._kind.check(self.path)
        with needing_extra("plot", "--plot"):
            import matplotlib  # noqa: F401

    def save(self, figure: Figure) -> None:
        image = io.BytesIO()
        figure.savefig(image, format=self._format, dpi=300, metadata={"Creator": self._creator})
        self._kind.write(self.path, image.getvalue())

    @property
    def _format(self) -> str:
        return Path(self.path).suffix[1:].lower()

    @property
    def _creator(self) -> str:
        return f"Plotted by gourdian {self.command}"

    @property
    def _kind(self) -> OutputKind:
        return OutputKind.marked_with(f"a plot saved by {self.command}", self._creator.encode())
