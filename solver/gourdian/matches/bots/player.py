"""A user's Python code as it runs, whether in the caller's process or in one of its own."""

import importlib
import inspect
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from traceback import extract_tb
from typing import Any, Self

import numpy as np

from gourdian.errors import AgentError, shown
from gourdian.matches.bots import digests
from gourdian.model.state import Move, View


@dataclass(frozen=True)
class Recipe:
    """How to get a Python bot: by importing `target`, unless its class or object is `given`."""

    target: str
    options: dict[str, object] = field(default_factory=dict)  # for its constructor
    given: object = None
    pickled: bytes | None = None  # in place of `given`

    @classmethod
    def named(cls, target: str, options: dict[str, object]) -> Self:
        """If the calling program has already imported the class, that very class is used."""
        module, _, name = target.rpartition(".")
        if not module or name == "py" or not name.isidentifier():
            raise AgentError("name its class, like python:target=my_bot.Bot")
        return cls(target, options, getattr(sys.modules.get(module), name, None))

    def portable(self) -> Self:
        """A copy that can be pickled for another process."""
        if self.given is None:
            return self
        import cloudpickle

        with _blamed("it cannot be copied to other processes, so it needs jobs=1:"):
            return replace(self, given=None, pickled=cloudpickle.dumps(self.given))

    def load(self) -> Any:
        if self.given is not None:
            return self.given
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        module, _, name = self.target.rpartition(".")
        with _blamed(f"cannot load {self.target}:"):
            if self.pickled is not None:
                return pickle.loads(self.pickled)
            return getattr(importlib.import_module(module), name)


class Player:
    """Of a class, every game gets a new instance. An object plays all its games itself."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._source = recipe, recipe.load()
        self._is_class = isinstance(self._source, type)
        self._next_bot: Any = None
        if not callable(getattr(self._source, "choose", None)):
            raise AgentError(f"{recipe.target} has no method choose(view, rng)")
        if recipe.options and not self._is_class:
            raise AgentError(f"{recipe.target} is not a class, so it takes no options")
        try:
            if self._is_class:
                inspect.signature(self._source).bind(**recipe.options)
        except TypeError as cause:
            raise AgentError(f"its options do not fit the class {recipe.target}: {cause}") from None
        except ValueError:  # a compiled class has no signature to check
            pass

    def digests(self) -> dict[str, str]:
        texts = [value for value in self._recipe.options.values() if isinstance(value, str)]
        return {
            **digests.of_module(self._recipe.target.rpartition(".")[0].removesuffix("__main__")),
            **digests.of_class(self._source if self._is_class else type(self._source)),
            **({} if self._is_class else digests.of_attributes(self._source)),
            **digests.of_files((text, text) for text in texts),
        }

    def prepare(self) -> None:
        """Make the next game's instance, unless it is made already."""
        if self._next_bot is None:
            with _blamed("its constructor raised"):
                self._next_bot = self._source(**self._recipe.options) if self._is_class else self._source

    def start_game(self, seed: int) -> None:
        self.prepare()
        self._bot, self._next_bot, self._rng = self._next_bot, None, np.random.default_rng(seed)

    def choose(self, view: View) -> str:
        with _blamed("it raised"):
            move = self._bot.choose(view, self._rng)
        if not isinstance(move, Move | str):
            raise AgentError(f"it returned {shown(move)}, which is not a move")
        return str(move)


@contextmanager
def _blamed(opening: str) -> Iterator[None]:
    """Describes an exception in a user's code, with the last line of theirs that it passed through."""
    try:
        yield
    except BaseException as error:
        ours = (f"{Path(__file__).parents[2]}{os.sep}", str(Path(importlib.__file__).parent), "<")
        frames = extract_tb(error.__traceback__)[1:]  # the first is this function's
        theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
        place = f" at {theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else ""
        raise AgentError(f"{opening} {type(error).__name__}{place}: {error}") from None
