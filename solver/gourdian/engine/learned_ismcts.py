"""ISMCTS with the value function, which is how `auto` searches with hidden cards."""

import math
from collections.abc import Callable

from gourdian.engine.branching import Branch, BranchingSearch
from gourdian.engine.default_policy import INSTANT_MARGIN, DefaultPolicy, with_tie_break
from gourdian.engine.turns import after
from gourdian.model.ranking import FirstMoveKey, Line
from gourdian.model.samples import Samples
from gourdian.runtime.limits import Limits
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.search import Belief, Budget, ChoiceCache, LearnedIsmcts, Planner, TurnRace, ValueFunction

_RACE_MEMORY = 0.25  # of one thread's


def _is_in_step(limits: Limits) -> bool:
    """With only a limit on iterations, threads take their batches in step, so that the result does not depend
    on which was quicker."""
    return limits.threads > 1 and limits.seconds is None and limits.work is not None


class LearnedSearch(BranchingSearch[LearnedIsmcts]):
    """The threads take their batches from one race of turns, and each grows its own trees below them."""

    def __init__(
        self,
        make_network: Callable[[], ValueFunction],
        default_policy: DefaultPolicy,
        seed: int,
        view: Timeline,
        worker_memory: int,
        opening: list[int],
        belief: Belief | None = None,
    ) -> None:
        super().__init__(default_policy, seed, view, worker_memory, opening)
        self._make_network, self._belief, network = make_network, belief, make_network()
        self._race = TurnRace(self._determinization, network, int(worker_memory * _RACE_MEMORY))
        self._choice_cache = ChoiceCache()
        self._planned: list[list[int]] = []
        if opening:
            self._race.allow_only(opening)
            return
        planner = Planner(with_tie_break(network))
        self._planned = [turn for _, turn in planner.good_turns(self._determinization, INSTANT_MARGIN)]
        self._note_default_turn([], self._planned[0])
        for turn in self._planned:
            self._race.add_turn(turn)

    def opening_line(self) -> Line:
        [only] = self._branches([])
        return Line(self._opening, only.value, only.stderr)

    def lines(self, top: int, key: FirstMoveKey = int) -> Slices[list[Line]]:
        if self._view.game.seats > 1 and all(one.is_settled and not one.value for one in self._branches([])):
            # Every turn loses, so play for points, which the planner would trade for a chance to win.
            self._note_default_turn(
                [], max(self._planned, key=lambda turn: (self._lead_after(turn), -len(turn)))
            )
        best, *others = yield from super().lines(top, key)
        # The race need not have met the best turn in every order that its moves allow.
        return [best, *(self._begun_with(best, line.codes[0]) or line for line in others)]

    def _lead_after(self, turn: list[int]) -> int:
        scores = after(self._view, turn).scores()
        own = scores.pop(self._view.mover)
        return own - max(scores)

    def _begun_with(self, turn: Line, first: int) -> Line | None:
        """The same turn with `first` moved to the front, if it leaves the same table."""
        if first not in turn.codes:
            return None
        codes, position = turn.codes.copy(), self._view.snapshot()
        codes.insert(0, codes.pop(codes.index(first)))
        if not all(map(position.push, codes)):
            return None
        tables = {end.view(self._view.mover).to_bytes() for end in (position, after(self._view, turn.codes))}
        return turn._replace(codes=codes) if len(tables) == 1 else None

    def _new_worker(self, seed: int, limits: Limits) -> LearnedIsmcts:
        """A shared cache of choices depends on which thread fills it first, so threads in step share none."""
        cache = ChoiceCache() if _is_in_step(limits) else self._choice_cache
        variant, network = self._default_policy.variant, self._make_network()
        return LearnedIsmcts(
            self._view,
            self._race,
            network,
            variant.pruned(network),
            seed,
            self._worker_memory,
            INSTANT_MARGIN if variant.has_short_turns else 0,
            cache,
            self._belief,
        )

    def _budget(self, worker: LearnedIsmcts, goal: int, seconds: float, limits: Limits) -> Budget:
        if not _is_in_step(limits):
            return Budget(seconds, goal)
        return Budget(None, min(goal, worker.iterations + worker.left_in_batch()))

    def _choice(self, branches: list[Branch]) -> Branch | None:
        return max(branches, key=lambda branch: branch.value, default=None)

    def _branches(self, path: list[int]) -> list[Branch]:
        luck = Samples(self._race.batches, self._race.luck_total, self._race.luck_squares)

        def branch(move: int, value: float, is_settled: bool, own: Samples) -> Branch:
            errors = [own.stderr] if is_settled else [own.stderr, luck.stderr]
            stderr = math.hypot(*filter(None, errors)) if own.count > 1 else 0
            return Branch(move, own.count, value, stderr or None, is_settled)

        return [
            branch(move, value, is_settled, Samples(visits, total, squares))
            for move, value, is_settled, visits, total, squares in self._race.branches(path)
        ]
