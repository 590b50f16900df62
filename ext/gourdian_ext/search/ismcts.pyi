from gourdian_ext.core.timeline import Timeline
from gourdian_ext.search.budget import Budget
from gourdian_ext.search.evaluator import Evaluator

class Ismcts:
    def __init__(
        self,
        position: Timeline,
        evaluator: Evaluator,
        seed: int,
        memory: int,
        exploration: float,
        prior_visits: float = 0,
    ) -> None: ...
    @property
    def prior_visits(self) -> float: ...
    @property
    def node_count(self) -> int: ...
    @property
    def iterations(self) -> int: ...
    @property
    def moves(self) -> int: ...
    def run(self, budget: Budget) -> None: ...
    def branches(self, path: list[int]) -> list[tuple[int, int, float, float, float]]: ...
