"""The conversation in which an owner corrects a game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from gourdian.model import Blank, Rules, RulesDraft
from gourdian_cli.terminal.console import Console, one_of
from gourdian_cli.terminal.output import columns


class RulesInterview(ABC):
    draft: RulesDraft

    @abstractmethod
    def __init__(self, console: Console, rules: Rules) -> None:
        self.console = console

    @abstractmethod
    def ask_cards(self) -> None:
        """Ask about each card in turn."""

    def ask_rulings(self) -> None:
        for ruling in self.draft.rulings():
            self.console.tell("")
            self.ask_blank(ruling, partial(self.draft.set_ruling, ruling.key))

    def ask_blank(self, blank: Blank, take: Callable[[str], object] | None = None) -> str:
        """Asks until the answer fits the blank, or `take` accepts it."""
        question = blank.question
        meanings = [("", choice, meaning) for choice, meaning in blank.choices.items() if meaning != choice]
        if meanings:
            numbers = [("", "1 2 3", "or any other list of numbers")] if blank.high else []
            self.console.tell(question)
            self.console.show(columns([*meanings, *numbers]))
            question = "Which?"

        def read(text: str) -> str:
            answer = one_of(text, list(blank.choices)) if blank.choices and text[:1].isalpha() else text
            (take or blank.read)(answer)
            return answer

        if blank.default is None:
            return self.console.answer(
                f"{question} (Enter if it does not say)", read, "", list(blank.choices)
            )
        return self.console.answer(question, read, str(blank.default), list(blank.choices))
