"""Agents by description, such as "auto:time=0.2", or as objects."""

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Protocol, Self

from numpy.random import Generator

from gourdian.engine.agents import Agent, InstantAgent, SearchAgent, policy_agent
from gourdian.engine.searcher import Searcher
from gourdian.errors import AgentError, GourdianError, shown, suggestion
from gourdian.matches.bots.bot import Bot
from gourdian.matches.bots.digests import digest
from gourdian.matches.bots.player import Recipe
from gourdian.matches.bots.program import ProgramBot
from gourdian.matches.bots.python import python_bot
from gourdian.matches.defaults import DEFAULT_TIMEOUT
from gourdian.matches.openspiel_agent import OpenSpielAgent
from gourdian.model.evaluators import Evaluator, Library
from gourdian.model.state import Move, View
from gourdian.model.variant import Variant
from gourdian.runtime.limits import DEFAULT_MEMORY, Limits, Stop, checked_seconds

DEFAULT_SECONDS = 0.1

_COMMON_OPTIONS = ("rules", "name")
_SEARCH_OPTIONS = ("time", "iterations", "threads", "memory", "weights")
_OPTIONS = {
    "random": (),
    "simple": (),
    "guide": (),
    "instant": ("weights",),
    "ismcts": (*_SEARCH_OPTIONS, "rollout"),
    "expectimax": _SEARCH_OPTIONS,
    "auto": _SEARCH_OPTIONS,
    "openspiel": ("time", "iterations"),
    "python": ("target", "timeout"),  # other options go to the bot's constructor
    "exec": ("command", "timeout"),
}
_NEXT_OPTION = r",(?=[^,=/\\]*=)"  # a comma before KEY=, since a path may hold commas too
_NEXT_OPTION_OF_A_COMMAND = r"""'[^']*'|"[^"]*"|,(?=\s*\w+\s*=)"""  # the same, outside quotes


class Chooser(Protocol):
    def choose(self, view: View, rng: Generator) -> Move | str: ...


Entrant = str | Chooser | type[Chooser]
"""An agent as a caller gives it."""


