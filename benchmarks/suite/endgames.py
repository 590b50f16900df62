"""The exact solver on the tests' solitaire endgames, graded by the cards left. Farmageddon has no solver."""

import json
import math
import statistics
from collections import defaultdict
from collections.abc import Iterator

import gourdian
from benchmarks.analysis import ENDGAMES
from benchmarks.suite.figures import Figure
from benchmarks.suite.workload import Workload

_PER_GRADE, _PER_GRADE_WHEN_QUICK = 6, 3


def endgames(workload: Workload, seed: int) -> Iterator[Figure]:
    """A position that is not solved within the limit counts with the time that it used."""
    grades = defaultdict(list)
    for case in map(json.loads, ENDGAMES.read_text().splitlines()):
        grades[case["cards_left"]].append(case)
    for cards, cases in sorted(grades.items()):
        solutions = [
            _solved(case["position"], case["value"], workload.seconds)
            for case in cases[: _PER_GRADE_WHEN_QUICK if workload.quick else _PER_GRADE]
        ]
        solved = statistics.fmean(solution.exact for solution in solutions)
        seconds = statistics.fmean(solution.seconds for solution in solutions)
        yield Figure(
            "pumpkin endgames", f"{cards} cards, solved in {workload.seconds:g} s", 100 * solved, "%"
        )
        yield Figure("pumpkin endgames", f"{cards} cards, mean time", 1000 * seconds, "ms", "lower")
        gap = statistics.fmean(solution.upper - solution.lower for solution in solutions)
        yield Figure("pumpkin endgames", f"{cards} cards, mean gap between the limits", gap, "seeds", "lower")


def _solved(position: str, value: float | None, seconds: float) -> gourdian.Solution:
    """Speed means nothing with a wrong answer, so each is held against the stored one, if there is one."""
    solution = gourdian.solve(gourdian.loads(position), time=seconds)
    if value is not None and not math.isclose(
        value, min(max(value, solution.lower), solution.upper), abs_tol=1e-5
    ):
        raise gourdian.GourdianError(
            f"the solver gives {solution.lower} to {solution.upper}, not {value}, for:\n{position}"
        )
    return solution
