"""Closing in on the highest score from both ends, in free order. Sketches and a search of every game refute
one score after another, while beams and a search of compact patches look for a better game."""

from functools import partial

from gourdian.games.pumpkin.bounds.known_draws.dealing import dealt_game
from gourdian.games.pumpkin.bounds.known_draws.progress import Progress
from gourdian.games.pumpkin.bounds.known_draws.refuting import RefutingSearch
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import (
    BYTES_PER_WIDTH,
    BeamSearch,
    Ceilings,
    Dealer,
    DepthFirstSearch,
    SketchSearch,
    in_free_order,
)
from gourdian_ext.search import ValueFunction

_SKETCHES_SHARE, EVERY_GAME_SHARE = 0.5, 0.15  # of the memory, as are the next two
_COMPACT_SHARE, _BEAM_SHARE = 0.15, 0.2
_FIRST_WIDTH, _GROWTH = 20, 3
_NARROW = 500  # until a beam this wide has failed, a wider one is a better bet than a depth-first search
_FIRST_NODES = 1_000_000
_LOOSEST = 8
_WIDEST_GAP_FOR_LINKS = 6  # seeds


class ClosingIn(RefutingSearch):
    def __init__(self, opening: Timeline, ceilings: Ceilings, memory: int, progress: Progress) -> None:
        """`opening` has no gourds."""
        start = in_free_order(opening)
        super().__init__(
            start, SketchSearch(start, Dealer(ceilings), int(memory * _SKETCHES_SHARE)), progress
        )
        self._opening, self._memory = opening, memory
        self._compact: DepthFirstSearch | None = None
        self._looseness = 0

    def run(self, evaluator: ValueFunction) -> None:
        """Each round gives the searches more work. It ends early only if none of them can go on."""
        progress, width, nodes = self._progress, 0, _FIRST_NODES
        widest = max(int(self._memory * _BEAM_SHARE) // BYTES_PER_WIDTH, 1)
        while not progress.is_done:
            start, best = progress.nodes, progress.lower
            self.refute(nodes)
            if width < widest:
                width = min(width * _GROWTH or _FIRST_WIDTH, widest)
                self._try_beams(width, evaluator)
            if progress.lower == best and width >= min(_NARROW, widest):
                self._try_compact_games(2 * nodes)
                self._take(self._try_every_game(nodes // 2, int(self._memory * EVERY_GAME_SHARE)))
            if progress.nodes == start:
                break
            nodes *= 2

    def _try_beams(self, width: int, evaluator: ValueFunction) -> None:
        """One aims to beat the best game. If that is too low an aim for the links, another aims higher."""
        progress = self._progress
        least = int(progress.lower) + 1
        aims = {least, max(least, int(progress.upper) - _WIDEST_GAP_FOR_LINKS)}
        for target in sorted(aims, reverse=True):
            if target > progress.lower and not progress.is_done:
                beam = BeamSearch(self._start, self._sketches, self._links_pay(target))
                self._take(self._search(partial(beam.find, target, width, evaluator)))

    def _try_compact_games(self, nodes: int) -> None:
        progress, last = self._progress, self._progress.nodes + nodes
        while self._looseness <= _LOOSEST and progress.nodes < last and not progress.is_done:
            target = int(progress.lower) + 1
            if self._compact is None or self._compact.target != target:
                self._compact = None  # to free its memory first
                by_links, memory = self._links_pay(target), int(self._memory * _COMPACT_SHARE)
                self._compact = DepthFirstSearch(
                    self._start, self._sketches, by_links, target, self._looseness, memory
                )
            self._take(self._search(self._compact.find, last))
            if self._compact.finished and progress.lower < target:
                self._compact, self._looseness = None, self._looseness + 1

    def _links_pay(self, target: int) -> bool:
        """Far under the upper bound they refute little, at great cost."""
        return self._progress.upper - target <= _WIDEST_GAP_FOR_LINKS

    def _take(self, moves: list[int] | None) -> None:
        if moves is not None and (line := dealt_game(self._opening, moves)) is not None:
            self._progress.found(*line)
