from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.search import Budget, ProofTable, ValueFunction

BYTES_PER_WIDTH: int

def with_known_draws(position: Timeline, deal: int | None, order: list[int]) -> Timeline: ...

class PerfectInformationGame(PumpkinGame): ...

class Ceilings:
    def __new__(cls, game: PumpkinGame, memory: int) -> Ceilings: ...
    @property
    def is_full(self) -> bool: ...

class Chains:
    def __new__(cls, game: PumpkinGame, memory: int) -> Chains: ...

class RealChanceTables:
    def __init__(self, position: Timeline, entries: object, losses: object, unit: int) -> None: ...

class RelaxedSearch:
    tables: RealChanceTables | None

class Relaxation(RelaxedSearch):
    def __new__(
        cls,
        position: Timeline,
        ceilings: Ceilings,
        memory: int,
        horizon: int = 0,
        most_cards_capped: int = 0,
        chains: Chains | None = None,
    ) -> Relaxation: ...
    @property
    def nodes(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    def upper_bound(self, budget: Budget, floor: float = 0) -> float: ...

def relaxed_turns(position: Timeline) -> list[tuple[int, int, tuple[int, int], int, int]]: ...
def list_arcs(
    position: Timeline, ceilings: Ceilings, nodes: bytes | None, turn: int, budget: Budget
) -> bytearray: ...
def turns_digest(position: Timeline) -> int: ...
def solve_pool(
    pool: int,
    first: int,
    last: int,
    jobs: object,
    steps: object,
    tables: object,
    workspace: object,
    discard_loss: int,
    position: Timeline | None,
    budget: Budget,
) -> bool: ...
def proof_table(position: Timeline, memory: int) -> ProofTable: ...
def counting_bound(position: Timeline) -> int: ...
def in_free_order(position: Timeline) -> Timeline: ...

class FreeOrderGame(PumpkinGame): ...

class Dealer:
    def __init__(self, ceilings: Ceilings) -> None: ...

class KnownDealer(Dealer):
    def __init__(self, relaxation: Relaxation) -> None: ...

class SketchedTurns: ...

class SketchSearch(SketchedTurns):
    def __init__(self, position: Timeline, dealer: Dealer, memory: int) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    def refutes(self, position: Timeline, target: int, level: int, budget: Budget) -> bool: ...

class Layer:
    def __new__(cls, width: int) -> Layer: ...

class RealTurns:
    def __init__(self, position: Timeline, sketches: SketchSearch, by_links: bool) -> None: ...

class BeamSearch(RealTurns):
    def find(self, target: int, width: int, evaluator: ValueFunction, budget: Budget) -> list[int] | None: ...

class DepthFirstSearch(RealTurns):
    def __init__(
        self,
        position: Timeline,
        sketches: SketchSearch,
        by_links: bool,
        target: int,
        looseness: int | None,
        memory: int,
    ) -> None: ...
    @property
    def target(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    @property
    def refutes(self) -> bool: ...
    def find(self, budget: Budget) -> list[int] | None: ...

class StratifiedRollouts:
    def __init__(self, evaluator: ValueFunction) -> None: ...
    @property
    def evaluations(self) -> int: ...
    def value(self, position: Timeline, paths: float, turns: int, seed: int) -> float: ...

class MoveOrdering: ...

class Solver(MoveOrdering):
    def __init__(
        self,
        position: Timeline,
        proofs: ProofTable,
        relaxation: Relaxation | None,
        evaluator: ValueFunction | None,
        pruning: int,
        thread: int,
    ) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def cut_short(self) -> bool: ...
    @property
    def worst_crossing(self) -> tuple[float, float]: ...
    def sweep(
        self,
        path: list[int],
        budget: Budget,
        nodes: int = 0,
        turns: int = ...,
        aim: int = ...,
        threshold: float = ...,
        resumes: bool = ...,
    ) -> tuple[float, float, list[int]]: ...
