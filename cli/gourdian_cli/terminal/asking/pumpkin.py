"""The questions about a Pumpkin Patch table."""

import re
from functools import partial

from gourdian.errors import GourdianError, counted, shown
from gourdian.games.pumpkin import (
    FULL_COMPOST,
    HAND_SIZE,
    MAX_CARDS,
    MAX_SCORE,
    PumpkinVariant,
    card_value,
    check_row,
    read_cell,
)
from gourdian.model import Rules
from gourdian_cli.terminal.asking.form import Form, Questions
from gourdian_cli.terminal.console import Console, number_reader


def ask_company(console: Console, rules: Rules) -> PumpkinVariant:
    def read(text: str) -> PumpkinVariant:
        if text[0].isdecimal():
            return PumpkinVariant.create(rules, number_reader(2, 3)(text))
        return PumpkinVariant.create(rules, crows=list(text) if len(text) == 2 else text)

    console.tell("Solitaire crows are A(ggressive), G(reedy), H(ungry) and S(hy).")
    return console.answer("Your two crows, or 2 or 3 for so many players", read, "A H")


class PumpkinForm(Form):
    variant: PumpkinVariant

    def __init__(self, console: Console, rules: Rules) -> None:
        super().__init__(console, PumpkinVariant.create(rules))
        self._rows: list[str] = []
        self._keys: dict[str, object] = {}
        self._scores: list[int] = []
        self._seat, self._refresh_used = 1, False

    def questions(self) -> Questions:
        solitaire = self.variant.seats == 1
        return {
            "players": self._ask_company,
            **({} if solitaire else {"seat": self._ask_seat}),
            "patch": self._ask_patch,
            **({"bottoms": self._ask_bottoms} if self.variant.rules.has_gourds else {}),
            "hand": self._ask_hand,
            "score": self._ask_scores,
            "compost": self._ask_compost,
            "discard": self._ask_discard,
            **({"refresh": self._ask_refresh} if solitaire else {}),
        }

    def corrections(self) -> Questions:
        rows = {f"row {row + 1}": partial(self._correct_row, row) for row in range(len(self._rows))}
        return {**rows, **self.questions()}

    def keys(self) -> dict[str, object]:
        company: dict[str, object] = (
            {"crows": [crow.name for crow in self.variant.crows], "refresh_used": self._refresh_used}
            if self.variant.seats == 1
            else {"players": self.variant.seats, "seat": self._seat}
        )
        # From a1, the rows drawn back have the numbers that they were asked for by.
        return company | {"corner": "a1", "patch": "\n".join(self._rows), "scores": self._scores} | self._keys

    def _ask_company(self) -> None:
        self.variant = ask_company(self.console, self.variant.rules)

    def _ask_seat(self) -> None:
        crows = " (1 has crow X, 2 has crow Y)" * (self.variant.seats == 2)
        self._seat = self.console.number(f"Your seat{crows}", 1, self.variant.seats, 1)

    def _ask_patch(self) -> None:
        first, second = (crow.letter for crow in self.variant.crows)
        scarecrow = ", * for the scarecrow" * (self.variant.seats == 1)
        self.console.tell(
            f"Type the patch a row at a time, from the top: each plot's top number, with {first} or {second} "
            f"after it for a crow{scarecrow}, and . for a gap, like  . 2 3{first} 1  An empty row ends it."
        )
        self._rows = []
        while row := self._ask_row(len(self._rows), "" if self._rows else None):
            self._rows.append(row)

    def _correct_row(self, row: int) -> None:
        self._rows[row] = self._ask_row(row, self._rows[row])

    def _ask_row(self, row: int, default: str | None) -> str:
        def read(text: str) -> str:
            plots = " ".join(re.findall(r"[0-9][A-Z*]*|[^\s,]", text.upper()))  # spaces are optional
            check_row(plots, row, self.variant.crows)
            return plots

        return self.console.answer(f"Row {row + 1}", read, default)

    def _cards(self, text: str) -> list[int | str]:
        rules = self.variant.rules
        return [
            word if word == "?" else card_value(rules.read_card(word)) for word in rules.split_cards(text)
        ]

    def _ask_bottoms(self) -> None:
        def read(text: str) -> dict[str, str]:
            words = text.replace(",", " ").split()
            if len(words) % 2:
                raise GourdianError("give a cell and a card for each, like b2 3, a1 crook")
            for cell, card in zip(words[::2], words[1::2], strict=True):
                read_cell(cell), self.variant.rules.read_card(card)
            return dict(zip(words[::2], words[1::2], strict=True))

        self.console.tell("Which plots have no Seedling at the bottom? The top left cell is a1.")
        self._keys["bottoms"] = self.console.answer("Like b2 3, a1 crook (Enter for none)", read, "")

    def _ask_hand(self) -> None:
        def read(text: str) -> list[int | str]:
            cards = self._cards(text)
            short = self.variant.seats == 1 and len(cards) < HAND_SIZE
            if "?" in cards or len(cards) > HAND_SIZE or short:
                raise GourdianError(f"{shown(text)} is not a hand: give its three cards, like 2 4 5")
            return cards

        self._keys["hand"] = self.console.answer("Your hand", read)

    def _ask_scores(self) -> None:
        seats = self.variant.seats
        whose = ["Your seeds"] if seats == 1 else [f"Seeds of seat {seat + 1}" for seat in range(seats)]
        self._scores = [self.console.number(question, 0, MAX_SCORE) for question in whose]

    def _ask_compost(self) -> None:
        self._keys["compost_left"] = self.console.number(
            "Cards left in the compost pile", 0, len(FULL_COMPOST)
        )

    def _ask_discard(self) -> None:
        self._keys.pop("deck_left", None)
        cards = self.console.answer("Discards you remember (? for one forgotten)", self._cards, "")
        self._keys["discard"] = cards
        if "?" not in cards:
            count = number_reader(0, MAX_CARDS)
            question = f"Cards left in the deck (Enter if the pile has just {counted(len(cards), 'card')})"
            left = self.console.answer(question, lambda text: count(text) if text else None, "")
            self._keys |= {} if left is None else {"deck_left": left}

    def _ask_refresh(self) -> None:
        self._refresh_used = self.console.confirm("Have you used Complete Refresh?", False)
