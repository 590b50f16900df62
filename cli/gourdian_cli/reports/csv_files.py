"""Tables as CSV files that a spreadsheet opens safely."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gourdian.formats import OutputKind
from gourdian_cli.reports.cells import spelled_out


@dataclass(frozen=True)
class CsvKind:
    """The CSV files of one command."""

    command: str
    first_columns: Sequence[str]  # by which its earlier files are known; later columns may be added

    def check(self, path: str) -> None:
        self._output.check(path)

    def write(self, path: str, rows: Iterable[Iterable[object]]) -> None:
        """Excel reads UTF-8 only after a byte order mark. Plain ASCII needs none, and scripts expect none."""
        text = _text(rows)
        self._output.write(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))

    @property
    def _output(self) -> OutputKind:
        opening = _text([self.first_columns]).rstrip().encode()
        return OutputKind.starting_with(f"a CSV saved by {self.command}", opening, BOM_UTF8 + opening)


def _text(rows: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return stream.getvalue()


def _cell(value: object) -> object:
    """A text that a spreadsheet might run as a formula is marked as text."""
    if not (isinstance(value, str) and value):
        return value
    return "'" * (not value[0].isalnum()) + spelled_out(value)
