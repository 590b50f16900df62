"""The form for an owner's Farmageddon cards."""

from collections.abc import Mapping
from dataclasses import asdict

from gourdian.formats import Section
from gourdian.games.farmageddon import FarmDraft, Space
from gourdian_app.games.card_form import CardForm, Sample
from gourdian_app.games.farmageddon.wording import effect


class FarmCardForm(CardForm):
    draft: FarmDraft

    def questions(self) -> Mapping[str, object]:
        rules = self.draft.rules
        return {
            "crop_facts": {card: asdict(crop) for card, crop in rules.crops.items()},
            "farmers": [(card, copies, effect(rules, card)) for card, copies in rules.farmers.items()],
        }

    def samples(self) -> dict[str, Sample]:
        rules = self.draft.rules
        return {
            crop.key: Sample(
                f"With {Space(crop).need(rules)} compost it pays ${Space(crop).value(rules)}, "
                f"or ${Space(crop, bumpers=1).value(rules)} with a Bumper Crop."
            )
            for crop in rules.crops
        }

    def _answer_cards(self, answers: Section) -> None:
        for crop in self.draft.rules.crops:
            with self._part(crop.key):
                self.draft.set_keys({"crops": {crop.key: _values(answers.section(crop.key))}})
        with self._part("farmers"):
            self.draft.set_keys({"farmers": _values(answers.section("farmers"))})


def _values(answers: Section) -> dict[str, object]:
    return {key: answers.value(key) for key in answers.names()}
