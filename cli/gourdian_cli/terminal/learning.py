"""Learning in the time that a prompt spends waiting for a person."""

from collections.abc import Sequence
from threading import Event

from gourdian import GourdianError
from gourdian.runtime import Slices, start_thread
from gourdian_cli.terminal.console import Console


class LearningConsole(Console):
    """It advances `learning` only while a question is open, so a hint or an engine's turn has the processor
    to itself after one slice. What has been gained is told before the next question."""

    def __init__(self, learning: Slices[object]) -> None:
        super().__init__()
        self._learning, self._news = learning, ""

    def ask(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if self._news:
            self.tell(self._news)
            self._news = ""
        answered = Event()
        learner = start_thread(lambda: self._learn_until(answered))
        try:
            return super().ask(prompt, completions)
        finally:
            answered.set()
            learner.join()

    def _learn_until(self, answered: Event) -> None:
        try:
            for gain in self._learning:
                if gain is not None and (gain.kept or gain.is_last):
                    self._news = gain.sentence
                if answered.is_set():
                    return
        except (GourdianError, MemoryError) as fault:  # the game goes on without it
            self._news = f"The engine has stopped learning: {str(fault) or 'there is not enough memory'}."
