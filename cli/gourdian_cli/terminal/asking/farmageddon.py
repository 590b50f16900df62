"""The questions about a Farmageddon table, which is taken just after the player's draw."""

import re
from collections import Counter
from functools import partial

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.games.farmageddon import (
    MAX_DECK,
    MAX_MONEY,
    MAX_PLAYERS,
    SPACES,
    Back,
    Card,
    FarmVariant,
    read_card,
    read_cards,
)
from gourdian.model import Rules
from gourdian_cli.terminal.asking.form import Form, Questions
from gourdian_cli.terminal.console import Console, number_reader

_CARD_WORDS = [card.word for card in Card]
_COUNTED_ON_A_SPACE = {"seat": "owner", "compost": "compost", "bumpers": "bumpers", "manure": "manure"}


def ask_company(console: Console, rules: Rules) -> FarmVariant:
    return FarmVariant.create(rules, console.number("Players", 2, MAX_PLAYERS, MAX_PLAYERS))


class FarmForm(Form):
    """The player is seat 1, and the seats are numbered in the present order of play."""

    def __init__(self, console: Console, rules: Rules) -> None:
        super().__init__(console, FarmVariant.create(rules))
        self._players: list[dict[str, object]] = [{} for _ in range(MAX_PLAYERS)]
        self._spaces: dict[str, dict[str, object]] = {}
        self._gone: list[str] = []
        self._decks: dict[str, int] = {}

    def questions(self) -> Questions:
        return {
            "players": self._ask_company,
            "hand": self._ask_hand,
            **{f"seat {seat + 1}": partial(self._ask_seat, seat) for seat in range(self.variant.seats)},
            **{f"space {letter}": partial(self._ask_space, letter) for letter in SPACES},
            "gone": self._ask_gone,
            "decks": self._ask_decks,
        }

    def keys(self) -> dict[str, object]:
        players = self._players[: self.variant.seats]
        return {
            "seat": 1,
            "players": players,
            "spaces": self._spaces,
            "gone": self._with_cards_in_force(),
            **self._decks,
        }

    def _with_cards_in_force(self) -> list[str]:
        """The cards that are gone include those that still act on a space."""
        in_force = Counter[str]()
        for space in self._spaces.values():
            in_force[Card.WORMS.word] += "worms" in space
            in_force[Card.MANURE.word] += bool(space.get("manure"))
            in_force[Card.BUMPER.word] += int(str(space.get("bumpers", 0)))
        return list((Counter(self._gone) | in_force).elements())

    def _ask_company(self) -> None:
        self.variant = ask_company(self.console, self.variant.rules)
        self.console.tell("You are seat 1, and have drawn for this turn. Seat 2 plays next, and so on.")

    def _cards(self, question: str) -> list[str]:
        return [card.word for card in self.console.answer(question, read_cards, "", _CARD_WORDS)]

    def _ask_hand(self) -> None:
        self.console.tell(f"The cards are {', '.join(_CARD_WORDS)}. 2 corn is corn corn.")
        self._players[0]["hand"] = self._cards("Your hand")

    def _ask_seat(self, seat: int) -> None:
        keys = ["money", *["unseen_crops", "unseen_farmers"] * bool(seat), "loose_compost"]
        question = f"Seat {seat + 1}'s money, crop cards, Farmer cards" if seat else "Your money"

        def read(text: str) -> dict[str, int]:
            words = text.replace(",", " ").split()
            if not len(keys) - 1 <= len(words) <= len(keys):
                raise GourdianError(f"write it like {'12 4 2' if seat else '12'}, then any loose compost")
            numbers = [*map(number_reader(0, MAX_MONEY), words), 0]
            return dict(zip(keys, numbers, strict=False))

        self._players[seat] |= self.console.answer(f"{question} (then any loose compost)", read)

    def _ask_space(self, letter: str) -> None:
        if not self._spaces:
            self.console.tell(
                "Type each space like  corn seat 2 compost 1  and add any of: worms, bumpers 1, "
                "manure 2 (the turns that it lasts, counting this one)."
            )
        self._spaces[letter] = self.console.answer(f"Space {letter}", _read_space, "empty")

    def _ask_gone(self) -> None:
        self.console.tell("List the cards you remember being played, harvested, destroyed or discarded.")
        self._gone = self._cards("Gone")

    def _ask_decks(self) -> None:
        self._decks["crop_deck"] = self.console.number("Cards left in the crop deck", 0, MAX_DECK)


def _read_space(text: str) -> dict[str, object]:
    space: dict[str, object] = {}
    for word, number in re.findall(r"([^\s,0-9]+|[0-9]+)\s*([0-9]{0,3})", text.lower()):
        if word in _COUNTED_ON_A_SPACE and number:
            space[_COUNTED_ON_A_SPACE[word]] = int(number)
        elif word in _COUNTED_ON_A_SPACE:
            raise GourdianError(f"give a number after {word}")
        elif number:
            raise GourdianError(f"{shown(word)} takes no number; {suggestion(word, _COUNTED_ON_A_SPACE)}")
        elif word == "worms":
            space["worms"] = True
        elif word != "empty":
            if read_card(word).back != Back.CROP:
                raise GourdianError(f"{shown(word)} is not a crop")
            space["crop"] = word
    if "crop" in space and "owner" not in space:
        raise GourdianError(f"say whose it is, like {space['crop']} seat 2")
    return space
