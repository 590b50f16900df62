from gourdian_ext.core.timeline import Timeline
from gourdian_ext.search.budget import Budget

class Solver:
    def __init__(self, position: Timeline, memory: int) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def cut_short(self) -> bool: ...
    def sweep(
        self,
        path: list[int],
        budget: Budget,
        nodes: int = 0,
        turns: int = ...,
        narrow: bool = False,
        bar: float = ...,
    ) -> tuple[float, float, list[int]]: ...
