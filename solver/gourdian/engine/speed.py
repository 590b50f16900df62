"""How fast the engine runs, and a signature that changes only when its search does."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from time import perf_counter

from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import DEFAULT_MEMORY, Stop, checked_seconds, is_set
from gourdian_ext.core import Timeline
from gourdian_ext.search import Budget, Ismcts, Policy, Rollout

_GAMES_PER_BATCH = 2000
_ITERATIONS_PER_SEARCH = 10_000
_SIGNATURE_ITERATIONS = 1000
_EXPLORATION = 0.7


@dataclass(frozen=True)
class Speed:
    playouts_per_second: float
    moves_per_second: float  # in those playouts, draws included
    ismcts_iterations_per_second: float
    signature: str


def measure_speed(variant: Variant, seconds: float, seed: int, stop: Stop | None = None) -> Speed:
    """On one thread, with uniformly random moves from the opening to the end of the game."""
    seconds, random = checked_seconds("time", seconds), Policy(variant.engine)
    moves = []

    def play(batch: int) -> None:
        moves.append(random.play_games(variant.opening(), _GAMES_PER_BATCH, seed ^ batch)[0])

    def search(batch: int) -> None:
        grow_tree(dealt_opening(variant, batch), random, Budget(work=_ITERATIONS_PER_SEARCH), seed)

    batches_per_second = _rate(play, seconds / 2, stop)
    return Speed(
        playouts_per_second=_GAMES_PER_BATCH * batches_per_second,
        moves_per_second=sum(moves) / len(moves) * batches_per_second,
        ismcts_iterations_per_second=_ITERATIONS_PER_SEARCH * _rate(search, seconds / 2, stop),
        signature=signature(variant),
    )


def signature(variant: Variant) -> str:
    """A digest of fixed playouts and searches. It takes in only counts, so rounding hardly touches it."""
    counts: list[object] = []
    for policy in (Policy(variant.engine), variant.simple_policy()):
        counts.append(policy.play_games(variant.opening(), 100, 0)[0])
        tree = grow_tree(dealt_opening(variant, 0), policy, Budget(work=_SIGNATURE_ITERATIONS), 0)
        counts += [tree.node_count, [(move, visits) for move, visits, *_ in tree.branches([])]]
    return sha256(repr(counts).encode()).hexdigest()[:16]


def dealt_opening(variant: Variant, deal: int) -> Timeline:
    timeline = variant.opening()
    State(variant, timeline).draw_from(deal)
    return timeline


def grow_tree(position: Timeline, policy: Policy, budget: Budget, seed: int) -> Ismcts:
    tree = Ismcts(position, Rollout(policy), seed, DEFAULT_MEMORY * 2**20, _EXPLORATION)
    tree.run(budget)
    return tree


def _rate(run_batch: Callable[[int], None], seconds: float, stop: Stop | None) -> float:
    started, batches = perf_counter(), 0
    while batches == 0 or (perf_counter() - started < seconds and not is_set(stop)):
        run_batch(batches)
        batches += 1
    return batches / (perf_counter() - started)
