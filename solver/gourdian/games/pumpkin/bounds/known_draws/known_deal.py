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

_SHARE_WITH_BEAMS, _SHARE_WITHOUT_BEAMS = 0.95, 0.5  # of the limits; the plain beam and the solver follow
_BEAM_SHARE = 0.25  # of the memory, which the search of every game has between the beams
_WEIGHTS = (1.0, 0.6, 1.5, 0.8, 1.2)  # for the evaluator; several unlike beams find more than one wide one
_FIRST_WIDTH, _GROWTH = 400, 1.8
_WIDEST_TRIES = 5
_FIRST_AIM = 2  # seeds under the upper bound; a lower aim makes the count relaxation many times the work
_LEAST_TRIES, _WIDEST_GAP = 4, 6  # beams; seeds
_FIRST_NODES = 500_000  # for the sketches
_NODES_PER_BEAM_NODE = 0.2  # for the sketches after the first beam; later beams find less, so this grows
_EVERY_GAME_NODES = 1_500_000  # it succeeds soon or not at all, by refuting the first few real turns


def close_in_on_deal(
    start: Timeline, dealer: KnownDealer, memory: int, evaluator: ValueFunction | None, progress: Progress
) -> None:
    """`start` is the start of a turn, and has the dealer's deal. With no `evaluator` it only refutes."""
    sketches = SketchSearch(start, dealer, int(memory * (1 - _BEAM_SHARE * (evaluator is not None))))
    if evaluator is not None:
        search = _DealSearch(start, sketches, progress, _SHARE_WITH_BEAMS)
        search.alternate(evaluator, int(memory * _BEAM_SHARE))
        if search.is_over:
            return
    RefutingSearch(start, sketches, progress, _SHARE_WITHOUT_BEAMS).refute(math.inf)


class _DealSearch(RefutingSearch):
    def alternate(self, evaluator: ValueFunction, memory: int) -> None:
        """It gives up if the first beams leave a wide gap, since so loose a relaxation is a poor guide."""
        progress, widest, tries_left = self._progress, max(memory // BYTES_PER_WIDTH, 1), _WIDEST_TRIES
        has_tried_every_game = False
        self.refute(_FIRST_NODES)
        for tries, weight in enumerate(cycle(_WEIGHTS)):
            if not (self._sketches_can_help or has_tried_every_game):
                self._take(self._try_every_game(_EVERY_GAME_NODES, memory))
                self._every_game, has_tried_every_game = None, True
            is_lost = tries >= _LEAST_TRIES and progress.upper - progress.lower > _WIDEST_GAP
            if self.is_over or is_lost or not tries_left:
                return
            width, nodes = min(int(_FIRST_WIDTH * _GROWTH**tries), widest), progress.nodes
            target = max(int(progress.lower) + 1, int(progress.upper) - _FIRST_AIM - tries)
            beam = DealBeam(self._start, self._sketches, weight)
            self._take(self._search(partial(beam.find, target, width, evaluator)))
            del beam  # to free its memory
            self.refute(math.ceil((progress.nodes - nodes) * _NODES_PER_BEAM_NODE * (tries + 1)))
            tries_left -= width == widest

    def _take(self, moves: list[int] | None) -> None:
        if moves:
            end = self._start.copy()
            for move in moves:
                end.push(move)
            self._progress.found(end.history(), end.scores()[0])
