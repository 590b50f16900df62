"""An offer of a trade, and its text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from gourdian.errors import GourdianError
from gourdian.formats.words import card_names
from gourdian.games.farmageddon.pieces import (
    SPACES,
    Cards,
    cards_from,
    copies_of,
    is_card,
    read_card,
    read_space,
)
from gourdian_ext.farmageddon import pack_offer, unpack_offer

MAX_OFFERED_CARDS, MAX_OFFERED_MONEY = 21, 1023  # an offer must fit in a move's code
MAX_DECLINED = 3  # the offers that a position keeps


class Goods(NamedTuple):
    cards: Cards = ()
    spaces: tuple[int, ...] = ()  # whose crops change hands
    money: int = 0

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        cards, spaces, money = [], [], 0
        for word in card_names(" ".join(words), is_card):
            if dollars := re.fullmatch(r"\$([0-9]{1,9})", word):
                money += int(dollars[1])
            elif word.lower().startswith("space") or len(word) == 1:
                spaces.append(read_space(word))
            elif word.lower() != "nothing":
                cards.append(read_card(word))
        if max(Counter(spaces).values(), default=0) > 1:
            raise GourdianError("a space is named twice")
        return cls(tuple(sorted(cards)), tuple(sorted(spaces)), money)

    @property
    def text(self) -> str:
        words = [card.word for card in self.cards] + [f"space-{SPACES[space]}" for space in self.spaces]
        return " ".join(words + [f"${self.money}"] * bool(self.money)) or "nothing"


class Offer(NamedTuple):
    to: int
    gives: Goods
    asks: Goods

    @classmethod
    def of(cls, code: int) -> Self:
        fields = unpack_offer(code)
        return cls(fields["to"], _goods_from(fields["gives"]), _goods_from(fields["asks"]))

    @property
    def terms(self) -> dict[str, str]:
        """As a position file gives them."""
        return {"gives": self.gives.text, "asks": self.asks.text}

    def code(self) -> int:
        """Money on both sides is netted."""
        if len(self.gives.cards + self.asks.cards) > MAX_OFFERED_CARDS:
            raise GourdianError(f"an offer holds at most {MAX_OFFERED_CARDS} cards")
        if max(self.gives.money, self.asks.money) > MAX_OFFERED_MONEY:
            raise GourdianError(f"an offer holds at most ${MAX_OFFERED_MONEY:,}")
        return pack_offer({"to": self.to, "gives": _fields(self.gives), "asks": _fields(self.asks)})


def _goods_from(fields: dict[str, Any]) -> Goods:
    spaces = tuple(space for space in range(len(SPACES)) if fields["spaces"] >> space & 1)
    return Goods(cards_from(fields["copies"]), spaces, fields["money"])


def _fields(goods: Goods) -> dict[str, object]:
    return {
        "copies": copies_of(goods.cards),
        "spaces": sum(1 << space for space in goods.spaces),
        "money": goods.money,
    }
