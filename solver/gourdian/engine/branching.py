"""Running a search that samples determinizations on several threads, and reading whole turns out of it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.turns import after
from gourdian.model.ranking import FirstMoveKey, Line
from gourdian.model.samples import Samples
from gourdian.runtime.limits import Limits, Stop, TimeManager, derived_seed, is_set
from gourdian.runtime.slices import Slices, seconds_left_in_slice
from gourdian.runtime.threads import run_short_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.search import Budget, SamplingSearch

_MOST_ITERATIONS = 2**31 - 1  # that one thread can count
_SECONDS_BETWEEN_RESTS = 0.04
_ALTERNATIVES_PER_DECISION = 3
_DECIDED = 0.02  # a game in which the chance of winning is this close to 0 or 1
_EQUAL_CHANCES = 0.005  # in such a game
_ALL_BUT_DECIDED = (
    "The game is all but decided, so this lead is mostly noise. The turn that does best on points is advised."
)

_Worker = TypeVar("_Worker", bound=SamplingSearch)


class Branch(NamedTuple):
    move: int
    visits: int
    value: float
    stderr: float | None
    is_settled: bool = False  # by a search to the end of the game


class BranchingSearch(ABC, Generic[_Worker]):
    """A search that values the moves at each decision of one turn. Each thread runs a part of it."""

    def __init__(
        self, default_policy: DefaultPolicy, seed: int, view: Timeline, worker_memory: int, opening: list[int]
    ) -> None:
        """With an `opening`, it searches only that whole turn."""
        self._view, self._default_policy, self._worker_memory, self._seed = (
            view,
            default_policy,
            worker_memory,
            seed,
        )
        self._opening, self._determinization = opening, view.sample(view.mover, seed)
        self._workers: list[_Worker] = []
        self._default_moves: dict[tuple[int, ...], int] = {}  # the default policy's, by the moves before

    @abstractmethod
    def _new_worker(self, seed: int, limits: Limits) -> _Worker: ...

    @abstractmethod
    def _branches(self, path: list[int]) -> list[Branch]:
        """The moves after `path` that have a value. Of two that look equal, the first is to be preferred."""

    @abstractmethod
    def _choice(self, branches: list[Branch]) -> Branch | None:
        """In the middle of a turn. None if the search has seen too little to choose."""

    @abstractmethod
    def opening_line(self) -> Line: ...

    def _budget(self, worker: _Worker, goal: int, seconds: float, limits: Limits) -> Budget:
        """For `worker` until the threads next meet, on its way to `goal` iterations."""
        return Budget(seconds, goal)

    @property
    def iterations(self) -> int:
        return sum(worker.iterations for worker in self._workers)

    @property
    def is_finished(self) -> bool:
        return any(worker.is_finished for worker in self._workers)

    def is_settled(self, line: Line) -> bool:
        last = line.codes[-1]
        return any(branch.is_settled for branch in self._branches(line.codes[:-1]) if branch.move == last)

    def stderr_of_gap(self, other: "BranchingSearch[Any]") -> float | None:
        """Of the difference between the values of two openings that were searched with the same seed."""
        lines = self.opening_line(), other.opening_line()
        if self.is_finished or other.is_finished:  # a settled value does not come from the rewards
            return math.hypot(*(line.stderr or 0 for line in lines)) or None
        groups = zip(self._group_means(), other._group_means(), strict=False)
        return Samples.of(own - theirs for own, theirs in groups).stderr

    def _group_means(self) -> list[float]:
        groups = zip(*(worker.reward_groups() for worker in self._workers), strict=True)
        pooled = [(sum(count for count, _ in group), sum(total for _, total in group)) for group in groups]
        return [total / count for count, total in pooled if count]

    def grow(self, limits: Limits, stop: Stop | None) -> Slices[None]:
        """A new search makes at least one iteration. The threads are at rest whenever it yields."""
        clock, shares = TimeManager(limits), limits.budgets()
        self._workers += [
            self._new_worker(derived_seed(self._seed, thread), limits)
            for thread in range(len(self._workers), len(shares))
        ]
        goals = {
            worker: min(worker.iterations + share.work, _MOST_ITERATIONS)
            for worker, share in zip(self._workers, shares, strict=False)
        }
        while growing := [p for p, goal in goals.items() if p.iterations < goal and not p.is_finished]:
            left = clock.part().seconds
            seconds = min(math.inf if left is None else left, seconds_left_in_slice(), _SECONDS_BETWEEN_RESTS)
            budgets = [
                self._budget(worker, goals[worker], 0 if is_set(stop) else seconds, limits)
                for worker in growing
            ]
            run_short_jobs(
                [partial(p.run, budget) for p, budget in zip(growing, budgets, strict=True)], budgets
            )
            yield None
            if is_set(stop) or clock.time_is_up:
                return

    def lines(self, top: int, key: FirstMoveKey = int) -> Slices[list[Line]]:
        firsts = sorted(self._branches([]), key=lambda branch: -branch.value)
        best = self._break_tie(firsts[0], firsts, [])
        firsts.sort(key=lambda branch: branch is not best)
        lines: dict[Hashable, Line] = {}
        for first in firsts:
            if len(lines) < top and key(first.move) not in lines:
                line = Line(self._finished([first.move]), first.value, first.stderr)
                lines[key(first.move)] = line.behind(best.value, _ALL_BUT_DECIDED)
                yield None
        return list(lines.values())

    def beside(self, line: Line, best: Line) -> Line:
        """A turn that was valued apart. In a decided game, mere noise does not lift it above the others."""
        is_noise = self._is_decided(best.value) and line.value < best.value + _EQUAL_CHANCES
        return line.behind(best.merit - _EQUAL_CHANCES, _ALL_BUT_DECIDED) if is_noise else line

    def alternatives(self, best: Line) -> Slices[list[Line]]:
        """The turns that leave `best` after its first move, each behind it by what that one choice costs."""
        found = []
        for index, code in list(enumerate(best.codes))[1:]:
            branches = {branch.move: branch for branch in self._branches(best.codes[:index])}
            if (chosen := branches.pop(code, None)) is None:
                break
            for other in sorted(branches.values(), key=lambda one: -one.value)[:_ALTERNATIVES_PER_DECISION]:
                codes = self._finished([*best.codes[:index], other.move])
                found.append(Line(codes, best.value - max(chosen.value - other.value, 0), other.stderr))
                yield None
        return found

    def _finished(self, start: list[int]) -> list[int]:
        """Follow the search while it has seen enough to choose, and leave the rest to the default policy."""
        seat, position, codes = self._view.mover, after(self._determinization, start), start.copy()
        while not position.ends_plan(seat):
            branches = self._branches(codes)
            if (best := self._choice(branches)) is None:
                return codes + self._default_policy.finish_turn(position, seat)
            codes.append(self._break_tie(best, branches, codes).move)
            position.push(codes[-1])
        return codes

    def _break_tie(self, best: Branch, branches: list[Branch], path: list[int]) -> Branch:
        """In a decided game a search chooses by noise, so the default policy's move is preferred if it is as
        good. A settled win outranks every estimate."""
        if self._view.game.seats == 1 or not (self._is_decided(best.value) or best.is_settled):
            return best
        if tuple(path) not in self._default_moves:
            self._note_default_turn(
                path, self._default_policy.sensible_turn(after(self._determinization, path), self._view.mover)
            )
        move = self._default_moves[tuple(path)]
        least = 1 if best.is_settled and best.value == 1 else min(best.value, 1) - _EQUAL_CHANCES
        return next((one for one in branches if one.move == move and max(one.value, 0) >= least), best)

    def _is_decided(self, value: float) -> bool:
        return self._view.game.seats > 1 and not _DECIDED < value < 1 - _DECIDED

    def _note_default_turn(self, path: list[int], rest: list[int]) -> None:
        self._default_moves |= {(*path, *rest[:index]): move for index, move in enumerate(rest)}
