"""The questions about an owner's Pumpkin Patch cards: their copies, and the faces that we had to assume."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gourdian.errors import GourdianError, shown
from gourdian.formats import plain_word
from gourdian.games.pumpkin import (
    CARD_KEYS,
    COUNTS_ARE_PRINTED,
    GOURDS,
    MAX_CARDS,
    NUMBERS,
    ONLY_SCORING,
    RECYCLES,
    WORDINGS,
    PumpkinDraft,
    PumpkinRules,
    Wording,
    sample_plays,
)
from gourdian.model import Rules
from gourdian_app.games.pumpkin.wording import ASSUMED_FACES, read_back
from gourdian_cli.terminal.asking.rules_interview import RulesInterview
from gourdian_cli.terminal.console import Console, number_reader
from gourdian_cli.terminal.drawing.pumpkin import draw_patch
from gourdian_cli.terminal.output import columns

_OTHER_ANSWERS = {
    "same": "it is as Gourdian has it",
    "other": "it does something besides scoring",
    "skip": "leave it as it is, unchecked",
}
_SYNONYMS = {"yes": "same", "y": "same", "no": "list", "n": "list", "help": "list", "?": "list"}


class PumpkinInterview(RulesInterview):
    draft: PumpkinDraft

    def __init__(self, console: Console, rules: Rules) -> None:
        assert isinstance(rules, PumpkinRules)
        self.console, self.draft = console, PumpkinDraft(rules)
        self._listed = False

    def ask_cards(self) -> None:
        console, draft = self.console, self.draft
        console.tell("", COUNTS_ARE_PRINTED)
        self._ask_copies("Copies of the 1 to the 8", NUMBERS)
        while draft.rules.warnings and console.confirm(f"Note: {draft.rules.warnings[0]}. Retype?", False):
            self._ask_copies("Copies of the 1 to the 8", NUMBERS)
        for card in ASSUMED_FACES:
            if card not in GOURDS:
                self._ask_face(card)
        console.tell("")
        if console.confirm("Do you play with the Gourd Attack! cards?", draft.rules.has_gourds):
            self._ask_copies("Copies of Crook Neck and of Ghost, like 3 3", GOURDS)
        elif draft.rules.has_gourds:
            draft.set_copies(dict.fromkeys(GOURDS, 0))
        for gourd in GOURDS:
            self._ask_face(gourd)
        console.tell("", "The other faces come from the rulebook and the publisher.")
        while card := console.answer("If one of yours differs, type its number", self._read_card, "none"):
            self._ask_face(card)

    def _read_card(self, text: str) -> int:
        """0 for none."""
        if plain_word(text) in ("none", "no", "n"):
            return 0
        if not self.draft.rules.cards[card := self.draft.rules.read_card(text)].copies:
            raise GourdianError(f"your deck has no {CARD_KEYS[card]}")
        return card

    def _ask_copies(self, question: str, cards: Sequence[int]) -> None:
        def read(text: str) -> None:
            counts = list(map(number_reader(0, MAX_CARDS), text.replace(",", " ").split()))
            if counts and len(counts) != len(cards):
                raise GourdianError(f"give {len(cards)} numbers, not {len(counts)}")
            self.draft.set_copies(dict(zip(cards, counts, strict=False)))

        now = " ".join(str(self.draft.rules.cards[card].copies) for card in cards)
        self.console.tell(f"The copies are now {now}. Type yours, even if the same; Enter skips.")
        self.console.answer(question, read, "")

    def _ask_face(self, card: int) -> None:
        """Ask again until the person agrees with the samples. If they never do, the face is unchanged."""
        before = self.draft.rules
        while before.cards[card].copies:
            self.console.tell("", f"Gourdian has the {before.called(card)} as: {read_back(before, card)}")
            answer = self._ask_wording(card)
            if answer == "other":
                self.console.tell(ONLY_SCORING)
            if answer in ("skip", "other"):
                return
            if card in GOURDS and answer != "same":
                now = " ".join(map(str, before.cards[card].recycles))
                self.ask_blank(replace(RECYCLES, default=now), partial(self.draft.set_recycles, card))
            if self._is_right(card):
                self.draft.confirm_face(card)
                self.console.answer("Its name", partial(self.draft.set_name, card), before.cards[card].name)
                return
            self.draft.rules = before
            self.console.tell("Try another wording. Type list to see them again.")

    def _ask_wording(self, card: int) -> str:
        """Sets the face, unless what it returns is one of the other answers."""

        def read(text: str) -> str:
            word = _SYNONYMS.get(plain_word(text), plain_word(text))
            if word in WORDINGS:
                self.draft.set_face(card, self._fill_in(WORDINGS[word]))
            elif word not in ("list", *_OTHER_ANSWERS):
                raise GourdianError(
                    f"{shown(text)} is not one of the wordings. Type the word beside the nearest, such as "
                    "count, and then fill in its blanks. Type list to see them again."
                )
            return word

        answer = "" if self._listed else "list"
        while answer in ("", "list"):
            if answer == "list":
                self._list_wordings()
            answer = self.console.answer(
                "Which wording is nearest to yours?", read, "skip", [*WORDINGS, *_OTHER_ANSWERS]
            )
        return answer

    def _list_wordings(self) -> None:
        meanings = {key: wording.example for key, wording in WORDINGS.items()} | _OTHER_ANSWERS
        self.console.tell("Type the word beside the nearest wording. Its numbers and colours come next.")
        self.console.show(columns([("", key, meaning) for key, meaning in meanings.items()]))
        self.console.tell("A card that does anything but score or move a plot cannot be entered.")
        self._listed = True

    def _fill_in(self, wording: Wording) -> dict[str, object]:
        answers = {blank.key: self.ask_blank(blank) for blank in wording.blanks}
        if wording.extras and self.console.confirm("Is there more to it, such as a bonus or a limit?", False):
            answers |= {blank.key: self.ask_blank(blank) for blank in wording.extras}
        return wording.face(answers)

    def _is_right(self, card: int) -> bool:
        self.console.tell("", f"That is: {read_back(self.draft.rules, card)}")
        for sample in sample_plays(self.draft.rules, card):
            self.console.show(["", *draw_patch(sample.state, [sample.move])])
            self.console.tell(sample.sentence)
        self.console.tell("", "A number is a plot's top card, and a letter after it is a crow.")
        return self.console.confirm("Would your card score that?", True)
