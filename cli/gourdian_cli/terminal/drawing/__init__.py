"""How each game looks in a terminal."""

from collections.abc import Sequence
from typing import Protocol

from gourdian import Move, State, View
from gourdian.model import Rules
from gourdian_app.wording import result
from gourdian_cli.terminal.drawing import farmageddon, farmageddon_rules, pumpkin, pumpkin_rules


class _Tables(Protocol):
    def draw(self, state: State | View, turn: Sequence[Move]) -> list[str]: ...

    def listed_moves(self, state: State | View, moves: Sequence[str]) -> list[str]:
        """The possible moves as a prompt lists them."""


class _RuleSheets(Protocol):
    def draw(self, rules: Rules) -> list[str]: ...

    def fields(self, rules: Rules) -> dict[str, object]: ...


TABLES: dict[str, _Tables] = {"pumpkin": pumpkin, "farmageddon": farmageddon}
RULE_SHEETS: dict[str, _RuleSheets] = {"pumpkin": pumpkin_rules, "farmageddon": farmageddon_rules}


def draw(state: State | View, turn: Sequence[Move] = ()) -> list[str]:
    """The table, with the places that `turn` uses marked, and the result if the game is over."""
    lines = TABLES[state.game].draw(state, turn)
    return [*lines, "", result(state)] if state.is_over else lines


def moves_text(moves: Sequence[Move]) -> str:
    """As they would be typed."""
    return ", ".join(map(str, moves))