@dataclass(frozen=True)
class AgentSpec:
    text: str
    kind: str
    options: dict[str, str]
    recipe: Recipe | None = None  # of a Python bot

    @classmethod
    def of(cls, entrant: Entrant) -> Self:
        if isinstance(entrant, str):
            return cls.parse(entrant)
        if isinstance(spec := getattr(entrant, "spec", None), cls):  # it is from `gourdian.agent`
            return spec
        if not callable(getattr(entrant, "choose", None)):
            raise AgentError(
                f"an agent is a text like 'simple', or has a method choose(view, rng); not {shown(entrant)}"
            )
        target = (entrant if isinstance(entrant, type) else type(entrant)).__name__
        name = getattr(entrant, "name", None)
        return cls(name if isinstance(name, str) else target, "python", {}, Recipe(target, given=entrant))

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, listed = text.partition(":")
        kind = kind.strip().lower()
        if kind not in _OPTIONS:
            raise AgentError(f"there is no agent {shown(kind)}; {suggestion(kind, _OPTIONS)}")
        allowed = (*_OPTIONS[kind], *_COMMON_OPTIONS)
        options: dict[str, str] = {}
        with _blamed_on(text):
            for option in _split(listed, _NEXT_OPTION_OF_A_COMMAND if kind == "exec" else _NEXT_OPTION):
                key, _, value = (part.strip() for part in option.partition("="))
                if key.lower() in allowed:
                    key = key.lower()
                elif kind != "python" or not (key.isidentifier() and value):
                    raise AgentError(f"unknown option {shown(key)}; {suggestion(key, allowed)}")
                if not value or key in options:
                    raise AgentError(f"give {key} once, as {key}=VALUE")
                options[key] = value
            if kind != "python":
                return cls(text, kind, options)
            own = {key: _typed(value) for key, value in options.items() if key not in allowed}
            return cls(text, kind, options, Recipe.named(options.get("target", ""), own))

    @property
    def name(self) -> str:
        return self.options.get("name", self.text)

    @property
    def is_fixed(self) -> bool:
        """Whether it is a built-in policy, with no weights or code that a user could change."""
        return self.kind in ("random", "simple", "guide")

    @property
    def searches(self) -> bool:
        return "iterations" in _OPTIONS[self.kind]

    @property
    def uses_weights(self) -> bool:
        if self.kind == "ismcts":
            return self.options.get("rollout") == "learned"
        return "weights" in _OPTIONS[self.kind]

    @property
    def policy_key(self) -> Hashable | None:
        """Equal for agents that make the same moves from the same seed. None if the agent may not be
        deterministic: a bot, or a search that is limited by time or has several threads."""
        options = {key: value for key, value in self.options.items() if key not in _COMMON_OPTIONS}
        is_counted = "iterations" in options and "time" not in options and self._number("threads", 1) == 1
        if self.is_fixed or self.kind == "instant" or (is_counted and self.recipe is None):
            return self.kind, frozenset(options.items())
        return None

    def portable(self) -> Self:
        """A copy that can be pickled for another process."""
        with _blamed_on(self.name):
            return self if self.recipe is None else replace(self, recipe=self.recipe.portable())

    def build(
        self, variant: Variant, library: Library | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> Agent:
        """`timeout` applies to a bot whose options give none."""
        library, weights = library or Library(), self.options.get("weights")
        with _blamed_on(self.name):
            timeout = checked_seconds("timeout", self._number("timeout", timeout))
            if self.recipe is not None:
                return python_bot(self.recipe, timeout)
            if self.kind == "exec":
                return ProgramBot(self.options.get("command", ""), timeout)
            if self.is_fixed:
                return policy_agent(self.kind, variant)
            if self.kind == "instant":
                return InstantAgent(library.evaluator(variant, weights))
            if self.kind == "openspiel":
                return OpenSpielAgent(self._limits())
            engine = Searcher(variant, self.kind, self.options.get("rollout"), weights, library)
            return SearchAgent(engine, self._limits())

    def digests(self, agent: Agent, variant: Variant, library: Library, stop: Stop | None) -> dict[str, str]:
        """Digests of the weights, files and libraries that `agent`, built from this spec, plays by."""
        if isinstance(agent, Bot):
            with _blamed_on(self.name):
                return agent.digests(stop)
        if self.kind == "openspiel":
            from importlib.metadata import version

            return {"the OpenSpiel release": version("open_spiel")}
        if not self.uses_weights:
            return {}
        return {"the weights": weights_digest(library.evaluator(variant, self.options.get("weights")))}

    def check_limits(self) -> None:
        with _blamed_on(self.name):
            self._limits()

    def _limits(self) -> Limits:
        time, iterations = self._number("time", None), self._number("iterations", None)
        threads, memory = self._number("threads", 1), self._number("memory", DEFAULT_MEMORY)
        return Limits.checked(time, ("iterations", iterations), threads, memory, DEFAULT_SECONDS)

    def _number(self, key: str, default: float | None) -> object:
        """A value that is not a number stays a text, which `Limits.checked` refuses."""
        return _typed(self.options[key]) if key in self.options else default


def weights_digest(evaluator: Evaluator) -> str:
    return digest(evaluator.weights.to_bytes())


def _split(listed: str, pattern: str) -> list[str]:
    """Split at each comma that `pattern` matches."""
    commas = [found.start() for found in re.finditer(pattern, listed) if found[0] == ","]
    ends = pairwise([-1, *commas, len(listed)])
    return [listed[before + 1 : end] for before, end in ends] if listed.strip() else []


def _typed(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return {"true": True, "false": False}.get(text.lower(), text)


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except GourdianError as cause:
        raise AgentError(f"agent {shown(name)}: {cause}") from None
