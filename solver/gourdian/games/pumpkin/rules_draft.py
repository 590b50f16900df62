"""Pumpkin Patch's rules while their owner is entering the real cards."""

from collections.abc import Mapping, Sequence

from gourdian.games.pumpkin.faces import SCORING_KEYS
from gourdian.games.pumpkin.pieces import CARD_KEYS, GOURDS
from gourdian.games.pumpkin.rules import LEAVE, RETURN, PumpkinRules
from gourdian.games.pumpkin.rules_file import MAX_TURN_LIMIT, RULES_KEYS
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.blanks import Blank
from gourdian.model.rules_draft import RulesDraft

COUNTS_ARE_PRINTED = "Each real card prints how many of it the game has, so there is no need to count them."
ONLY_SCORING = (
    "The rulebook gives every other pumpkin a scoring ability, so Gourdian cannot express a face that does "
    "anything else, such as drawing cards or moving crows. Give such a card the seeds that it usually earns "
    "you, and expect hints to misjudge it."
)

_HUNGRY_READINGS = {
    "choice": "any open plot with a higher number, as you like (Hungry's own rule)",
    "highest": "the highest of those plots (the rule for all crows)",
}
_SPENT_GOURDS = {
    LEAVE: "it leaves the game (our ruling, without which solitaire need never end)",
    RETURN: "it is discarded, and comes round again (the rulebook)",
}


class PumpkinDraft(RulesDraft):
    """A fact that is set is no longer assumed, even if it stays the same."""

    kind = PumpkinVariant
    file_keys = RULES_KEYS
    rules: PumpkinRules

    def rulings(self) -> list[Blank]:
        hungry = "highest" if self.rules.hungry_highest else "choice"
        question = "The rulebook can be read in two ways. Where does your Hungry crow go?"
        rulings = [Blank("hungry_crow", question, hungry, _HUNGRY_READINGS)]
        if self.rules.has_gourds:
            question = "In solitaire, what becomes of a gourd at the bottom of a recycled stack?"
            rulings.append(Blank("spent_gourds", question, self.rules.spent_gourds, _SPENT_GOURDS))
            question = (
                "Where gourds return, as with several players, after how many turns shall the game end?"
            )
            rulings.append(Blank("turn_limit", question, self.rules.turn_limit, low=1, high=MAX_TURN_LIMIT))
        return rulings

    def set_copies(self, copies: Mapping[int, int]) -> None:
        self.set_keys({"cards": {CARD_KEYS[card]: {"copies": count} for card, count in copies.items()}})

    def set_face(self, card: int, keys: Mapping[str, object]) -> None:
        """`keys` are a rules file's scoring keys, and replace the whole ability."""
        self._set(card, dict.fromkeys(SCORING_KEYS) | dict(keys))

    def confirm_face(self, card: int) -> None:
        face = self.rules.cards[card]
        self._set(
            card, face.ability.as_keys() | {"recycles": list(face.recycles) if card in GOURDS else None}
        )

    def set_name(self, card: int, name: str) -> None:
        self._set(card, {"name": name})

    def set_recycles(self, gourd: int, plots: str | Sequence[int]) -> None:
        self._set(gourd, {"recycles": plots})

    def _set(self, card: int, facts: Mapping[str, object]) -> None:
        self.set_keys({"cards": {CARD_KEYS[card]: facts}})
