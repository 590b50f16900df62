"""Python bots, as a match sees them. The time to load one, and to make its instance, is not counted."""

import pickle
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from gourdian.errors import AgentError
from gourdian.games.catalogue import choose_variant
from gourdian.matches.bots.bot import Bot, ChildBot
from gourdian.matches.bots.player import Player, Recipe
from gourdian.model.state import View
from gourdian.model.variant import Variant
from gourdian.runtime.children import Parent, next_pickle, python_child
from gourdian.runtime.limits import Stop
from gourdian.runtime.threads import Background
from gourdian_ext.core import Timeline

_SECONDS_FOR_OUR_CODE = 120.0  # for our own steps in a bot's process, such as starting Python


def python_bot(recipe: Recipe, timeout: float) -> Bot:
    return HostedBot(recipe, timeout) if recipe.given is None else LocalBot(recipe, timeout)


class HostedBot(ChildBot):
    """A Python bot in a process of its own, so that it can be killed and its prints kept from our output."""

    def __init__(self, recipe: Recipe, timeout: float) -> None:
        super().__init__(timeout)
        self._recipe = recipe
        self._variant: Variant | None = None  # the one that its process was last told of

    def digests(self, stop: Stop | None) -> dict[str, str]:
        self._start(stop)
        return dict(self._ask(("digests",), _SECONDS_FOR_OUR_CODE, stop))

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        self._start(stop)
        if (variant := view._variant) is not self._variant:
            described = variant.game, variant.rules.overlay(), variant.seats, variant.options
            self._ask(("variant", *described), _SECONDS_FOR_OUR_CODE, stop)
            self._variant = variant
        if new_game is not None:
            self._ask(("start_game", new_game), self.load_timeout, stop, "load")
        return str(self._ask(("choose", view._timeline.to_bytes(), view.viewer), self.timeout, stop))

    def _start(self, stop: Stop | None) -> None:
        if self._child is None:
            with self._starting():
                self._child, self._variant = python_child(host), None
                self._ask(("ready",), _SECONDS_FOR_OUR_CODE, stop, "start")
                self._ask(("load", self._recipe), self.load_timeout, stop, "load")

    def _ask(self, request: object, seconds: float, stop: Stop | None, to: str = "answer") -> Any:
        assert self._child is not None
        self._child.send(pickle.dumps(request))
        answer = self._reply(self._child.receive(next_pickle), seconds, stop, to)
        if isinstance(answer, AgentError):
            raise answer
        return answer


def host() -> None:
    """The main function of a hosted bot's process, which answers `HostedBot`."""
    parent = Parent()
    for request in iter(parent.receive, None):
        answer: object = True
        try:
            match request:
                case ("load", recipe):
                    player = Player(recipe)
                    player.prepare()
                case ("digests",):
                    answer = player.digests()
                case ("variant", game, rules, seats, options):
                    variant = choose_variant(game, rules, players=seats, **options)
                case ("start_game", seed):
                    player.start_game(seed)
                case ("choose", frame, viewer):
                    answer = player.choose(View(variant, Timeline.from_bytes(variant.engine, frame), viewer))
        except AgentError as fault:
            answer = fault
        parent.send(answer)


class LocalBot(Bot):
    """It is the caller's own object or class, so it runs in the caller's process, on a thread.

    A thread cannot be ended, so a call that overruns goes on. Until it returns, a copy of the bot plays in a
    process of its own, so that such calls do not pile up here and no object is in two calls at once.
    """

    def __init__(self, recipe: Recipe, timeout: float) -> None:
        super().__init__(timeout)
        self._recipe, self._player = recipe, Player(recipe)
        self._thread: Background | None = None
        self._last_call: Future[Any] | None = None
        self._copy: HostedBot | None = None

    def digests(self, stop: Stop | None) -> dict[str, str]:
        with self._starting():
            self._call(self._player.prepare, self.load_timeout, stop, "load")
        return self._player.digests()

    def close(self) -> None:
        for helper in (self._thread, self._copy):
            if helper is not None:
                helper.close()
        self._thread = self._copy = None

    def _abort(self) -> None:
        self.close()

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        if new_game is not None:
            self._choose_who_plays()
        if self._copy is not None:
            return self._copy._choose(view, new_game, stop)
        if new_game is not None:
            self._call(partial(self._player.start_game, new_game), self.load_timeout, stop, "load")
        return str(self._call(partial(self._player.choose, view), self.timeout, stop, "answer"))

    def _choose_who_plays(self) -> None:
        if self._last_call is None or self._last_call.done():
            if self._copy is not None:
                self.close()
        elif self._copy is None:
            with suppress(AgentError):  # one that cannot be copied plays on here, on a new thread
                self._copy = HostedBot(self._recipe.portable(), self.timeout)

    def _call(self, call: Callable[[], object], seconds: float, stop: Stop | None, to: str) -> object:
        self._thread = self._thread or Background("gourdian-bot")
        self._last_call = self._thread.submit(call)
        return self._await(self._last_call, seconds, stop, to)
