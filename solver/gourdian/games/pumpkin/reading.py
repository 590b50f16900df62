"""A position file's keys, read into a table. `checks` then decides whether the table is possible."""

from dataclasses import replace
from functools import partial

from gourdian.errors import counted
from gourdian.formats.document import Section
from gourdian.formats.words import card_names
from gourdian.games.pumpkin.grid import Grid, read_grid
from gourdian.games.pumpkin.pieces import (
    BABY_BOO,
    CINDERELLA,
    FULL_COMPOST,
    GOURDS,
    HAND_SIZE,
    SEEDLING,
    SHARED_CROWS,
    UNKNOWN,
    CrowPair,
    cell_name,
    compost_pile,
    read_cell,
    read_crows,
)
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.rules_file import MAX_CARDS, MAX_SCORE
from gourdian.games.pumpkin.table import OPENING_NUMBERS, PHASES, Cards, Holding, Plot, Table
from gourdian.model.variant import COMMON_KEYS

MAX_TURN = 10_000
MAX_DRAWS = 50_000  # the relaxed search counts them in 16 bits
IDLE_LIMIT = 20

_KEYS = (
    *("crows", "players", "seat", "corner", "patch", "bottoms", "hand", "hands", "score", "scores"),
    *("compost", "compost_left", "discard", "set_aside", "deck_left", "refresh_used", "memory"),
    *("phase", "played", "activated", "crow_to_move", "turn", "idle_turns", "draws"),
)


def read_company(position: Section) -> tuple[CrowPair, int]:
    """The crows, and the number of players."""
    if "game" not in position and "patch" not in position and "players" in position:
        position.fail(None, 'there is no `patch`; if this is not Pumpkin Patch, add game = "farmageddon"')
    position.allow_only((*COMMON_KEYS, *_KEYS))
    if "crows" in position:
        if position.integer("players", 1, 3, 1) != 1:
            position.fail("players", "`crows` makes the game solitaire; give one or the other")
        return position.parsed("crows", read_crows, position.items("crows")), 1
    hands = position.value("hands", [])
    players = position.integer("players", 1, 3, min(len(hands), 3) or 1 if isinstance(hands, list) else 1)
    if players == 1:
        position.fail(
            None, 'say who is playing: crows = ["aggressive", "hungry"] for solitaire, or players = 2'
        )
    position.refuse(["score"], "with two or three players, give `scores`, one for each seat")
    return SHARED_CROWS, players


