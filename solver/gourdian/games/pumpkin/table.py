"""A position as plain values: what files are read into, and what drawings and sentences are made from."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple, Self

from gourdian.games.pumpkin.pieces import (
    BABY_BOO,
    DEFAULT_CORNER,
    FULL_COMPOST,
    GOURDS,
    HAND_SIZE,
    SEEDLING,
    SIDE,
    TALLEST_STACK,
    UNKNOWN,
    CrowPair,
    adjacent_cells,
    cell_at,
    cell_name,
    compost_pile,
    read_cell,
    row_and_column,
    shifted,
)
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian_ext import pumpkin as compiled
from gourdian_ext.core import Timeline
from gourdian_ext.enums.pumpkin import Phase as Phase

Cards = tuple[int, ...]
Holding = tuple[Cards, ...]  # for each seat, cards that it holds, perhaps among others

CENTRE = shifted(DEFAULT_CORNER, 1, 1)
PHASES = {phase.name.lower(): phase for phase in Phase}


class Plot(NamedTuple):
    number: int
    bottom: int = SEEDLING

    @property
    def top_card(self) -> int:
        return self.bottom if self.number == SEEDLING else self.number

    def cards(self) -> list[int]:
        return [
            self.bottom,
            *range((SEEDLING if self.bottom in GOURDS else self.bottom) + 1, self.number + 1),
        ]


_plot = cache(Plot)  # there are few different ones

OPENING_PLOTS = {CENTRE: Plot(BABY_BOO, BABY_BOO)} | dict.fromkeys(adjacent_cells(CENTRE), Plot(SEEDLING))
OPENING_NUMBERS = sorted(plot.number for plot in OPENING_PLOTS.values())


@dataclass(frozen=True, kw_only=True)
class Table:
    """Plots are known by their cells. The engine's struct of the same name says what each field means."""

    plots: Mapping[int, Plot]
    perches: tuple[int | None, int | None]
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    holdings: tuple[tuple[Holding, ...], ...]  # for each seat: one of these is true
    phase: Phase
    scarecrow: int | None = None
    played: int | None = None
    activated: tuple[int, ...] = ()
    discard: Cards = ()
    set_aside: Cards = ()  # spent gourds that have left the game
    unseen: Cards = ()  # the deck, and every card that is UNKNOWN elsewhere
    deck_size: int = 0
    compost_left: int = len(FULL_COMPOST)
    seat: int = 0
    flying_crow: int = 0
    refresh_used: bool = False
    turn: int = 0
    idle_turns: int = 0
    draws: int = 0

    @classmethod
    def of(cls, timeline: Timeline) -> Self:
        fields = compiled.describe(timeline)
        fields["plots"] = {cell: _plot(*plot) for cell, plot in fields["plots"].items()}
        fields["phase"] = Phase(fields["phase"])
        return cls(**fields)

    @property
    def compost(self) -> Cards:
        return compost_pile(self.compost_left)

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.hands)) + self.deck_size + len(self.discard) + self.compost_left

    def most_turns_left(self, rules: PumpkinRules) -> int:
        """In solitaire. A turn starts only with a full hand, and a gourd brings back at most one stack."""
        if rules.has_turn_limit:
            return rules.turn_limit - self.turn
        gourds = sum(card in GOURDS for card in chain(self.unseen, self.discard, *self.hands))
        return self.cards_left + TALLEST_STACK * gourds - (HAND_SIZE - 1)

    def known_cards(self, rules: PumpkinRules) -> Counter[int]:
        """All the cards whose place is known."""
        cards = Counter(card for plot in self.plots.values() for card in plot.cards())
        if not rules.has_gourds and all(plot.bottom == SEEDLING for plot in self.plots.values()):
            cards.subtract([1, 2])  # some plot, no matter which, started from the first Baby Boo
        cards.update(chain(self.compost, self.discard, self.set_aside, *self.hands))
        del cards[UNKNOWN]
        return cards

    def with_deck(self, rules: PumpkinRules) -> Self:
        """The same table, with every card that is nowhere else put in the deck."""
        every_card = Counter({number: card.copies for number, card in rules.cards.items()})
        unseen = every_card - self.known_cards(rules)
        unknown = sum(cards.count(UNKNOWN) for cards in (self.discard, *self.hands))
        return replace(self, unseen=tuple(sorted(unseen.elements())), deck_size=unseen.total() - unknown)

    def marks(self, cell: int, crows: CrowPair) -> str:
        letters = [crow.letter for crow, perch in zip(crows, self.perches, strict=True) if perch == cell]
        return "".join(letters) + "*" * (cell == self.scarecrow)


def bounding_box(cells: Collection[int]) -> list[list[int]]:
    """The rows of cells in the smallest box round these, which may lie across the wrap."""
    rows, columns = zip(*map(row_and_column, cells), strict=True)
    across = _span(frozenset(columns))
    return [[cell_at(row, column) for column in across] for row in _span(frozenset(rows))]


@lru_cache(maxsize=256)
def _span(lines: frozenset[int]) -> range:
    used = sorted(lines)
    ends = [used[-1], *(line + SIDE for line in used[:-1])]
    return min((range(first, last + 1) for first, last in zip(used, ends, strict=True)), key=len)


def rows_of_cells(names: Iterable[str]) -> list[list[str]]:
    """`bounding_box`, for cells by name."""
    return [list(map(cell_name, row)) for row in bounding_box(list(map(read_cell, names)))]


def joined_to(start: int, cells: Collection[int]) -> set[int]:
    """The cells that a path through `cells` reaches from `start`."""
    found, fresh = {start}, [start]
    while fresh:
        more = [cell for cell in adjacent_cells(fresh.pop()) if cell in cells and cell not in found]
        found.update(more)
        fresh += more
    return found
