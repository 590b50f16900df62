"""Choosing the other ways to finish the best turn that are worth showing."""

from collections.abc import Callable, Hashable, Iterable

from gourdian.engine.turns import first_turn
from gourdian.model.ranking import Line
from gourdian.model.variant import Variant

_MOST = 3
SENSIBLE_SCORE, _SENSIBLE_CHANCE = 4, 0.06  # the most that one may trail by
_MIRRORED = 1e-6  # values this close belong to mirror images


def sensible_alternatives(
    variant: Variant, best: Line, lines: Iterable[Line], table_after: Callable[[Line], Hashable]
) -> list[Line]:
    """Best first. Each later decision of the turn gets its best other choice before any gets a second."""
    turn, tables = first_turn(variant, best.codes), {table_after(best)}
    least = best.value - (SENSIBLE_SCORE if variant.seats == 1 else _SENSIBLE_CHANCE)
    by_decision: dict[int, list[Line]] = {}
    for line in sorted(lines, key=lambda line: -line.value):
        parting = next((index for index, code in enumerate(turn) if line.codes[index] != code), 0)
        if not parting or line.value < least or table_after(line) in tables:
            continue
        kept = by_decision.setdefault(parting, [])
        if not any(o.codes[parting] == line.codes[parting] or o.value - line.value < _MIRRORED for o in kept):
            tables.add(table_after(line))
            kept.append(line)
    ranked = [(rank, line) for kept in by_decision.values() for rank, line in enumerate(kept)]
    chosen = sorted(ranked, key=lambda entry: (entry[0], -entry[1].value))[:_MOST]
    return sorted((line for _, line in chosen), key=lambda line: -line.value)
