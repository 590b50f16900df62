"""Asking for a table one part at a time, drawing it back, and letting any part be corrected."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from gourdian import GourdianError, State, View
from gourdian.games import state_forgetting
from gourdian.model import Variant, variant_of
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.console import Console

Questions = dict[str, Callable[[], None]]


class Form(ABC):
    """The answers are kept as the keys of a position file, and are the defaults when asked for again."""

    def __init__(self, console: Console, variant: Variant) -> None:
        self.console, self.variant = console, variant
        self.answers: dict[str, Any] = {"game": variant.game}
        self.player = 0  # who is typing
        self.is_new = True  # or else it is being amended, and who takes part is settled

    @abstractmethod
    def questions(self) -> Questions:
        """Each part of the table that the answers so far call for, by name and in order."""

    @abstractmethod
    def keys(self) -> dict[str, object]:
        """The whole position that the answers stand for."""

    @abstractmethod
    def take_over(self) -> None:
        """Prepare to amend the `answers`, which are all the keys of a position."""

    def corrections(self) -> Questions:
        return self.questions()

    def other_names(self) -> Questions:
        """Corrections that are understood, but not listed."""
        return {}

    def fill_in(self) -> State:
        return self._corrected(asked=set())

    def amend(self, view: View) -> State:
        """Start from what one player sees. Whatever is not asked about stays as it is."""
        self.variant, self.player, self.is_new = variant_of(view), view.viewer, False
        self.answers = tomllib.loads(view.dumps())
        self.take_over()
        return self._corrected(asked=set(self.questions()))

    def ask_whose_turn(self, *keys_of_a_turn: str) -> None:
        """The table goes to the start of a turn, after any draws."""
        if self.variant.seats > 1:
            question = "The seat whose turn starts now"
            self.answers["seat"] = self.console.number(question, 1, self.variant.seats, self.answers["seat"])
        for key in ("phase", *keys_of_a_turn):
            self.answers.pop(key, None)

    def _corrected(self, asked: set[str]) -> State:
        while True:
            while waiting := [name for name in self.questions() if name not in asked]:
                self.questions()[waiting[0]]()
                asked.add(waiting[0])
            state, corrections = self._drawn_back(), self.other_names() | self.corrections()
            self.console.tell("", f"You can change: {', '.join(self.corrections())}.")
            if state is None:
                name = self.console.choose("Which is wrong?", list(corrections))
            elif (name := self.console.choose("Change anything?", ["no", *corrections], "no")) == "no":
                return state
            corrections[name]()

    def _drawn_back(self) -> State | None:
        try:
            state, notes = state_forgetting(self.keys(), self.variant.rules)
        except GourdianError as fault:
            self.console.refuse(fault)
            return None
        self.console.tell(*notes)
        self.console.show(["", *drawing.draw(state)])
        return state
