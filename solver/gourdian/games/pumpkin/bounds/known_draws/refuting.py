"""Lowering an upper bound by sketches, and then by a search of every game. Other searches take turns with
these, and are pruned by the sketches."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from gourdian.games.pumpkin.bounds.known_draws.claims import Proof
from gourdian.games.pumpkin.bounds.known_draws.progress import Progress
from gourdian.runtime.limits import TimeManager
from gourdian_ext.core import Timeline
from gourdian_ext.enums.pumpkin import Sketching
from gourdian_ext.pumpkin_bounds import DepthFirstSearch, SketchSearch
from gourdian_ext.search import Budget

_Result = TypeVar("_Result")


class RefutingSearch:
    def __init__(self, start: Timeline, sketches: SketchSearch, progress: Progress, share: float = 1) -> None:
        """It may use that `share` of the limits."""
        self._start, self._sketches, self._progress = start, sketches, progress
        self._clock = TimeManager(progress.part(share))
        self._last_node = progress.nodes + (self._clock.limits.work or math.inf)
        self._sketches_can_help = True
        self._every_game: DepthFirstSearch | None = None

    @property
    def is_over(self) -> bool:
        return self._progress.is_done or self._clock.time_is_up or self._progress.nodes >= self._last_node

    def refute(self, nodes: float) -> None:
        """What an unfinished try has proven stays in the sketches' tables, for the next."""
        progress, last = self._progress, self._progress.nodes + nodes
        while self._sketches_can_help and progress.nodes < last and not self.is_over:
            target = int(progress.upper)
            if self._search(partial(self._sketches.refutes, self._start, target, Sketching.GHOSTS), last):
                progress.proven(target - 1, Proof.SKETCHES)
            elif self._sketches.finished:
                self._sketches_can_help = False

    def _try_every_game(self, nodes: int, memory: int) -> list[int] | None:
        """Once the sketches can do no more. It returns the moves of a game that meets the upper bound, if it
        finds one, and otherwise the next try goes on from where it stopped."""
        progress, last = self._progress, self._progress.nodes + nodes
        while not self._sketches_can_help and progress.nodes < last and not self.is_over:
            target = int(progress.upper)
            if self._every_game is None or self._every_game.target != target:
                self._every_game = None  # to free its memory first
                self._every_game = DepthFirstSearch(self._start, self._sketches, True, target, None, memory)
            if self._every_game.finished:
                break
            if moves := self._search(self._every_game.find, last):
                return moves
            if self._every_game.refutes:
                progress.proven(target - 1, Proof.EVERY_GAME)
        return None

    def _search(self, search: Callable[[Budget], _Result], last_node: float = math.inf) -> _Result:
        progress = self._progress
        result = progress.run(search, self._clock.part(), min(last_node, self._last_node) - progress.nodes)
        progress.nodes += self._sketches.nodes
        return result
