"""Closing in on the best score of a deal from both ends. Sketches refute one score after another, in turn
with beams that the count relaxation guides."""

import math
from functools import partial
from itertools import cycle

from gourdian.games.pumpkin.bounds.known_draws.progress import Progress
from gourdian.games.pumpkin.bounds.known_draws.refuting import RefutingSearch
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import BYTES_PER_WIDTH, DealBeam, KnownDealer, SketchSearch
from gourdian_ext.search import ValueFunction

_SHARE_WITH_BEAMS, _SHARE_WITHOUT_BEAMS = 0.9, 0.5  # of the limits; the plain beam and the solver follow
_BEAM_SHARE = 0.25  # of the memory
# Several unlike beams find more than one that is as wide as them all. Each has a weight for the evaluator,
# and the most seeds under the upper bound that it aims for.
_STYLES = ((1.2, 3), (2.5, 6), (1.0, 2), (1.6, 4))
_FIRST_WIDTH, _GROWTH = 200, 1.45
_LEAST_TRIES, _WIDEST_GAP = 2, 6  # beams; seeds
_FIRST_NODES = 1_000_000  # for the sketches
_NODES_PER_BEAM_NODE = 0.6  # for the sketches, after that


def close_in_on_deal(
    start: Timeline, dealer: KnownDealer, memory: int, evaluator: ValueFunction | None, progress: Progress
) -> None:
    """`start` is the start of a turn, and has the dealer's deal. With no `evaluator` it only refutes."""
    sketches = SketchSearch(start, dealer, int(memory * (1 - _BEAM_SHARE * (evaluator is not None))))
    if evaluator is not None:
        search = _DealSearch(start, sketches, progress, _SHARE_WITH_BEAMS)
        search.alternate(evaluator, memory * _BEAM_SHARE / BYTES_PER_WIDTH)
        if search.is_over:
            return
    RefutingSearch(start, sketches, progress, _SHARE_WITHOUT_BEAMS).refute(math.inf)


class _DealSearch(RefutingSearch):
    def alternate(self, evaluator: ValueFunction, widest: float) -> None:
        """It gives up if the first beams leave a wide gap, since so loose a relaxation is a poor guide."""
        progress = self._progress
        self.refute(_FIRST_NODES)
        for tries, (weight, depth) in enumerate(cycle(_STYLES)):
            width, nodes = _FIRST_WIDTH * _GROWTH**tries, progress.nodes
            is_lost = tries >= _LEAST_TRIES and progress.upper - progress.lower > _WIDEST_GAP
            if self.is_over or is_lost or width > widest:
                return
            self._try_beam(int(width), weight, depth, evaluator)
            self.refute(math.ceil((progress.nodes - nodes) * _NODES_PER_BEAM_NODE))

    def _try_beam(self, width: int, weight: float, depth: int, evaluator: ValueFunction) -> None:
        progress = self._progress
        target = max(int(progress.lower) + 1, int(progress.upper) - depth)
        beam = DealBeam(self._start, self._sketches, weight)
        if moves := self._search(partial(beam.find, target, width, evaluator)):
            end = self._start.copy()
            for move in moves:
                end.push(move)
            progress.found(end.history(), end.scores()[0])
