"""Farmageddon's rules while their owner is correcting them."""

from gourdian.games.farmageddon.rules import RANGES, RULES_KEYS, FarmRules
from gourdian.games.farmageddon.variant import FarmVariant
from gourdian.model.blanks import YES_OR_NO, Blank
from gourdian.model.rules_draft import RulesDraft


class FarmDraft(RulesDraft):
    kind = FarmVariant
    file_keys = RULES_KEYS
    rules: FarmRules

    def rulings(self) -> list[Blank]:
        low, high = RANGES["offers_per_turn"]
        return [
            Blank(
                "reshuffle_farmers",
                "When the Farmer deck runs out, do you shuffle the played cards into a new one?",
                "yes" if self.rules.reshuffle_farmers else "no",
                YES_OR_NO,
            ),
            Blank(
                "offers_per_turn",
                "How many trades may a player offer in a turn?",
                self.rules.numbers["offers_per_turn"],
                low=low,
                high=high,
            ),
        ]
