"""The names of cards, crows and cells, and the numbers that the engine knows them by."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.formats.words import plain_word
from gourdian_ext.enums.pumpkin import Crow as Crow

UNKNOWN, SEEDLING, BABY_BOO, CINDERELLA, CROOK_NECK, GHOST = 0, 1, 3, 8, 9, 10
NUMBERS = range(SEEDLING, CINDERELLA + 1)
GOURDS = (CROOK_NECK, GHOST)
CARDS = (*NUMBERS, *GOURDS)
TALLEST_STACK = CINDERELLA - 1  # that a gourd can recycle
HAND_SIZE = 3
FULL_COMPOST = (1, 1, 1, 2, 2, 3)  # top first

CARD_KEYS = {card: str(card) for card in NUMBERS} | {CROOK_NECK: "crook", GHOST: "ghost"}


def card_data(card: int) -> int | str | None:
    """A card as JSON holds it."""
    return card if card in NUMBERS else CARD_KEYS.get(card)


@cache
def card_value(card: int) -> int | str:
    """A card as a file holds it."""
    return card_data(card) or "?"


def compost_pile(cards_left: int) -> tuple[int, ...]:
    return FULL_COMPOST[len(FULL_COMPOST) - cards_left :]


CrowPair = tuple[Crow, Crow]
CROW_LETTERS = {crow.letter: crow for crow in Crow}
SOLITAIRE_CROWS = {crow.name.lower(): crow for crow in Crow if crow < Crow.X}
SHARED_CROWS = (Crow.X, Crow.Y)


def read_crows(names: str | Sequence[object]) -> CrowPair:
    """Two solitaire crows, by name or initial, in either order."""
    words = re.findall(r"[^\s,+]+", names) if isinstance(names, str) else [str(name) for name in names]
    crows = set()
    for word in map(plain_word, words):
        found = [crow for name, crow in SOLITAIRE_CROWS.items() if word in (name, name[0])]
        if not found:
            raise GourdianError(f"there is no crow {shown(word)}; {suggestion(word, SOLITAIRE_CROWS)}")
        crows.add(found[0])
    if len(words) != 2 or len(crows) != 2:
        raise GourdianError("solitaire needs two different crows, such as aggressive and hungry")
    return min(crows), max(crows)


SIDE = 26  # rows and columns wrap round
_ROW_STRIDE = 32


def cell_at(row: int, column: int) -> int:
    return row % SIDE * _ROW_STRIDE + column % SIDE


def row_and_column(cell: int) -> tuple[int, int]:
    return divmod(cell, _ROW_STRIDE)


def shifted(cell: int, down: int, right: int) -> int:
    row, column = row_and_column(cell)
    return cell_at(row + down, column + right)


@cache
def adjacent_cells(cell: int) -> tuple[int, ...]:
    return tuple(shifted(cell, down, right) for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)))


@cache
def cell_name(cell: int) -> str:
    row, column = row_and_column(cell)
    return f"{chr(ord('a') + column)}{row + 1}"


def cell_places(cells: Iterable[int]) -> tuple[str, ...]:
    """As a picture of the table names them."""
    return tuple(f"cell:{cell_name(cell)}" for cell in cells)


def read_cell(text: str) -> int:
    match = re.fullmatch(r"([a-z])([0-9]{1,2})", text.strip().lower())
    if not match or not 1 <= int(match[2]) <= SIDE:
        raise GourdianError(f"{shown(text)} is not a cell: give a letter and a row from 1 to 26, like e5")
    return cell_at(int(match[2]) - 1, ord(match[1]) - ord("a"))


DEFAULT_CORNER = read_cell("d4")
