"""Running the solitaire expectimax search on several threads."""

from collections.abc import Callable
from functools import partial

from gourdian.model.ranking import Line, Ranking
from gourdian.runtime.limits import Limits, Stop
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.search import EstimateTable, Expectimax, ValueFunction

_EVALUATIONS_PER_SECOND = 2_000_000  # roughly, on one thread
_BYTES_PER_EVALUATION = 4


def search(
    position: Timeline, make_network: Callable[[], ValueFunction], limits: Limits, top: int, stop: Stop | None
) -> Ranking:
    budgets = limits.budgets()
    evaluations = limits.likely_work(_EVALUATIONS_PER_SECOND)
    table = EstimateTable(int(min(limits.memory, evaluations * _BYTES_PER_EVALUATION)), len(budgets) > 1)
    first = Expectimax(position, make_network(), table, evaluations)
    searches = [first, *(first.twin(make_network(), thread) for thread in range(1, len(budgets)))]
    run_jobs([partial(one.run, budget) for one, budget in zip(searches, budgets, strict=True)], budgets, stop)

    lines: dict[int, Line] = {}
    for candidate in max(searches, key=lambda one: one.progress).ranked():
        lines.setdefault(candidate.moves[0], Line(candidate.moves, candidate.value))
    return Ranking(list(lines.values())[:top], "expectimax", sum(one.evaluations for one in searches))
