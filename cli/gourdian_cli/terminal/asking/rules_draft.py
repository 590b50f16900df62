"""Rules while their owner is correcting them."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from gourdian import RulesError
from gourdian.formats import Section
from gourdian.games import rules_from
from gourdian.model import Rules, Variant
from gourdian_cli.terminal.console import Console


class RulesDraft(ABC):
    kind: ClassVar[type[Variant]]

    def __init__(self, console: Console, rules: Rules) -> None:
        self.console, self.rules = console, rules

    @abstractmethod
    def walk_through(self) -> None:
        """Ask about each card in turn."""

    @abstractmethod
    def ask_company(self) -> Variant:
        """Who takes part in the games to train on."""

    def change(self, edit: Callable[[dict[str, Any]], object]) -> None:
        """`edit` alters the keys of a rules file. If they are then refused, the rules stay as they were."""
        keys = copy.deepcopy(self.rules.overlay())
        edit(keys)
        self.rules = rules_from(self.kind, Section(keys, "these rules", RulesError))


def table_at(keys: dict[str, Any], *path: str) -> dict[str, Any]:
    for name in path:
        keys = keys.setdefault(name, {})
    return keys
