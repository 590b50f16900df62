"""The page's numbers for rows. In a record they wrap round, so that the row above 1 is 26. On the page it is
0, and the one above that is -1. `cellLabel` in patch-draft.js does the same for a table that is tapped in."""

import re

_ROWS = 26
_IN_A_CELL = re.compile(r"(?<=\b[a-z])2[0-6]\b")
_LABEL = re.compile(r'(<g data-row="">\s*<text[^>]*>)(2[0-6])(?=<)')
_SPOKEN = re.compile(r'(?<=aria-label=")[^"]*|(?<=<desc>)[^<]*')


def in_text(text: str) -> str:
    return _IN_A_CELL.sub(lambda row: _unwrapped(row[0]), text)


def in_drawing(svg: str) -> str:
    """Its places keep their keys, which are what moves are made of."""
    labelled = _LABEL.sub(lambda label: label[1] + _unwrapped(label[2]), svg)
    return _SPOKEN.sub(lambda words: in_text(words[0]), labelled)


def _unwrapped(row: str) -> str:
    return str(int(row) - _ROWS)
