"""Asking for a table one part at a time, drawing it back, and letting any part be corrected."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gourdian import GourdianError, PositionError, State
from gourdian.formats import Section
from gourdian.model import Variant
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.console import Console

Questions = dict[str, Callable[[], None]]


class Form(ABC):
    def __init__(self, console: Console, variant: Variant) -> None:
        self.console, self.variant = console, variant

    @abstractmethod
    def questions(self) -> Questions:
        """Each part of the table that the answers so far call for, by name and in order."""

    @abstractmethod
    def keys(self) -> dict[str, object]:
        """The answers, as a position file has them."""

    def corrections(self) -> Questions:
        return self.questions()

    def fill_in(self) -> State:
        asked: set[str] = set()
        while True:
            while waiting := [name for name in self.questions() if name not in asked]:
                self.questions()[waiting[0]]()
                asked.add(waiting[0])
            state = self._drawn_back()
            names = list(self.corrections())
            self.console.tell("", f"You can change: {', '.join(names)}.")
            if state is None:
                name = self.console.choose("Which is wrong?", names)
            elif (name := self.console.choose("Change anything?", ["no", *names], "no")) == "no":
                return state
            self.corrections()[name]()

    def _drawn_back(self) -> State | None:
        try:
            position = Section(self.keys(), "This table cannot be right", PositionError)
            state = State(*self.variant.read_position(position, self.variant.rules))
        except GourdianError as fault:
            self.console.refuse(fault)
            return None
        self.console.show(["", *drawing.draw(state)])
        return state
