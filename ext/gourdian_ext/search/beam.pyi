from gourdian_ext.core.timeline import Timeline
from gourdian_ext.search.budget import Budget
from gourdian_ext.search.planner import Planner

BYTES_PER_NODE: int

class Beam:
    def __new__(cls, start: Timeline, planner: Planner, width: int, margin: float) -> Beam: ...
    def run(self, budget: Budget) -> list[list[int]]: ...
