"""What every kind of bot has: it is not trusted to answer at all, in time or legally."""

from abc import abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from time import monotonic
from typing import IO, Any, TypeVar

from gourdian.engine.agents import Agent
from gourdian.errors import AgentError, GourdianError
from gourdian.model.state import View
from gourdian.runtime.children import Child
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS, Stop, is_set

_LONGEST_CHECK = 0.5  # a longer gap means that this process was suspended, which is not the bot's fault

_Answer = TypeVar("_Answer")


class Bot(Agent):
    """Whatever it does wrong is an AgentError, after which it can still play another game. A bot that is
    being waited for when `stop` is set fails in that way too."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout  # seconds for each decision
        self._new_game: int | None = None

    def start_game(self, seed: int) -> None:
        self._new_game = seed

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        new_game, self._new_game = self._new_game, None
        text = self._choose(view, new_game, stop)
        try:
            return [view.parse_move(text)._code]
        except GourdianError as cause:
            raise AgentError(str(cause)) from None

    @abstractmethod
    def digests(self, stop: Stop | None) -> dict[str, str]:
        """Of what it is made of, by words like "the file bot.py". It fails if the bot cannot be found."""

    @abstractmethod
    def close(self) -> None:
        """Free its process or thread. It would start another if it were asked to play again."""

    @abstractmethod
    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        """A move's text. `new_game` is the game's seed, at the bot's first decision in it."""

    @abstractmethod
    def _abort(self) -> None:
        """As `close`, for a bot that is still at work."""

    def _await(
        self, answer: Future[_Answer], seconds: float, stop: Stop | None, to: str = "answer"
    ) -> _Answer:
        try:
            if not _finishes(answer, seconds, stop):
                raise AgentError(f"it did not {to} within the time limit of {seconds:g} s (see --timeout)")
        except BaseException:  # Ctrl-C too
            self._abort()
            raise
        return answer.result()


class ChildBot(Bot):
    """A bot in a process of its own, which lasts from game to game unless it fails."""

    _child: Child | None = None

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
        self._child = None

    def _abort(self) -> None:
        if self._child is not None:
            self._child.kill()
        self._child = None

    def _exchange(
        self,
        request: bytes,
        read: Callable[[IO[bytes]], _Answer | None],
        seconds: float,
        stop: Stop | None,
        to: str = "answer",
    ) -> _Answer:
        """`read` gives None if the process's output has ended."""
        assert self._child is not None
        self._child.send(request)
        if (answer := self._await(self._child.receive(read), seconds, stop, to)) is None:
            ending, self._child = self._child.close(), None
            raise AgentError(f"it {ending}, and did not {to}")
        return answer


def _finishes(future: Future[Any], seconds: float, stop: Stop | None) -> bool:
    """Whether it does so within that time, and before `stop` is set."""
    while seconds > 0 and not future.done() and not is_set(stop):
        before = monotonic()
        with suppress(TimeoutError):
            future.exception(min(seconds, SECONDS_BETWEEN_CHECKS))
        seconds -= min(monotonic() - before, _LONGEST_CHECK)
    return future.done()
