"""Agents by description, such as "auto:time=0.2"."""

import importlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gourdian.engine.agents import Agent, InstantAgent, PolicyAgent, SearchAgent
from gourdian.engine.searcher import Searcher
from gourdian.errors import AgentError, GourdianError, shown, suggestion
from gourdian.model.evaluators import Library
from gourdian.model.state import Move, State, View
from gourdian.model.variant import Variant
from gourdian.runtime.limits import DEFAULT_MEMORY, Limits, Stop
from gourdian_ext.search import Policy

DEFAULT_SECONDS = 0.1

_SEARCH_OPTIONS = ("time", "iterations", "threads", "memory", "weights")
_OPTIONS = {
    "random": (),
    "simple": (),
    "instant": ("weights",),
    "ismcts": (*_SEARCH_OPTIONS, "rollout"),
    "expectimax": _SEARCH_OPTIONS,
    "auto": _SEARCH_OPTIONS,
    "openspiel": ("time", "iterations"),
    "python": ("target",),
}


@dataclass(frozen=True)
class AgentSpec:
    text: str
    kind: str
    options: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "AgentSpec":
        kind, _, listed = str(text).partition(":")
        kind = kind.strip().lower()
        if kind not in _OPTIONS:
            raise AgentError(f"there is no agent {shown(kind)}; {suggestion(kind, _OPTIONS)}")
        options: dict[str, str] = {}
        allowed = (*_OPTIONS[kind], "rules")
        for option in (
            re.split(r",(?=[^,=/\\]*=)", listed) if listed.strip() else []
        ):  # a path may hold commas
            key, _, value = (part.strip() for part in option.partition("="))
            if key.lower() not in allowed:
                raise AgentError(
                    f"agent {shown(text)}: unknown option {shown(key)}; {suggestion(key, allowed)}"
                )
            if not value or key.lower() in options:
                raise AgentError(f"agent {shown(text)}: give {key} once, as {key}=VALUE")
            options[key.lower()] = value
        return cls(text, kind, options)

    def build(self, variant: Variant, library: Library | None = None) -> "Agent":
        library, weights = library or Library(), self.options.get("weights")
        try:
            if self.kind in ("random", "simple"):
                return PolicyAgent(
                    Policy(variant.engine) if self.kind == "random" else variant.simple_policy()
                )
            if self.kind == "instant":
                return InstantAgent(library.evaluator(variant, weights))
            if self.kind == "python":
                return _PythonAgent(self.options.get("target", ""))
            if self.kind == "openspiel":
                return _OpenSpielAgent(self._limits())
            engine = Searcher(variant, self.kind, self.options.get("rollout"), weights, library)
            return SearchAgent(engine, self._limits())
        except GourdianError as cause:
            raise AgentError(f"agent {shown(self.text)}: {cause}") from None

    def _limits(self) -> Limits:
        time, iterations = self._number("time", None), self._number("iterations", None)
        threads, memory = self._number("threads", 1), self._number("memory", DEFAULT_MEMORY)
        return Limits.checked(time, ("iterations", iterations), threads, memory, DEFAULT_SECONDS)

    def _number(self, key: str, default: int | None) -> object:
        """A text that is no number is left for the check of the limits to refuse."""
        if key not in self.options:
            return default
        for kind in (int, float):
            try:
                return kind(self.options[key])
            except ValueError:
                continue
        return self.options[key]


class _OpenSpielAgent(Agent):
    """It searches each decision apart. To use a turn's limits on average, it divides them by the mean
    number of decisions in its turns so far."""

    def __init__(self, limits: Limits) -> None:
        from gourdian.adapters.openspiel.ismcts import search

        self._search, self._limits = search, limits

    def start_game(self, seed: int) -> None:
        super().start_game(seed)
        self._turns, self._decisions = 1, 2  # a first guess, on the generous side

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        if len(legal := view._timeline.legal_moves()) == 1:
            return legal
        share = self._limits.scaled(self._turns / self._decisions)
        self._turns += 1
        world = view._timeline.sample(view.viewer, self._next_seed())
        while not (world.length and world.ends_plan(view.viewer)):
            move, *others = world.legal_moves()
            if others:
                move, _ = self._search(State(view._variant, world), share, self._next_seed(), stop)
                self._decisions += 1
            world.push(move)
        return world.history()


class _PythonAgent(Agent):
    """A user's class with `choose(view, rng) -> Move`. Every game gets a new instance."""

    def __init__(self, target: str) -> None:
        module, _, name = target.rpartition(".")
        if not module:
            raise AgentError("name its class, like python:target=my_bot.Bot")
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            self._class = getattr(importlib.import_module(module), name)
        except (Exception, SystemExit) as cause:
            raise AgentError(f"cannot load {target}: {_described(cause)}") from None
        if not callable(getattr(self._class, "choose", None)):
            raise AgentError(f"{target} has no method choose(view, rng)")

    def start_game(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._bot: Any = None

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        try:
            self._bot = self._class() if self._bot is None else self._bot
            move = self._bot.choose(view, self._rng)
        except (Exception, SystemExit) as cause:
            raise AgentError(f"it raised {_described(cause)}") from None
        if not isinstance(move, Move | str):
            raise AgentError(f"it returned {shown(move)}, which is not a move")
        return [view.parse_move(str(move))._code]


def _described(error: BaseException) -> str:
    """An exception in a user's code, with the last line of theirs that it passed through."""
    from traceback import extract_tb

    ours = (str(Path(__file__).parents[1]), str(Path(importlib.__file__).parent), "<")
    theirs = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    place = f" at {theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else ""
    return f"{type(error).__name__}{place}: {error}"
