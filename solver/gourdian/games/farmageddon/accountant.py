"""Which card each dollar is due to."""

from collections.abc import Iterator, Sequence

from gourdian.games.farmageddon.pieces import Card, read_card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model.accounts import Accountant, Entry
from gourdian.model.presenter import Data


class FarmAccountant(Accountant):
    """A crop is played when it is planted, and scores when it is harvested, as does a Bumper Crop on it.
    Trades only move money between seats, so they are left out."""

    unit = "dollars"
    _turn_marks = ("end",)

    def __init__(self, rules: FarmRules, seats: int) -> None:
        self._rules, self._seats = rules, seats
        self.cards = {card.word: card.called for card in Card if rules.copies(card)}
        self.others = {
            "start": "Starting money",
            "buy": "Farmer cards bought",
            "subsidy": "Subsidies received",
        }

    def _entries(self, effects: Sequence[Data]) -> Iterator[Entry]:
        yield Entry("start", self._seats * self._rules.numbers["starting_money"], plays=self._seats)
        for effect in effects:
            match effect:
                case {"kind": "harvest", "money": money, "crops": [{"crop": crop}]}:
                    price = self._rules.crops[read_card(crop)].pays
                    yield Entry(crop, price, plays=0)
                    yield Entry(Card.BUMPER.word, sum(money) - price, plays=0)
                case {"kind": "subsidizer", "money": money}:
                    yield Entry(Card.SUBSIDIZER.word, min(money))
                    yield Entry("subsidy", max(money))
                case {"kind": "buy", "money": money}:
                    yield Entry("buy", sum(money))
                case {"kind": kind, "card": card} if kind in ("plant", card):
                    yield Entry(card)
