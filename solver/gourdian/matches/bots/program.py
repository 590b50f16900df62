"""A bot in any language: a program that is asked in lines of JSON, and answers in them."""

import json
import os
import shlex
import shutil
from concurrent.futures import Future
from functools import partial
from itertools import count
from typing import IO

from gourdian.errors import AgentError, shown
from gourdian.matches.bots import digests
from gourdian.matches.bots.bot import ChildBot, NeverAnsweredError, finishes
from gourdian.model.state import View
from gourdian.runtime.children import Child
from gourdian.runtime.limits import Stop

SECONDS_FOR_FIRST_ANSWER = 10.0  # on top of its timeout, since a program may read first and load later
MAX_LINE_BYTES = 1_000_000

_SECONDS_TO_READ = 0.5


class ProgramBot(ChildBot):
    def __init__(self, command: str, timeout: float) -> None:
        super().__init__(timeout)
        try:
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as cause:
            raise AgentError(f"its command cannot be read: {str(cause).lower()}") from None
        if not words or "\0" in command:
            raise AgentError("name its program, like exec:command=node bot.js")
        if (program := shutil.which(words[0])) is None:
            advice = "; make it executable, and name it with its folder, like ./bot"
            raise AgentError(f"there is no program {shown(words[0])}{advice * os.path.isfile(words[0])}")  # noqa: PTH113
        self._words, self._command = words, [program, *words[1:]]
        self._ids, self._if_it_ends = count(1), NeverAnsweredError

    def digests(self, stop: Stop | None) -> dict[str, str]:
        return digests.of_files(zip(self._words, self._command, strict=True))

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        number, is_first = next(self._ids), self._child is None
        news = [] if new_game is None else [{"new_game": {"seed": new_game % 2**31}}]
        moves = [str(move) for move in view.legal_moves()]
        question = {"id": number, "table": view.to_dict(), "position": view.dumps(), "moves": moves}
        with self._starting():
            child = self._child = self._child or Child(self._command)
        child.send("".join(json.dumps(line) + "\n" for line in (*news, question)).encode())
        answer = child.receive(partial(_read_move, number))
        try:
            if is_first:
                self._await_start(child, answer, stop)
            move = self._reply(answer, self.timeout + is_first * SECONDS_FOR_FIRST_ANSWER, stop, "answer")
        except AgentError:
            self._abort()  # whatever else it has written must not be taken for its next answer
            raise
        self._if_it_ends = AgentError
        return move

    def _await_start(self, child: Child, answer: Future[str | None], stop: Stop | None) -> None:
        """Wait until it has read its first question, or answered it. Its clock starts then."""
        with self._starting():
            if not finishes(answer, self.load_timeout, stop, or_else=child.has_read_input):
                raise AgentError(f"it did not read its input within {self.load_timeout:g} s (see --timeout)")
            # A wrong line may come just before it reads, and is then a fault in its game like any other.
            if not finishes(Future(), _SECONDS_TO_READ, stop, or_else=child.has_read_input):
                self._reply(answer, 0, stop, "read its input")


def _read_move(number: int, stream: IO[bytes]) -> str | None:
    """Blank lines are passed over, as are objects that have neither a move nor this question's id."""
    while line := stream.readline(MAX_LINE_BYTES):
        written = shown(line.decode(errors="replace").strip())
        try:
            answer = {**json.loads(line)} if line.strip() else {}
        except (RecursionError, TypeError, ValueError):
            raise AgentError(
                f"it wrote {written}, which is not a JSON object; other text belongs on standard error"
            ) from None
        if answer.get("id") == number and isinstance(move := answer.get("move"), str):
            return move
        if answer.get("id") == number or "move" in answer:
            raise AgentError(f'it wrote {written}, where {{"id": {number}, "move": TEXT}} was due')
    return None
