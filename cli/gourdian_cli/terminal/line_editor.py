"""Editing, history and Tab completion at a terminal. prompt_toolkit is slow to import, so only this does."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle


class NextWord(Completer):
    """Completes a word at a time, in the last of a line's answers, which commas divide."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._answers = answers

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.rpartition(",")[2].lower()
        *done, start = (typed + "|").split()
        start = start.removesuffix("|")
        words = {}
        for answer in self._answers:
            rest = answer.split()[len(done) :]
            if rest and answer.lower().split()[: len(done)] == done and rest[0].lower().startswith(start):
                words[rest[0]] = " " * (len(rest) > 1)
        yield from (Completion(word + space, -len(start)) for word, space in words.items())


class LineEditor:
    def __init__(self, screen: TextIO) -> None:
        self._session = PromptSession[str](
            output=create_output(screen), complete_style=CompleteStyle.READLINE_LIKE
        )

    def read(self, prompt: str, completions: Sequence[str]) -> str:
        return self._session.prompt(prompt, completer=NextWord(completions))
