"""Python bots, as a match sees them."""

import pickle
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

SECONDS_TO_LOAD = 10.0  # on top of its timeout, since large libraries are slow to import

_SECONDS_FOR_PYTHON = 120.0  # to start, before any of the bot's code runs


def python_bot(recipe: Recipe, variant: Variant, timeout: float) -> Bot:
    return HostedBot(recipe, variant, timeout) if recipe.given is None else LocalBot(recipe, timeout)


class HostedBot(ChildBot):
    """It has a process of its own, so it can be ended whatever it is doing, and its output is not ours."""

    def __init__(self, recipe: Recipe, variant: Variant, timeout: float) -> None:
        super().__init__(timeout)
        self._recipe, self._variant = recipe, variant

    def digests(self, stop: Stop | None) -> dict[str, str]:
        self._start(stop)
        return dict(self._ask(("digests",), _SECONDS_FOR_PYTHON, stop))

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        self._start(stop)
        request = "choose", view._timeline.to_bytes(), view.viewer, new_game
        return str(self._ask(request, self.timeout, stop))

    def _start(self, stop: Stop | None) -> None:
        if self._child is None:
            self._child, variant = python_child(host), self._variant
            try:
                game = "game", variant.game, variant.rules.overlay(), variant.seats, variant.options
                self._ask(game, _SECONDS_FOR_PYTHON, stop, "start")
                self._ask(("load", self._recipe), self.timeout + SECONDS_TO_LOAD, stop, "load")
            except AgentError:
                self._abort()
                raise

    def _ask(self, request: object, seconds: float, stop: Stop | None, to: str = "answer") -> Any:
        answer = self._exchange(pickle.dumps(request), next_pickle, seconds, stop, to)
        if isinstance(answer, AgentError):
            raise answer
        return answer


def host() -> None:
    """The life of a hosted bot's process: it answers `HostedBot`."""
    parent = Parent()
    for request in iter(parent.receive, None):
        answer: object = True
        try:
            match request:
                case ("game", game, rules, seats, options):
                    variant = choose_variant(game, rules, players=seats, **options)
                case ("load", recipe):
                    player = Player(recipe)
                case ("digests",):
                    answer = player.digests()
                case ("choose", frame, viewer, new_game):
                    view = View(variant, Timeline.from_bytes(variant.engine, frame), viewer)
                    answer = player.choose(view, new_game)
        except AgentError as fault:
            answer = fault
        parent.send(answer)


class LocalBot(Bot):
    """It is the caller's own object or class, so it runs in the caller's process, on a thread. If it overruns
    in compiled code that keeps the interpreter's lock, nothing here can run until that code returns."""

    def __init__(self, recipe: Recipe, timeout: float) -> None:
        super().__init__(timeout)
        self._player = Player(recipe)
        self._thread: Background | None = None

    def digests(self, stop: Stop | None) -> dict[str, str]:
        return self._player.digests()

    def close(self) -> None:
        if self._thread is not None:
            self._thread.close()
        self._thread = None

    def _choose(self, view: View, new_game: int | None, stop: Stop | None) -> str:
        self._thread = self._thread or Background("gourdian-bot")
        answer = self._thread.submit(partial(self._player.choose, view, new_game))
        return self._await(answer, self.timeout, stop)

    def _abort(self) -> None:
        if self._thread is not None:
            self._thread.interrupt()
        self.close()
