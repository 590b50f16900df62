"""The answers on the form for an owner's cards, laid over their rules by the library's drafts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from markupsafe import Markup

from gourdian import GourdianError
from gourdian.formats import Section
from gourdian.games.farmageddon import FarmDraft, Space
from gourdian.games.pumpkin import (
    CARD_KEYS,
    COUNTS_ARE_PRINTED,
    GOURDS,
    MAX_CARDS,
    ONLY_SCORING,
    RECYCLES,
    WORDINGS,
    PumpkinDraft,
    guess_face,
    patch_svg,
    sample_plays,
)
from gourdian.model import Rules, RulesDraft
from gourdian_cli.terminal.drawing.farmageddon_rules import effect
from gourdian_cli.terminal.drawing.pumpkin_rules import ASSUMED_FACES, read_back
from gourdian_cli.web.rendering import render, sentence

_OWN_WORDS = "words"


class CardForm(ABC):
    """A part of the form that is refused is left out of the draft, and has its message in `faults`."""

    draft: RulesDraft

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}

    @abstractmethod
    def questions(self) -> Mapping[str, object]:
        """What the game's template needs."""

    def answer(self, answers: Section) -> None:
        self._answer_cards(answers)
        with self._part("rulings"):
            given = answers.section("rulings")
            for ruling in self.draft.rulings():
                self.draft.set_ruling(ruling.key, given.text(ruling.key, ""))

    @abstractmethod
    def _answer_cards(self, answers: Section) -> None: ...

    @abstractmethod
    def samples(self) -> dict[str, str]:
        """For each part of the form, the HTML that shows what its cards now do."""

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        try:
            yield
        except GourdianError as fault:
            self.faults[name] = sentence(str(fault))


class PumpkinCardForm(CardForm):
    draft: PumpkinDraft

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.draft = PumpkinDraft(rules)
        self._sampled = set(ASSUMED_FACES)  # the other cards are only read back, unless they are changed

    def questions(self) -> Mapping[str, object]:
        return {
            "keys": CARD_KEYS,
            "assumed": ASSUMED_FACES,
            "gourds": GOURDS,
            "most_copies": MAX_CARDS,
            "wordings": [wording.to_dict() for wording in WORDINGS],
            "own_words": _OWN_WORDS,
            "where_to_count": COUNTS_ARE_PRINTED,
            "only_scoring": ONLY_SCORING,
        }

    def _answer_cards(self, answers: Section) -> None:
        with self._part("copies"):
            self._set_copies(answers.section("copies"), are_counted="counted" in answers)
        for card in CARD_KEYS:
            with self._part(CARD_KEYS[card]):
                self._set_card(card, answers.section(CARD_KEYS[card]))

    def samples(self) -> dict[str, str]:
        rules = self.draft.rules
        return {CARD_KEYS[card]: self._sample(card) for card in CARD_KEYS if rules.cards[card].copies}

    def _set_copies(self, answers: Section, *, are_counted: bool) -> None:
        """Giving a count confirms it, so one that was merely left as it stood is not given."""
        cards = self.draft.rules.cards
        copies = {
            card: answers.integer(key, 0, MAX_CARDS, cards[card].copies) for card, key in CARD_KEYS.items()
        }
        given = {card: count for card, count in copies.items() if are_counted or count != cards[card].copies}
        self.draft.set_copies(given)

    def _set_card(self, card: int, answers: Section) -> None:
        verdict = answers.choice("is_right", ("unsure", "yes", "no"), "unsure")
        if verdict == "yes":
            self.draft.confirm_face(card)
        elif verdict == "no":
            self._sampled.add(card)
            wordings = {wording.key: wording for wording in WORDINGS}
            chosen = answers.choice("wording", [*wordings, _OWN_WORDS])
            if chosen != _OWN_WORDS:
                blanks = answers.section(chosen)
                self.draft.set_face(
                    card, wordings[chosen].face({key: blanks.text(key) for key in blanks.names()})
                )
            elif words := answers.text(_OWN_WORDS, "").strip():
                self.draft.set_face(card, guess_face(words))
            if recycles := answers.text("recycles", ""):
                self.draft.set_keys({"cards": {CARD_KEYS[card]: {"recycles": RECYCLES.read(recycles)}}})
        if name := answers.text("name", "").strip():
            self.draft.set_name(card, name)

    def _sample(self, card: int) -> str:
        rules = self.draft.rules
        plays = [
            (play.sentence, Markup(patch_svg(play.state.to_dict(), rules, play.state.effects([play.move]))))
            for play in (sample_plays(rules, card) if card in self._sampled else ())
        ]
        return render("cards/sample.html", face=read_back(rules, card), plays=plays)


class FarmCardForm(CardForm):
    draft: FarmDraft

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.draft = FarmDraft(rules)

    def questions(self) -> Mapping[str, object]:
        rules = self.draft.rules
        return {
            "crop_facts": {card: asdict(crop) for card, crop in rules.crops.items()},
            "farmers": [(card, copies, effect(rules, card)) for card, copies in rules.farmers.items()],
        }

    def _answer_cards(self, answers: Section) -> None:
        for crop in self.draft.rules.crops:
            with self._part(crop.key):
                self.draft.set_keys({"crops": {crop.key: _values(answers.section(crop.key))}})
        with self._part("farmers"):
            self.draft.set_keys({"farmers": _values(answers.section("farmers"))})

    def samples(self) -> dict[str, str]:
        rules = self.draft.rules
        return {
            crop.key: render(
                "cards/sample.html",
                face=f"With {Space(crop).need(rules)} compost it pays ${Space(crop).value(rules)}, "
                f"or ${Space(crop, bumpers=1).value(rules)} with a Bumper Crop.",
                plays=[],
            )
            for crop in rules.crops
        }


def _values(answers: Section) -> dict[str, object]:
    return {key: answers.value(key) for key in answers.names()}


CARD_FORMS: dict[str, Callable[[Rules], CardForm]] = {"pumpkin": PumpkinCardForm, "farmageddon": FarmCardForm}
