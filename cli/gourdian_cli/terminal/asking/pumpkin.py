"""The questions about a Pumpkin Patch table."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import product

from gourdian.errors import GourdianError, counted, shown
from gourdian.games import state_from_keys
from gourdian.games.pumpkin import (
    FULL_COMPOST,
    GOURDS,
    HAND_SIZE,
    MAX_CARDS,
    MAX_SCORE,
    PumpkinVariant,
    TypedPatch,
)
from gourdian.model import Rules
from gourdian_cli.terminal.asking.form import Form, Questions
from gourdian_cli.terminal.console import Console, number_reader


class PumpkinForm(Form):
    variant: PumpkinVariant

    def __init__(self, console: Console, rules: Rules) -> None:
        super().__init__(console, PumpkinVariant.create(rules))
        self._patch = TypedPatch(self.variant.crows)
        self._sizes: Sequence[int] = ()  # of the other hands, in the order of the seats, once asked for

    def take_over(self) -> None:
        self._patch = TypedPatch(self.variant.crows, self.answers.get("corner", self._patch.corner))
        self._patch.rows = [" ".join(row.split()) for row in self.answers["patch"].splitlines()]
        self.answers["compost_left"] = len(self.answers.pop("compost"))

    def questions(self) -> Questions:
        solitaire, rules = self.variant.seats == 1, self.variant.rules
        return {
            **({"players": self._ask_company} if self.is_new else {}),
            **({"seat": self._ask_seat} if self.is_new and not solitaire else {}),
            "patch": self._ask_patch,
            **({"bottoms": self._ask_bottoms} if rules.has_gourds else {}),
            **({"spent": self._ask_spent} if rules.gourds_leave else {}),
            **({"turns": self._ask_turns} if solitaire and rules.has_turn_limit else {}),
            "hand": self._ask_hand,
            "score": self._ask_scores,
            "compost": self._ask_compost,
            "discard": self._ask_discard,
            **({"refresh": self._ask_refresh} if solitaire else {"others": self._ask_others}),
        }

    def corrections(self) -> Questions:
        rows = {
            f"row {self._patch.row_name(i)}": correct for i, correct in enumerate(self.other_names().values())
        }
        turn = {"turn": partial(self.ask_whose_turn, "played", "activated", "crow_to_move")}
        return {**rows, **self.questions(), **({} if self.is_new else turn)}

    def other_names(self) -> Questions:
        """A row may also be counted from the top, if no other has that name."""
        return {
            f"row {index + 1}": partial(self._correct_row, index) for index in range(len(self._patch.rows))
        }

    def keys(self) -> dict[str, object]:
        keys = self.answers | self._patch.keys()
        if self.variant.seats == 1:
            return keys | self.variant.options | {"seat": 1}
        keys |= {"players": self.variant.seats, "refresh_used": False, "set_aside": []}
        return self._with_hands(keys, self._sizes) if self._sizes else keys

    def _ask_company(self) -> None:
        def read(text: str) -> PumpkinVariant:
            if text[0].isdecimal():
                return PumpkinVariant.create(self.variant.rules, number_reader(2, 3)(text))
            return PumpkinVariant.create(self.variant.rules, crows=list(text) if len(text) == 2 else text)

        self.console.tell("Solitaire crows are A(ggressive), G(reedy), H(ungry) and S(hy).")
        seats, letters = self.variant.seats, " ".join(crow.letter for crow in self.variant.crows)
        question = "Your two crows, or the number of players (2 or 3)"
        self.variant = self.console.answer(question, read, letters if seats == 1 else str(seats))
        self._patch.crows, self._sizes = self.variant.crows, ()

    def _ask_seat(self) -> None:
        crows = " (1 has crow X, 2 has crow Y)" * (self.variant.seats == 2)
        known = self.answers.get("seat", 1)
        self.answers["seat"] = self.console.number(f"Your seat{crows}", 1, self.variant.seats, known)
        self.player = self.answers["seat"] - 1

    def _ask_patch(self) -> None:
        first, second = (crow.letter for crow in self.variant.crows)
        scarecrow = ", * for the scarecrow" * (self.variant.seats == 1)
        self.console.tell(
            f"Type the patch a row at a time, from the top: each plot's top number, with {first} or {second} "
            f"after it for a crow{scarecrow}, and . for a gap, like  . 2 3{first} 1  Or paste it from a "
            f"drawing. The top left cell is {self._patch.corner}. An empty row ends it."
        )
        patch, old = TypedPatch(self.variant.crows, self._patch.corner), self._patch

        def add(text: str) -> bool:
            patch.add(text)
            return bool(text)

        while self.console.answer(
            f"Row {patch.row_name(len(patch.rows))}", add, "" if patch.rows or old.rows else None
        ):
            pass
        self._patch = patch if patch.rows else old  # Enter alone keeps it
        self.console.tell(*filter(None, [patch.note]))

    def _correct_row(self, index: int) -> None:
        patch = self._patch
        self.console.answer(f"Row {patch.row_name(index)}", partial(patch.replace, index), patch.rows[index])
        self.console.tell(*filter(None, [patch.note]))

    def _cards(self, text: str) -> list[str]:
        words = [] if text.lower() == "none" else self.variant.rules.split_cards(text)
        for word in words:
            if word != "?":
                self.variant.rules.read_card(word)
        return words

    def _ask_bottoms(self) -> None:
        def read(text: str) -> dict[str, str]:
            words = [] if text.lower() == "none" else text.replace(",", " ").split()
            if len(words) % 2:
                raise GourdianError("give a cell and a card for each, like e5 3, d4 crook")
            for card in words[1::2]:
                self.variant.rules.read_card(card)
            return dict(zip(words[::2], words[1::2], strict=True))

        corner, known = self._patch.corner, self.answers.get("bottoms", {})
        self.console.tell(f"Which plots have no Seedling at the bottom? The top left cell is {corner}.")
        default = ", ".join(f"{cell} {card}" for cell, card in known.items()) or "none"
        self.answers["bottoms"] = self.console.answer("Like e5 3, d4 crook", read, default)

    def _ask_spent(self) -> None:
        """A gourd is set aside only when another takes its place, so without one there is nothing to ask."""
        bottoms, known = self.answers["bottoms"].values(), _typed(self.answers.pop("set_aside", [])) or "none"
        if any(self.variant.rules.read_card(card) in GOURDS for card in bottoms):
            self.answers["set_aside"] = self.console.answer("Spent gourds set aside", self._cards, known)

    def _ask_turns(self) -> None:
        limit, known = self.variant.rules.turn_limit, self.answers.get("turn")
        self.answers["turn"] = self.console.number("Turns finished so far", 0, limit, known)

    def _ask_hand(self) -> None:
        def read(text: str) -> list[str]:
            cards = self._cards(text)
            short = self.is_new and self.variant.seats == 1 and len(cards) < HAND_SIZE
            if "?" in cards or len(cards) > HAND_SIZE or short:
                raise GourdianError(f"{shown(text)} is not a hand: give its three cards, like 2 4 5")
            return cards

        if self.is_new:
            self.answers["hand"] = self.console.answer(
                "Your hand", read, _typed(self.answers.get("hand", []))
            )
        else:
            hands = self.answers["hands"]
            hands[self.player] = self.console.answer("Your hand", read, _typed(hands[self.player]) or "none")

    def _ask_scores(self) -> None:
        seats, known = self.variant.seats, dict(enumerate(self.answers.get("scores", [])))
        whose = ["Your seeds"] if seats == 1 else [f"Seeds of seat {seat + 1}" for seat in range(seats)]
        self.answers["scores"] = [
            self.console.number(question, 0, MAX_SCORE, known.get(seat))
            for seat, question in enumerate(whose)
        ]

    def _ask_compost(self) -> None:
        question, known = "Cards left in the compost pile", self.answers.get("compost_left")
        self.answers["compost_left"] = self.console.number(question, 0, len(FULL_COMPOST), known)

    def _ask_discard(self) -> None:
        self.answers.pop("deck_left", None)
        known = _typed(self.answers.get("discard", [])) or "none"
        cards = self.console.answer("Discards you remember (? for one forgotten)", self._cards, known)
        self.answers["discard"] = cards
        if "?" not in cards:
            count, size = number_reader(0, MAX_CARDS), counted(len(cards), "card")
            pile = f"has just {size}" if cards else "is empty"
            question = f"Cards left in the deck (Enter if the discard pile {pile})"
            left = self.console.answer(question, lambda text: count(text) if text else None, "")
            self.answers |= {} if left is None else {"deck_left": left}

    def _ask_others(self) -> None:
        """A hand is short only once the cards have run out, so until then a new table needs no answer."""
        others = [seat for seat in range(self.variant.seats) if seat != self.player]
        possible = list(filter(self._could_hold, product(range(HAND_SIZE, -1, -1), repeat=len(others))))
        if self.is_new and len(possible) < 2:
            self._sizes = possible[0] if possible and min(possible[0]) < HAND_SIZE else ()
            return
        usual = possible[0] if self.is_new else [len(self.answers["hands"][seat]) for seat in others]
        self._sizes = [
            self.console.number(f"Cards in seat {seat + 1}'s hand", 0, HAND_SIZE, size)
            for seat, size in zip(others, self._sizes or usual, strict=True)
        ]

    def _could_hold(self, sizes: Sequence[int]) -> bool:
        try:
            state_from_keys(self._with_hands(self.keys(), sizes), self.variant.rules)
        except GourdianError:
            return False
        return True

    def _with_hands(self, keys: Mapping[str, object], sizes: Sequence[int]) -> dict[str, object]:
        hands = [["?"] * size for size in sizes]
        hands.insert(self.player, self.answers["hand"] if self.is_new else self.answers["hands"][self.player])
        return {key: value for key, value in keys.items() if key != "hand"} | {"hands": hands}

    def _ask_refresh(self) -> None:
        known = self.answers.get("refresh_used", False)
        self.answers["refresh_used"] = self.console.confirm("Have you used Complete Refresh?", known)


def _typed(cards: Iterable[object]) -> str | None:
    return " ".join(map(str, cards)) or None
