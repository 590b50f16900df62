"""Running the solitaire expectimax search on several threads."""

from collections.abc import Callable
from functools import partial

from gourdian.search.limits import Limits, Stop, run_jobs
from gourdian.search.ranking import Line, Ranking
from gourdian_ext.core.timeline import Timeline
from gourdian_ext.search.evaluator import ValueFunction
from gourdian_ext.search.expectimax import EstimateTable, Expectimax

# A table far larger than a search can fill costs more in page faults than it saves.
_BYTES_PER_SECOND = 8_000_000
_BYTES_PER_EVALUATION = 4


def search(
    position: Timeline, make_judge: Callable[[], ValueFunction], limits: Limits, top: int, stop: Stop | None
) -> Ranking:
    budgets = limits.budgets()
    table = EstimateTable(_table_size(limits))
    searches = [Expectimax(position, make_judge(), table, thread) for thread in range(len(budgets))]
    run_jobs([partial(one.run, budget) for one, budget in zip(searches, budgets, strict=True)], budgets, stop)

    lines: dict[int, Line] = {}
    for candidate in max(searches, key=lambda one: one.progress).ranked():
        lines.setdefault(candidate.moves[0], Line(candidate.moves, candidate.value))
    return Ranking(list(lines.values())[:top], "expectimax", sum(one.evaluations for one in searches))


def _table_size(limits: Limits) -> int:
    sizes = [limits.memory]
    if limits.seconds is not None:
        sizes.append(int(limits.seconds * limits.threads * _BYTES_PER_SECOND))
    if limits.work is not None:
        sizes.append(limits.work * _BYTES_PER_EVALUATION)
    return min(sizes)
