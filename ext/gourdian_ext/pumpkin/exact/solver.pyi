from gourdian_ext.core.timeline import Timeline
from gourdian_ext.pumpkin.relaxed.expected import ExpectedLimit
from gourdian_ext.search.budget import Budget
from gourdian_ext.search.evaluator import ValueFunction
from gourdian_ext.search.proofs import ProofTable

def proof_table(position: Timeline, memory: int) -> ProofTable: ...
def counted_limit(position: Timeline) -> int: ...

class Solver:
    def __init__(
        self,
        position: Timeline,
        proofs: ProofTable,
        ladder: ExpectedLimit | None,
        judge: ValueFunction | None,
        pruning: int,
        thread: int,
    ) -> None: ...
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
        aim: int = ...,
        bar: float = ...,
    ) -> tuple[float, float, list[int]]: ...
