"""The questions about an owner's Pumpkin Patch cards: their copies, the 6, the 7 and the gourds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gourdian.errors import GourdianError
from gourdian.games.pumpkin import (
    CARD_KEYS,
    GOURDS,
    KINDS_OF_PLOT,
    MAX_CARDS,
    MAX_SEEDS,
    NUMBERS,
    PLACES,
    REGIONS,
    SCORING_KEYS,
    PumpkinRules,
    PumpkinVariant,
    describe_card,
    describe_recycling,
    example_play,
)
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.asking.pumpkin import ask_company
from gourdian_cli.terminal.asking.rules_draft import RulesDraft, table_at
from gourdian_cli.terminal.console import number_reader, one_of
from gourdian_cli.terminal.drawing.pumpkin import draw_patch
from gourdian_cli.terminal.output import columns

_ASSUMED_FACES = (6, 7)
_KINDS = {
    "fixed": "scores the same wherever it is played",
    "count": "scores for each plot of some kind in some place",
    "run": "scores for a run of consecutive numbers, like the Blaze",
    "move": "moves another plot, like the Gooligan",
    "other": "does something else",
}


class PumpkinDraft(RulesDraft):
    kind = PumpkinVariant
    rules: PumpkinRules

    def walk_through(self) -> None:
        self.console.tell("", "Count your cards, with those of the opening patch and the compost pile.")
        self._ask_copies("Copies of the 1 to the 8", NUMBERS)
        while self.rules.warnings and self.console.confirm(f"Note: {self.rules.warnings[0]}. Recount?", True):
            self._ask_copies("Copies of the 1 to the 8", NUMBERS)
        for card in _ASSUMED_FACES:
            self._ask_face(card)
        self.console.tell("")
        if self.console.confirm("Do you play with the gourds of Gourd Attack!?", self.rules.has_gourds):
            self._ask_copies("Copies of Crook Neck and of Ghost, like 3 3", GOURDS)
        elif self.rules.has_gourds:
            self._set({gourd: {"copies": 0} for gourd in GOURDS})
        for gourd in GOURDS:
            if self.rules.cards[gourd].copies:
                self._ask_face(gourd)

    def ask_company(self) -> PumpkinVariant:
        return ask_company(self.console, self.rules)

    def _set(self, faces: Mapping[int, Mapping[str, object]]) -> None:
        def edit(keys: dict[str, Any]) -> None:
            for card, facts in faces.items():
                face = table_at(keys, "cards", CARD_KEYS[card])
                for key in SCORING_KEYS if "ability" in facts else ():
                    face.pop(key, None)
                face.update(facts)

        self.change(edit)

    def _ask_copies(self, question: str, cards: Sequence[int]) -> None:
        def read(text: str) -> None:
            counts = list(map(number_reader(0, MAX_CARDS), text.replace(",", " ").split()))
            if counts and len(counts) != len(cards):
                raise GourdianError(f"give {len(cards)} numbers, not {len(counts)}")
            self._set({card: {"copies": count} for card, count in zip(cards, counts, strict=False)})

        now = " ".join(str(self.rules.cards[card].copies) for card in cards)
        self.console.tell(f"The copies are now {now}. Type yours, even if the same; Enter skips.")
        self.console.answer(question, read, "")

    def _ask_face(self, card: int) -> None:
        before = self.rules
        while True:
            self._show_face(card)
            answer = self.console.choose(
                "Is that what your card does? (yes, no, skip)", ("yes", "no", "skip"), "skip"
            )
            if answer == "yes":
                face = self.rules.cards[card]
                recycles = {"recycles": list(face.recycles)} if card in GOURDS else {}
                self._set({card: face.ability.as_keys() | recycles})
                return
            if answer == "skip" or not self._ask_changes(card):
                self.rules = before
                return

    def _show_face(self, card: int) -> None:
        recycles = f"{describe_recycling(self.rules, card)} " if card in GOURDS else ""
        state, play = example_play(self.rules, card)
        self.console.tell(
            "", f"The {self.rules.called(card)}: {recycles}{describe_card(self.rules, card)}", ""
        )
        self.console.show(draw_patch(state, [play]))
        self.console.tell("", f"For example: {drawing.steps(state, [play])[0]}")

    def _ask_changes(self, card: int) -> bool:
        """Returns whether the card can be expressed."""
        self.console.show(columns([("", kind, meaning) for kind, meaning in _KINDS.items()]))
        kind = self.console.choose("Which is it?", list(_KINDS))
        if kind == "other":
            self.console.tell(
                "Gourdian cannot express that card, so it stays as it was, and hints will misjudge it. "
                "For a nearer stand-in, edit again and give it a fixed score: what it usually earns you."
            )
            return False
        self._set({card: self._ask_ability(kind)})
        if card in GOURDS:
            self._set({card: {"recycles": self._ask_plots("Which can it recycle?", list(KINDS_OF_PLOT))}})
        self.console.answer(
            "Its name", lambda name: self._set({card: {"name": name}}), self.rules.cards[card].name
        )
        return True

    def _ask_ability(self, kind: str) -> dict[str, object]:
        seeds = partial(self.console.number, low=0, high=MAX_SEEDS)
        if kind == "fixed":
            return {"ability": "count", "base": seeds("Seeds")}
        keys: dict[str, object] = {"ability": "sequence" if kind == "run" else kind}
        if kind == "count":
            self.console.show(columns([("", region, PLACES[region]) for region in REGIONS]))
            keys["where"] = self.console.choose("Where does it count?", REGIONS)
            keys["which"] = self._ask_plots("Which plots count?", [*KINDS_OF_PLOT, "crow"])
            keys["include_self"] = self.console.confirm(
                "Can it count itself?", keys["where"] in ("group", "patch")
            )
        if kind != "move":
            keys["each"] = seeds("Seeds for each plot", default=1)
        return keys | {"base": seeds("Seeds on top of that", default=0)}

    def _ask_plots(self, question: str, kinds: Sequence[str]) -> str | list[int]:
        def read(text: str) -> str | list[int]:
            if not text[0].isdecimal():
                return one_of(text, kinds)
            return list(map(number_reader(NUMBERS[0], NUMBERS[-1]), text.replace(",", " ").split()))

        self.console.tell(f"{question} Give one of {', '.join(kinds)}, or numbers like 1 2 3.")
        return self.console.answer("Plots", read, "any", kinds)
