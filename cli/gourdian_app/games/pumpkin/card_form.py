"""The form for an owner's Pumpkin Patch cards. Each face has one question, so no answer can undo another."""

from collections.abc import Mapping
from heapq import nlargest

from gourdian.formats import Section
from gourdian.games.pumpkin import (
    CARD_KEYS,
    COUNTS_ARE_PRINTED,
    GOURDS,
    MAX_CARDS,
    ONLY_SCORING,
    RECYCLES,
    WORDINGS,
    PumpkinDraft,
    PumpkinRules,
    patch_svg,
    sample_plays,
)
from gourdian.model import Blank, RulesDraft
from gourdian_app.games.card_form import CardForm, Sample
from gourdian_app.games.pumpkin.wording import ASSUMED_FACES, read_back

_UNCHECKED, _AS_SHOWN = "unchecked", "shown"


class PumpkinCardForm(CardForm):
    draft: PumpkinDraft

    def __init__(self, draft: RulesDraft) -> None:
        super().__init__(draft)
        self._sampled = set(ASSUMED_FACES)  # the other cards are only read back, unless they are changed

    def questions(self) -> Mapping[str, object]:
        return {
            "keys": CARD_KEYS,
            "faces": {card: read_back(self.draft.rules, card) for card in CARD_KEYS},
            "assumed": ASSUMED_FACES,
            "gourds": GOURDS,
            "most_copies": MAX_CARDS,
            "wordings": WORDINGS.values(),
            "unchecked": _UNCHECKED,
            "as_shown": _AS_SHOWN,
            "where_to_count": COUNTS_ARE_PRINTED,
            "only_scoring": ONLY_SCORING,
        }

    def samples(self) -> dict[str, Sample]:
        rules = self.draft.rules
        return {
            key: sample_of(rules, card, most=2 * (card in self._sampled))
            for card, key in CARD_KEYS.items()
            if rules.cards[card].copies
        }

    def _answer_cards(self, answers: Section) -> None:
        with self._part("copies"):
            self._set_copies(answers.section("copies"), are_counted="counted" in answers)
        for card, key in CARD_KEYS.items():
            with self._part(key):
                self._set_card(card, answers.section(key))

    def _set_copies(self, answers: Section, *, are_counted: bool) -> None:
        """Giving a count confirms it, so one that was merely left as it stood is not given."""
        given = {}
        for card, now in self.draft.rules.cards.items():
            blank = Blank("copies", f"Copies of the {now.name}", now.copies, high=MAX_CARDS)
            count = blank.read(answers.value(CARD_KEYS[card], ""))
            assert isinstance(count, int)
            if are_counted or count != now.copies:
                given[card] = count
        self.draft.set_copies(given)

    def _set_card(self, card: int, answers: Section) -> None:
        face = answers.choice("face", [_UNCHECKED, _AS_SHOWN, *WORDINGS], _UNCHECKED)
        if face == _AS_SHOWN:
            self.draft.confirm_face(card)
        elif face != _UNCHECKED:
            self._sampled.add(card)
            blanks = answers.section(face)
            self.draft.set_face(card, WORDINGS[face].face({key: blanks.text(key) for key in blanks.names()}))
        if recycles := answers.text("recycles", "").strip():
            self.draft.set_keys({"cards": {CARD_KEYS[card]: {"recycles": RECYCLES.read(recycles)}}})
        if name := answers.text("name", "").strip():
            self.draft.set_name(card, name)


def sample_of(rules: PumpkinRules, card: int, most: int) -> Sample:
    plays = [
        (play.sentence, patch_svg(play.state.to_dict(), rules, play.state.effects([play.move])))
        for play in nlargest(most, sample_plays(rules, card) if most else (), key=lambda play: play.seeds)
    ]
    return Sample(read_back(rules, card), plays)
