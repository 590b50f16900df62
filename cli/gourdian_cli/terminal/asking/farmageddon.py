"""The questions about a Farmageddon table, which is taken just after the player's draw."""

import re
from functools import partial
from typing import Any

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.games.farmageddon import (
    CROPS,
    MAX_DECK,
    MAX_MONEY,
    MAX_PLAYERS,
    SPACES,
    Card,
    FarmVariant,
    read_cards,
    with_cards_in_force,
)
from gourdian.model import Rules
from gourdian_cli.terminal.asking.form import Form, Questions
from gourdian_cli.terminal.console import Console, number_reader

_CARD_WORDS = [card.word for card in Card]
_COUNTED_ON_A_SPACE = {"seat": "owner", "compost": "compost", "bumpers": "bumpers", "manure": "manure"}
_DECKS = ("crop_deck", "farmer_deck")
_KEYS_OF_A_TURN = ("offer", "looking_at", "composted", "busy", "offers_made", "declined", "draws_due")


class FarmForm(Form):
    """At a new table the player is seat 1, and the seats are numbered in the present order of play."""

    def __init__(self, console: Console, rules: Rules) -> None:
        super().__init__(console, FarmVariant.create(rules))
        self.answers |= {"seat": 1, "players": [{} for _ in range(MAX_PLAYERS)], "spaces": {}, "gone": []}

    def take_over(self) -> None:
        del self.answers["face_down"], self.answers["farmer_deck"]  # they follow from the other keys

    def questions(self) -> Questions:
        return {
            **({"players": self._ask_company} if self.is_new else {}),
            "hand": self._ask_hand,
            **{f"seat {seat + 1}": partial(self._ask_seat, seat) for seat in range(self.variant.seats)},
            **{f"space {letter}": partial(self._ask_space, letter) for letter in SPACES},
            "gone": self._ask_gone,
            "decks": self._ask_decks,
        }

    def corrections(self) -> Questions:
        return self.questions() | ({} if self.is_new else {"turn": self._ask_turn})

    def keys(self) -> dict[str, object]:
        return self.answers | {
            "players": self.answers["players"][: self.variant.seats],
            "gone": with_cards_in_force(self.answers["gone"], self.answers["spaces"].values()),
        }

    def _ask_company(self) -> None:
        players = self.console.number("Players", 2, MAX_PLAYERS, self.variant.seats)
        self.variant = FarmVariant.create(self.variant.rules, players)
        self.console.tell("You are seat 1, and have drawn for this turn. Seat 2 plays next, and so on.")

    def _ask_turn(self) -> None:
        self.ask_whose_turn(*_KEYS_OF_A_TURN)
        for space in self.answers["spaces"].values():
            space.pop("planted_this_turn", None)
        if self.variant.seats > 2:
            ways, known = ("clockwise", "anticlockwise"), self.answers["direction"]
            self.answers["direction"] = self.console.choose("The order of play", ways, known)

    def _cards(self, question: str, known: list[str]) -> list[str]:
        def read(text: str) -> list[str]:
            return [] if text.lower() == "none" else [card.word for card in read_cards(text)]

        return self.console.answer(question, read, " ".join(known) or "none", _CARD_WORDS)

    def _ask_hand(self) -> None:
        self.console.tell(f"The cards are {', '.join(_CARD_WORDS)}. 2 corn is corn corn.")
        player = self.answers["players"][self.player]
        player["hand"] = self._cards("Your hand", player.get("hand", []))

    def _ask_seat(self, seat: int) -> None:
        player, is_other = self.answers["players"][seat], seat != self.player
        keys = ["money", *["unseen_crops", "unseen_farmers"] * is_other, "loose_compost"]
        question = f"Seat {seat + 1}'s money, crop cards, Farmer cards" if is_other else "Your money"
        on_show = read_cards(" ".join(player.get("hand", [])))  # by an offer, or by Farm Futures
        crops = sum(card in CROPS for card in on_show)
        seen = {"unseen_crops": crops, "unseen_farmers": len(on_show) - crops}

        def read(text: str) -> dict[str, int]:
            words = text.replace(",", " ").split()
            if not len(keys) - 1 <= len(words) <= len(keys):
                raise GourdianError(f"write it like {'12 4 2' if is_other else '12'}, then any loose compost")
            numbers = [*map(number_reader(0, MAX_MONEY), words), 0]
            return {key: number - seen.get(key, 0) for key, number in zip(keys, numbers, strict=False)}

        known = " ".join(str(player.get(key, 0) + seen.get(key, 0)) for key in keys)
        default = known if "money" in player else None
        player |= self.console.answer(f"{question} (then any loose compost)", read, default)

    def _ask_space(self, letter: str) -> None:
        spaces = self.answers["spaces"]
        if not (spaces and self.is_new):
            self.console.tell(
                "Type each space like  corn seat 2 compost 1  and add any of: worms, bumpers 1, "
                "manure 2 (the turns that it lasts, counting this one)."
            )
        old = spaces.get(letter, {})
        spaces[letter] = self.console.answer(f"Space {letter}", _read_space, _typed_space(old))
        if old.get("planted_this_turn") and "crop" in spaces[letter]:
            spaces[letter]["planted_this_turn"] = True

    def _ask_gone(self) -> None:
        self.console.tell("List the cards you remember being played, harvested, destroyed or discarded.")
        self.answers["gone"] = self._cards("Gone", self.answers["gone"])

    def _ask_decks(self) -> None:
        def read(text: str) -> dict[str, int]:
            if not 1 <= len(words := text.replace(",", " ").split()) <= len(_DECKS):
                raise GourdianError("write it like 41, or 41 17")
            return dict(zip(_DECKS, map(number_reader(0, MAX_DECK), words), strict=False))

        known = " ".join(str(self.answers[key]) for key in _DECKS if key in self.answers) or None
        sizes = self.console.answer("Cards left in the crop deck (then in the Farmer deck)", read, known)
        self.answers.pop("forgotten" if "farmer_deck" in sizes else "farmer_deck", None)
        self.answers |= sizes


def _typed_space(space: dict[str, Any]) -> str:
    counts = [f"{word} {space[key]}" for word, key in _COUNTED_ON_A_SPACE.items() if key in space]
    return " ".join([space.get("crop", "empty"), *counts, *["worms"] * ("worms" in space)])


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
            if read_cards(word)[0] not in CROPS:
                raise GourdianError(f"{shown(word)} is not a crop")
            space["crop"] = word
    if "crop" in space and "owner" not in space:
        raise GourdianError(f"say whose it is, like {space['crop']} seat 2")
    return space
