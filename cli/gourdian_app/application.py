"""The one way in for a host, and the one place where a fault becomes an answer."""

import json
from collections.abc import Mapping
from typing import Any

from gourdian import Engine, GourdianError
from gourdian.errors import shown
from gourdian.formats import Section
from gourdian.runtime import Slices, Stop
from gourdian.session import HandShownError, SaveError
from gourdian_app.actions import (
    cards,
    entry,
    files,
    fitting,
    game_list,
    hints,
    lessons,
    play,
    positions,
    puzzles,
    review,
    starting,
)
from gourdian_app.open_games import OpenGames
from gourdian_app.request import Action, Answer, Request
from gourdian_app.store import MissingError, StaleError, Store
from gourdian_app.wording import plain_fault, sentence

_MODULES = (
    starting,
    game_list,
    files,
    positions,
    entry,
    play,
    hints,
    review,
    cards,
    fitting,
    lessons,
    puzzles,
)
ACTIONS: dict[str, Action] = {name: action for module in _MODULES for name, action in module.ACTIONS.items()}

_KINDS = {MissingError: "missing", StaleError: "stale", SaveError: "unsaved", HandShownError: "needs_hand"}


class _RequestError(GourdianError):
    """A value in a request is wrong."""


class Application:
    def __init__(self, store: Store, memory: int = 128, threads: int | None = 1) -> None:
        """`memory` is for a hint, in megabytes. `threads` are for a fit, and None is every core."""
        self._games, self._engine, self._threads = OpenGames(store), Engine(memory=memory), threads

    def respond(self, name: str, body: str | bytes, stop: Stop | None = None) -> Slices[Answer]:
        """Carry out an action on a JSON object. It yields None or an update, and returns the answer.

        A refusal is an answer with an `error` and its `kind`. `stop` ends a hint with its best turn so far.
        """
        if (action := ACTIONS.get(name)) is None:
            return refusal(f"there is nothing called {shown(name.removeprefix('page.'))} here", "missing")
        if len(body) > action.max_bytes:
            return refusal(f"the request is over the limit of {action.max_bytes:,} bytes", "too_large")
        try:
            values = _json_object(body)
            keys = Section(values, "the request", _RequestError)
            result = action.run(Request(values, keys, self._games, self._engine, self._threads, stop))
            return result if isinstance(result, dict) else (yield from result)
        except _RequestError as fault:
            return refusal(plain_fault(fault))
        except GourdianError as fault:
            kind = next((kind for error, kind in _KINDS.items() if isinstance(fault, error)), "refused")
            return refusal(str(fault), kind)


def refusal(message: str, kind: str = "refused") -> Answer:
    return {"error": sentence(message), "kind": kind}


def _json_object(body: str | bytes) -> Mapping[str, Any]:
    try:
        values = json.loads(body)
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()  # no NaN, and no half of a character
    except (ValueError, RecursionError):
        raise GourdianError("the request is not JSON") from None
    if not isinstance(values, dict):
        raise GourdianError("the request must be a JSON object")
    return values
