"""Farmageddon's rules while their owner is correcting them."""

from gourdian.games.farmageddon.rules import LAST_HARVESTS, RANGES, RULEBOOK, RULES_KEYS, FarmRules
from gourdian.games.farmageddon.variant import FarmVariant
from gourdian.model.blanks import YES_OR_NO, Blank
from gourdian.model.rules_draft import RulesDraft

_ENDINGS = {
    RULEBOOK: "as soon as nobody can plant or compost (the rulebook)",
    LAST_HARVESTS: "later, so that ripe crops can still be harvested",
}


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
            Blank("ending", "When does your game end?", self.rules.ending, _ENDINGS),
            Blank(
                "offers_per_turn",
                "How many trades may a player offer in a turn?",
                self.rules.numbers["offers_per_turn"],
                low=low,
                high=high,
            ),
        ]
