"""The base of every kind of bot: time limits, and checks of its answers."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

from gourdian.engine.agents import Agent
from gourdian.errors import AgentError, GourdianError
from gourdian.model.state import View
from gourdian.runtime.children import Child
from gourdian.runtime.limits import SECONDS_BETWEEN_CHECKS, Stop, is_set

SECONDS_TO_LOAD = 60.0  # on top of a bot's timeout

_Answer = TypeVar("_Answer")


class StartError(AgentError):
    """A bot cannot start. That ends even a tournament, since it says nothing of how the bot plays."""


class NeverAnsweredError(AgentError):
    """A program ended before its first answer. That ends even a tournament, for the same reason."""


class Bot(Agent):
    """A crash, a late answer or an illegal move raises AgentError, and so does setting `stop` during a wait.
    The bot can still play another game afterwards."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout  # seconds for each decision
        self._new_game: int | None = None

    @property
    def load_timeout(self) -> float:
        return self.timeout + SECONDS_TO_LOAD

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
        """Digests of its code and data, by names like "the file bot.py". It raises if loading fails."""

    @abstractmethod
    def close(self) -> None:
        """Free its process or thread. It would start another if it were asked to play again."""

    @abstractmethod
    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        """A move's text. `new_game` is the game's seed, at the bot's first decision in it."""

    @abstractmethod
    def _abort(self) -> None:
        """As `close`, but without waiting for the bot."""

    @contextmanager
    def _starting(self) -> Iterator[None]:
        """Any fault in this block becomes a StartError."""
        try:
            yield
        except GourdianError as cause:
            self._abort()
            raise StartError(str(cause)) from None

    def _await(self, answer: Future[_Answer], seconds: float, stop: Stop | None, to: str) -> _Answer:
        try:
            if not finishes(answer, seconds, stop):
                raise AgentError(f"it did not {to} within the time limit of {seconds:g} s (see --timeout)")
        except BaseException:  # Ctrl-C too
            self._abort()
            raise
        return answer.result()


class ChildBot(Bot):
    """A bot in a process of its own, which lasts from game to game unless it fails."""

    _child: Child | None = None
    _if_it_ends = AgentError

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
        self._child = None

    def _abort(self) -> None:
        if self._child is not None:
            self._child.kill()
        self._child = None

    def _reply(self, answer: Future[_Answer | None], seconds: float, stop: Stop | None, to: str) -> _Answer:
        """`answer` gives None if the process's output has ended."""
        assert self._child is not None
        if (reply := self._await(answer, seconds, stop, to)) is None:
            ending, self._child = self._child.close(), None
            raise self._if_it_ends(f"it {ending}, and did not {to}")
        return reply


def finishes(
    future: Future[Any], seconds: float, stop: Stop | None, or_else: Callable[[], bool] = lambda: False
) -> bool:
    """Waits until it is done or `or_else` holds, and says whether that came in time and before `stop`."""
    while not (future.done() or or_else()):
        if seconds <= 0 or is_set(stop):
            return False
        before = monotonic()
        wait([future], min(seconds, SECONDS_BETWEEN_CHECKS))
        # A much longer wait means that we were suspended, as by Ctrl-Z, which must not cost the bot its time.
        seconds -= min(monotonic() - before, 2 * SECONDS_BETWEEN_CHECKS)
    return True
