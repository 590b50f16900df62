"""Which card, power or crow each seed is due to."""

from collections.abc import Iterator, Sequence

from gourdian.games.pumpkin.pieces import Crow, CrowPair, card_data
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.accounts import Accountant, Entry, Source
from gourdian.model.presenter import Data


class PumpkinAccountant(Accountant):
    """A card that moves a plot is credited with what that plot then scores."""

    unit = "seeds"
    _turn_marks = ("play", "pass")

    def __init__(self, rules: PumpkinRules, crows: CrowPair, seats: int) -> None:
        self.cards = {
            card_data(number) or 0: card.name for number, card in rules.cards.items() if card.copies
        }
        solitaire: dict[Source, str] = {
            "scarecrow": "Scarecrow",
            "discard": "Discards paid for",
            "refresh": "Complete Refresh",
        }
        if Crow.HUNGRY in crows:
            solitaire["crow"] = "Hungry's penalty"
        self.others = solitaire if seats == 1 else {"pass": "Passes"}

    def _entries(self, effects: Sequence[Data]) -> Iterator[Entry]:
        for effect in effects:
            match effect:
                case {"kind": "play", "card": played, "seeds": seeds}:
                    yield Entry(played, seeds)
                case {"kind": "move", "seeds": seeds}:
                    yield Entry(played, seeds, plays=0)
                case {"kind": "discard" | "crow", "seeds": 0}:
                    pass
                case {"kind": kind, "seeds": seeds} if kind in self.others:
                    yield Entry(kind, seeds)
