"""A bot in any language: a program that is asked in lines of JSON, and answers in them."""

import json
import os
import shlex
import shutil
from functools import partial
from itertools import count
from typing import IO

from gourdian.errors import AgentError, shown
from gourdian.matches.bots import digests
from gourdian.matches.bots.bot import ChildBot
from gourdian.model.state import View
from gourdian.runtime.children import Child
from gourdian.runtime.limits import Stop

SECONDS_TO_START = 1.0  # on top of its timeout, for a program's first answer
MAX_LINE_BYTES = 1_000_000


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
        self._ids = count(1)

    def digests(self, stop: Stop | None) -> dict[str, str]:
        return digests.of_files(zip(self._words, self._command, strict=True))

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        seconds, number = self.timeout, next(self._ids)
        if self._child is None:
            self._child, seconds = Child(self._command), seconds + SECONDS_TO_START
        news = [] if new_game is None else [{"new_game": {"seed": new_game % 2**31}}]
        moves = [str(move) for move in view.legal_moves()]
        question = {"id": number, "table": view.to_dict(), "position": view.dumps(), "moves": moves}
        lines = "".join(json.dumps(line) + "\n" for line in (*news, question))
        try:
            return self._exchange(lines.encode(), partial(_read_move, number), seconds, stop)
        except AgentError:
            self._abort()  # whatever else it has written must not be taken for its next answer
            raise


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
