"""The questions about an owner's Farmageddon cards: each crop's numbers, and the copies of the rest."""

from dataclasses import asdict
from functools import partial

from gourdian.errors import GourdianError, counted
from gourdian.games.farmageddon import CROPS, FARMERS, MAX_DECK, Card, FarmDraft, FarmRules, Space
from gourdian.model import Rules
from gourdian_app.games.farmageddon.wording import effect
from gourdian_cli.terminal.asking.rules_interview import RulesInterview
from gourdian_cli.terminal.console import Console, number_reader


class FarmInterview(RulesInterview):
    draft: FarmDraft

    def __init__(self, console: Console, rules: Rules) -> None:
        assert isinstance(rules, FarmRules)
        self.console, self.draft = console, FarmDraft(rules)

    def ask_cards(self) -> None:
        self.console.tell("", "For each crop: its copies, the compost it needs, its harvest and its subsidy.")
        for crop in CROPS:
            now = " ".join(map(str, asdict(self.draft.rules.crops[crop]).values()))
            self.console.answer(crop.called, partial(self._set_crop, crop), now)
            space = Space(crop, bumpers=1)
            self.console.tell(
                f"For example: with {space.need(self.draft.rules)} compost and a Bumper Crop, "
                f"it pays ${space.value(self.draft.rules)}."
            )
        for card in FARMERS:
            self.console.tell("", f"{card.called}: {effect(self.draft.rules, card)}")
            self.console.answer(
                "Copies", partial(self._set_copies, card), str(self.draft.rules.farmers[card])
            )
        self.console.tell("")
        if self.console.confirm("Do you have other cards, or any that act differently?", False):
            self.console.tell(
                "Gourdian cannot express those: it plays the 2011 print-and-play cards, and the boxed "
                "editions are different games. Its hints hold only if you leave those cards out."
            )

    def _set_crop(self, crop: Card, text: str) -> None:
        names, words = list(asdict(self.draft.rules.crops[crop])), text.replace(",", " ").split()
        if len(words) != len(names):
            raise GourdianError(f"give {counted(len(names), 'number')}: {', '.join(names)}")
        facts = dict(zip(names, map(number_reader(0, MAX_DECK), words), strict=True))
        self.draft.set_keys({"crops": {crop.key: facts}})

    def _set_copies(self, card: Card, text: str) -> None:
        copies = number_reader(0, MAX_DECK)(text)
        self.draft.set_keys({"farmers": {card.key: copies}})
