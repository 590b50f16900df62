"""The answers on the form for an owner's cards, laid over their rules by the library's drafts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gourdian import GourdianError
from gourdian.formats import Section
from gourdian.model import RulesDraft
from gourdian_app.wording import plain_fault


class Sample(NamedTuple):
    """What a card now does: a sentence, and plays of it, each with its caption and its drawing."""

    face: str
    plays: Sequence[tuple[str, str]] = ()


class CardForm(ABC):
    """A part of the form that is refused is left out of the draft, and has its message in `faults`."""

    def __init__(self, draft: RulesDraft) -> None:
        self.draft = draft
        self.faults: dict[str, str] = {}

    @abstractmethod
    def questions(self) -> Mapping[str, object]:
        """What the game's template needs."""

    @abstractmethod
    def samples(self) -> dict[str, Sample]:
        """By the name of the form's part."""

    def answer(self, answers: Section) -> None:
        self._answer_cards(answers)
        with self._part("rulings"):
            given = answers.section("rulings")
            for ruling in self.draft.rulings():
                self.draft.set_ruling(ruling.key, given.text(ruling.key, ""))

    @abstractmethod
    def _answer_cards(self, answers: Section) -> None: ...

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        try:
            yield
        except GourdianError as fault:
            self.faults[name] = plain_fault(fault)
