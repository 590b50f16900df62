"""Puzzles from the ends of solitaire games that the engine plays."""

import math
from contextlib import suppress

from gourdian.engine.agents import agent_at_level
from gourdian.engine.turns import first_turn
from gourdian.model.prover import ROUNDING
from gourdian.model.ranking import Line
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.puzzles.results import Puzzle
from gourdian.puzzles.solving import Endgame, UnsolvedError
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

LEAST_GAP = 1 - ROUNDING  # seeds


class EndgameFinder:
    def __init__(self, variant: Variant, cards: int, stop: Stop | None) -> None:
        self._variant, self._cards, self._stop = variant, cards, stop
        self._player, self._rules_of_thumb = agent_at_level("medium", variant), variant.simple_policy()

    def puzzle_in(self, deal: int, *, may_be_easy: bool) -> Slices[Puzzle | None]:
        """The deal's endgame, if it has wrong turns and each of them costs a seed or more. It is easy if
        rules of thumb find a best turn."""
        variant, view = self._variant, (yield from self._endgame(deal))
        if view is None:
            return None
        with suppress(UnsolvedError):
            endgame = Endgame(variant, view, self._stop)
            yield from endgame.solve()
            tempting = first_turn(variant, self._rules_of_thumb.finish_turn(view, 0, deal))
            known = yield from endgame.best_after(tempting)
            if (is_easy := endgame.is_best(known)) and not may_be_easy:
                return None
            runner_up = yield from endgame.runner_up(Line([], -math.inf) if is_easy else known, LEAST_GAP)
            if runner_up.codes and endgame.best.value - runner_up.value >= LEAST_GAP:
                return (yield from endgame.puzzle(runner_up.codes if is_easy else tempting, runner_up))
        return None

    def _endgame(self, deal: int) -> Slices[Timeline | None]:
        """The start of the first turn with so many cards left, unless the game ends before that."""
        variant, game = self._variant, self._variant.opening()
        self._player.start_game(deal)
        while not game.is_over:
            if (draw := game.dealt_move(deal)) is not None:
                game.push(draw)
            elif variant.cards_left(game) == self._cards:
                return game.view(0)
            else:
                for code in first_turn(variant, self._player.moves(State(variant, game).view(0), None)):
                    game.push(code)
                yield None
        return None
