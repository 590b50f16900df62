"""Running the solitaire expectimax search on several threads, and going on with it later."""

from collections.abc import Callable

from gourdian.model.ranking import Line, Question, Ranking, best_of_each_first_move
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.slices import Slices, finish, seconds_left_in_slice
from gourdian.runtime.threads import finish_on_workers, run_long_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.search import Budget, Candidate, EstimateTable, Expectimax, ValueFunction

_EVALUATIONS_PER_SECOND = 2_000_000  # roughly, on one thread
_BYTES_PER_EVALUATION = 4
_MOST_COPIED = 0.125  # of the memory: a larger table is dropped when it is outgrown
_GROWTH = 2  # a table or a list of candidates is made anew only for this many times the work


class TranspositionTable:
    """The transposition table for one variant. It grows with the work put into it."""

    def __init__(self, threads: int) -> None:
        self.table, self._bytes, self._evaluations = EstimateTable(0, threads > 1), 0, 0.0

    def make_room(self, evaluations: float, memory: int) -> None:
        """For so many more, within `memory` bytes."""
        self._evaluations += evaluations
        wanted = int(min(memory, self._evaluations * _BYTES_PER_EVALUATION))
        if self._bytes <= wanted < _GROWTH * self._bytes:
            return
        if self._bytes and wanted > max(self._bytes, memory * _MOST_COPIED):
            wanted = memory  # grow once more and no further, since a resize holds both tables
            if self._bytes > memory * _MOST_COPIED:
                self.table.resize(0)
        self.table.resize(wanted)
        self._bytes = wanted


class ExpectimaxSearch:
    can_rank = True

    def __init__(
        self,
        position: Timeline,
        make_network: Callable[[], ValueFunction],
        transpositions: TranspositionTable,
    ) -> None:
        self._position, self._make_network, self._transpositions = position, make_network, transpositions
        self._threads = [self._new_thread(0)]
        self._listed: dict[tuple[int, ...], float] = {}  # by their start, the work that turns were listed for

    def run(self, clock: TimeManager, question: Question, stop: Stop | None) -> Slices[None]:
        for this_round in clock.rounds():
            if (yield from self.deepen(this_round.part(), question, stop)) or is_set(stop):
                return

    def deepen(self, limits: Limits, question: Question, stop: Stop | None) -> Slices[bool]:
        """Returns whether there is nothing left to search."""
        clock = TimeManager(limits)
        shares, evaluations = limits.budgets(), max(limits.likely_work(_EVALUATIONS_PER_SECOND), 1)
        for thread in range(len(self._threads), len(shares)):
            self._threads.append(self._new_thread(thread))
            self._threads[-1].add(self._threads[0].ranked())
        pairs = zip(self._threads, shares, strict=False)
        goals = [limits.work and share.work + one.evaluations for one, share in pairs]
        self._transpositions.make_room(evaluations, limits.memory)
        yield from self._widen(question, self._evaluations + evaluations)
        budgets = [Budget(clock.part().seconds, goal) for goal in goals]
        jobs = [
            one.deepen(budget, question.asked, seconds_left_in_slice)
            for one, budget in zip(self._threads, budgets, strict=False)
        ]
        return any((yield from run_long_jobs(jobs, budgets, stop)))

    def ranking(self, question: Question) -> Slices[Ranking]:
        deepest = max(self._threads, key=lambda one: one.progress)
        if unlisted := [start for start in ([], *question.asked) if tuple(start) not in self._listed]:
            known, deepest = deepest.ranked(), self._new_thread(0)  # so that asking changes no later result
            deepest.add(known)
            for start in unlisted:
                deepest.add((yield from _candidates(deepest, start, 1)))
        lines = [Line(candidate.moves, candidate.value) for candidate in deepest.ranked()]
        return Ranking(
            best_of_each_first_move(lines, question.first_move_key)[: question.top],
            "expectimax",
            self._evaluations,
            asked=[next(line for line in lines if line.codes[: len(s)] == s) for s in question.asked],
            alternatives=lines if question.wants_alternatives else (),
        )

    @property
    def _evaluations(self) -> int:
        return sum(one.evaluations for one in self._threads)

    def _new_thread(self, thread: int) -> Expectimax:
        return Expectimax(self._position, self._make_network(), self._transpositions.table, 0, thread)

    def _widen(self, question: Question, evaluations: float) -> Slices[None]:
        """The more work there is to spend, the more turns are worth trying."""
        for start in ([], *question.asked):
            if evaluations >= _GROWTH * self._listed.get(tuple(start), 0):
                candidates = yield from _candidates(self._threads[0], start, evaluations)
                self._listed[tuple(start)] = evaluations
                for one in self._threads:
                    one.add(candidates)


def _candidates(thread: Expectimax, start: list[int], evaluations: float) -> Slices[list[Candidate]]:
    candidates = []
    for candidate in thread.list_candidates(start, evaluations):
        candidates.append(candidate)
        yield None
    return candidates


def search(
    position: Timeline, make_network: Callable[[], ValueFunction], limits: Limits, top: int, stop: Stop | None
) -> Ranking:
    """A search whose table is then dropped."""
    once = ExpectimaxSearch(position, make_network, TranspositionTable(limits.threads))
    finish_on_workers(once.deepen(limits, Question(top), stop))
    return finish(once.ranking(Question(top)))
