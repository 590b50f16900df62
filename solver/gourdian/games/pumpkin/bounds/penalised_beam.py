"""An estimate of best play's value: on a known deal, the best luck-adjusted score that a beam finds.

Luck has mean 0 for a player who cannot see ahead. So the mean over deals of the best luck-adjusted score of
any line is an upper bound, the penalised bound. A beam falls short of the best line, so it gives no bound.
"""

import heapq
import math
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from gourdian.runtime.limits import Stop, is_set
from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner

_MARGIN = 2  # seeds that a turn may seem to lose, and still be tried
_DIGITS = 5  # lines whose values agree this far are transpositions or mirror images, and one stands for all


class _Line(NamedTuple):
    position: Timeline  # at a decision, or over
    luck: float  # of its draws so far


def best_luck_adjusted_score(
    start: Timeline, deal: int, planner: Planner, width: int, stop: Stop | None
) -> float | None:
    """None if it is stopped."""
    lines, best = [_draw(start.snapshot(), 0.0, deal, planner)], -math.inf
    while lines:
        best = max([best, *(end.scores()[0] - luck for end, luck in lines if end.is_over)])
        turns: dict[float, tuple[_Line, list[int]]] = {}
        for line in lines:
            if is_set(stop):
                return None
            turns |= {round(value, _DIGITS): (line, moves) for value, moves in _turns(line, planner)}
        # A draw's luck cancels what it adds to the value, so turns can be ranked before their draws are made.
        kept = heapq.nlargest(width, turns.items(), key=itemgetter(0))
        lines = [_follow(line, moves, deal, planner) for _, (line, moves) in kept]
    return best


def _turns(line: _Line, planner: Planner) -> Iterator[tuple[float, list[int]]]:
    if not line.position.is_over:
        for value, moves in planner.good_turns(line.position, _MARGIN):
            yield value - line.luck, moves


def _follow(line: _Line, moves: list[int], deal: int, planner: Planner) -> _Line:
    position = line.position.snapshot()
    for move in moves:
        position.push(move)
    return _draw(position, line.luck, deal, planner)


def _draw(position: Timeline, luck: float, deal: int, planner: Planner) -> _Line:
    while (draw := position.dealt_move(deal)) is not None:
        luck += planner.lucks(position)[draw]
        position.push(draw)
    return _Line(position, luck)
