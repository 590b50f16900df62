"""A question about an owner's game, in a form that any front end can ask."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.formats.words import plain_word

YES_OR_NO = {"yes": "yes", "no": "no"}


@dataclass(frozen=True)
class Blank:
    """It is filled with one of its `choices` or, if it has none, with a whole number from `low` to `high`."""

    key: str  # in a rules file
    question: str
    default: int | str | None = None  # None if the key may be left out
    choices: Mapping[str, str] = field(default_factory=dict)  # each with its meaning
    low: int = 0
    high: int = 0  # with `choices`, a list of numbers up to this will do too

    def read(self, answer: object) -> object:
        """The key's value, from an answer as it is typed or as JSON has it. No answer means the default."""
        try:
            return self._value(answer)
        except GourdianError as fault:
            raise GourdianError(f"{self.question.removesuffix('?')}: {fault}") from None

    def _value(self, answer: object) -> object:
        if answer is None or answer == "":
            if self.default is None:
                return None
            answer = self.default
        if isinstance(answer, bool) and self.choices == YES_OR_NO:
            return answer
        text = " ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
        if not self.choices:
            return self._number(text.strip())
        word = plain_word(text)
        if self.high and word[:1].isdecimal():
            return [self._number(part) for part in text.replace(",", " ").split()]
        if word not in self.choices:
            raise GourdianError(f"{shown(text)} is not a choice here; {suggestion(word, self.choices)}")
        return word == "yes" if self.choices == YES_OR_NO else word

    def _number(self, text: str) -> int:
        if not (re.fullmatch("-?[0-9]{1,12}", text) and self.low <= int(text) <= self.high):
            raise GourdianError(f"give a whole number from {self.low:,} to {self.high:,}, not {shown(text)}")
        return int(text)