class TableReader:
    def __init__(self, position: Section, rules: PumpkinRules, crows: CrowPair, players: int) -> None:
        self.position, self.rules, self.crows, self.players = position, rules, crows, players

    def read(self) -> Table:
        position = self.position
        for short, long in (("hand", "hands"), ("score", "scores")):
            if short in position:
                position.refuse([long], f"give `{short}` or `{long}`, not both")
        grid = read_grid(position, self._cell("corner") if "corner" in position else None, self.crows)
        turn = position.integer("turn", 0, MAX_TURN, 0)
        opening = sorted(grid.numbers.values()) == OPENING_NUMBERS and not turn
        scores = self._scores(opening)
        opening = opening and not any(scores) and not position.boolean("refresh_used", False)
        seat = position.integer("seat", 1, self.players, 1 if opening or self.players == 1 else None) - 1
        ended = CINDERELLA in grid.numbers.values()
        table = Table(
            plots=self._plots(grid, opening),
            perches=(grid.marks.get(self.crows[0].letter), grid.marks.get(self.crows[1].letter)),
            scarecrow=grid.marks.get("*"),
            hands=self._hands(seat),
            scores=scores,
            holdings=(),
            phase=PHASES[position.choice("phase", PHASES, "over" if ended else "play")],
            played=self._cell("played") if "played" in position else None,
            activated=self._activated(),
            discard=self._discard(opening),
            set_aside=self._set_aside(),
            compost_left=self._compost_left(opening),
            seat=seat,
            flying_crow=self._flying_crow(),
            refresh_used=position.boolean("refresh_used", False),
            turn=turn,
            idle_turns=position.integer("idle_turns", 0, IDLE_LIMIT, 0),
            draws=position.integer("draws", 0, MAX_DRAWS, 0),
        ).with_deck(self.rules)
        if not opening:
            self._require_turn()
        table = self._with_deck_left(self._with_short_unseen_hand(table))
        return replace(table, holdings=self._holdings(table))

    def _cell(self, key: str) -> int:
        return self.position.parsed(key, read_cell, self.position.text(key))

    def _cards(self, key: str, value: object) -> Cards:
        """Read a list of cards, keeping its order."""
        if isinstance(value, str):
            value = self.position.parsed(key, partial(card_names, is_card=self.rules.is_card), value)
        items = self.position.as_items(key, value)
        if len(items) > MAX_CARDS:
            self.position.fail(key, f"it has more than {MAX_CARDS} cards")
        read_card = self.rules.read_card
        return tuple(UNKNOWN if item == "?" else self.position.parsed(key, read_card, item) for item in items)

    def _hand(self, key: str, value: object) -> Cards:
        cards = self._cards(key, value)
        if len(cards) > HAND_SIZE:
            self.position.fail(key, f"a hand holds at most {HAND_SIZE} cards, not {len(cards)}")
        return tuple(sorted(cards))

    def _by_seat(self, key: str, value: object) -> list[object]:
        items = self.position.as_items(key, value)
        if len(items) != self.players:
            self.position.fail(
                key, f"expected one for each of {counted(self.players, 'seat')}, not {len(items)}"
            )
        return items

    def _hands(self, seat: int) -> tuple[Cards, ...]:
        if "hands" in self.position:
            return tuple(
                self._hand("hands", hand) for hand in self._by_seat("hands", self.position.value("hands"))
            )
        own = self._hand("hand", self.position.value("hand"))
        return tuple(own if other == seat else (UNKNOWN,) * HAND_SIZE for other in range(self.players))

    def _scores(self, opening: bool) -> tuple[int, ...]:
        position = self.position
        if self.players == 1 and "scores" not in position:
            return (position.integer("score", 0, MAX_SCORE, 0 if opening else None),)
        scores = self._by_seat("scores", position.value("scores", [0] * self.players if opening else None))
        return tuple(position.as_integer("scores", score, 0, MAX_SCORE) for score in scores)

    def _plots(self, grid: Grid, opening: bool) -> dict[int, Plot]:
        plots = {cell: Plot(number) for cell, number in grid.numbers.items()}
        if "bottoms" not in self.position and self.rules.has_gourds:
            if not opening:
                self.position.fail(
                    "bottoms",
                    "with gourds, say which plots did not start from a Seedling, "
                    'like bottoms = { e5 = 3, d4 = "crook" }',
                )
            return {cell: Plot(number, number) for cell, number in grid.numbers.items()}
        bottoms = self.position.section("bottoms")
        for name in bottoms.names():
            cell = bottoms.parsed(name, read_cell, name)
            card = bottoms.parsed(name, self.rules.read_card, bottoms.value(name))
            if cell not in plots:
                bottoms.fail(name, f"there is no plot on {cell_name(cell)}")
            if card not in (SEEDLING, BABY_BOO, *GOURDS):
                bottoms.fail(name, "a plot starts from a Seedling, a gourd or the first Baby Boo")
            if card == BABY_BOO and plots[cell].number < BABY_BOO:
                bottoms.fail(name, f"a plot that shows {plots[cell].number} cannot have a Baby Boo under it")
            plots[cell] = Plot(plots[cell].number, card)
        return plots

    def _compost_left(self, opening: bool) -> int:
        position = self.position
        if "compost" not in position:
            if "compost_left" not in position and not opening:
                position.fail(
                    "compost", "past the opening, give the pile (`compost = []` if empty) or `compost_left`"
                )
            return position.integer("compost_left", 0, len(FULL_COMPOST), len(FULL_COMPOST))
        pile = self._cards("compost", position.value("compost"))
        if len(pile) > len(FULL_COMPOST) or pile != compost_pile(len(pile)):
            position.fail(
                "compost", f"the pile starts as {list(FULL_COMPOST)}, top first, and only loses its top"
            )
        if position.integer("compost_left", 0, len(FULL_COMPOST), len(pile)) != len(pile):
            position.fail("compost_left", f"`compost` lists {counted(len(pile), 'card')}")
        return len(pile)

    def _discard(self, opening: bool) -> Cards:
        if not (opening or "discard" in self.position or "deck_left" in self.position):
            self.position.fail(
                "discard",
                'past the opening, give the pile (`discard = []` if empty, "?" for a forgotten card) '
                "or the size of the deck, `deck_left`",
            )
        return tuple(sorted(self._cards("discard", self.position.value("discard", []))))

    def _set_aside(self) -> Cards:
        cards = self._cards("set_aside", self.position.value("set_aside", []))
        if cards and not self.rules.gourds_leave:
            self.position.fail(
                "set_aside", 'a gourd is set aside only in solitaire, with spent_gourds = "leave"'
            )
        if any(card not in GOURDS for card in cards):
            self.position.fail("set_aside", "only gourds are set aside")
        return tuple(sorted(cards))

    def _require_turn(self) -> None:
        """Where the score grows with every turn that is left. Earlier releases left out a `turn` of 0."""
        is_needed = self.players == 1 and self.rules.has_turn_limit and not self.position.has_earlier_rulings
        if is_needed and "turn" not in self.position:
            self.position.fail(
                "turn",
                f'with spent_gourds = "return" the game ends after {counted(self.rules.turn_limit, "turn")}, '
                "so say how many are finished, like turn = 19",
            )

    def _activated(self) -> tuple[int, ...]:
        names = self.position.as_items("activated", self.position.value("activated", []))
        return tuple(sorted({self.position.parsed("activated", read_cell, str(name)) for name in names}))

    def _flying_crow(self) -> int:
        names = [crow.name.lower() for crow in self.crows]
        return names.index(self.position.choice("crow_to_move", names, names[0]))

    def _with_short_unseen_hand(self, table: Table) -> Table:
        """Near the end, the one opponent that `hand` leaves out holds whatever cards are left."""
        if "hand" not in self.position or self.players != 2 or not -HAND_SIZE <= table.deck_size < 0:
            return table
        short = (UNKNOWN,) * (HAND_SIZE + table.deck_size)
        hands = tuple(hand if seat == table.seat else short for seat, hand in enumerate(table.hands))
        return replace(table, hands=hands, deck_size=0)

    def _with_deck_left(self, table: Table) -> Table:
        """The cards that `deck_left` says are not in the deck are forgotten discards."""
        if table.deck_size < 0:
            return table  # for the checks to explain
        deck_left = self.position.integer("deck_left", 0, MAX_CARDS, table.deck_size)
        if deck_left > table.deck_size or (deck_left < table.deck_size and UNKNOWN in table.discard):
            self.position.fail(
                "deck_left", f"the other keys leave {counted(table.deck_size, 'card')} in the deck"
            )
        discard = (UNKNOWN,) * (table.deck_size - deck_left) + table.discard
        if deck_left == 0 and discard.count(UNKNOWN) == len(table.unseen):  # they can be nowhere else
            discard = tuple(sorted(card for card in discard + table.unseen if card != UNKNOWN))
        return replace(table, discard=discard).with_deck(self.rules)

    def _holdings(self, table: Table) -> tuple[tuple[Holding, ...], ...]:
        seats = range(self.players)
        if "memory" not in self.position:
            return tuple(self._holdings_shown(table, seat) for seat in seats)
        holdings: list[list[Holding]] = [[] for _ in seats]
        for entry in self.position.sections("memory"):
            entry.allow_only(("seat", "holds"))
            holding = tuple(
                self._hand("memory", hand) for hand in self._by_seat("memory", entry.value("holds"))
            )
            holdings[entry.integer("seat", 1, self.players) - 1].append(holding)
        return tuple(map(tuple, holdings))

    @staticmethod
    def _holdings_shown(table: Table, seat: int) -> tuple[Holding, ...]:
        """A file with "?" in a hand is what the mover knows, so the mover knows the other cards in it."""
        if seat != table.seat or not any(UNKNOWN in hand for hand in table.hands):
            return ()
        holding = tuple(
            () if other == seat else tuple(card for card in hand if card != UNKNOWN)
            for other, hand in enumerate(table.hands)
        )
        return (holding,) if any(holding) else ()
