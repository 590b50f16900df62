"""`gourdian.solve`."""

from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from gourdian.errors import PositionError, UnknownCardsError
from gourdian.learning.library import find_judge
from gourdian.search import expectimax
from gourdian.search.exact import Prover
from gourdian.search.limits import DEFAULT_MEMORY, Limits, Stop, run_jobs
from gourdian.state import Move, State, View, as_moves
from gourdian_ext.search.budget import Budget

DEFAULT_SECONDS = 10.0

_FIRST_TRY = 0.05  # of the time
_ESTIMATE_SHARE = 0.1
_MOST_ESTIMATE_SECONDS = 2.0
_MOST_ESTIMATE_EVALUATIONS = 200_000


@dataclass(frozen=True)
class Solution:
    objective: str  # "expected": the expected final score under best play
    exact: bool
    lower: float  # proven, as is `upper`; they are equal when exact
    upper: float
    estimate: float  # between them; only a guess unless exact
    moves: tuple[Move, ...]  # the best turn; unless exact, the one that the estimate prefers
    stopped: str | None  # "time", "nodes", "memory" or "interrupt"; None when exact
    nodes: int
    seconds: float
    notes: tuple[str, ...]


def solve(
    position: State | View,
    *,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int = 1,
    stop: Stop | None = None,
) -> Solution:
    """The expected final score of a solitaire position under best play: exact, or between proven limits.

    It stops after `time` seconds or `nodes`, whichever comes first (by default 10 seconds), or when `stop`
    is set.
    """
    limits = Limits.checked(time, ("nodes", nodes), threads, memory, DEFAULT_SECONDS)
    variant, view = position._variant, position._timeline.view(0)
    if variant.seats == 1 and view.has_unknown_cards and not view.is_over:
        raise UnknownCardsError(
            f"{variant.forgotten_cards(view)}, and solving needs them all: list the whole pile under "
            "`discard`, or ask for a hint, which samples them"
        )
    prover = variant.prover(view, limits.memory * 3 // 4)
    if prover is None:
        raise PositionError("only solitaire positions can be solved; for hidden hands, ask for a hint")

    started, whole = monotonic(), Budget(limits.seconds, limits.work)
    guess = None
    if limits.seconds is not None:
        _close_in(prover, Budget(limits.seconds * _FIRST_TRY, limits.work), stop)
    else:
        _close_in(prover, whole, stop)
    if not prover.proven.exact:
        guess = _guess(position, limits, stop)
        if prover.nodes < whole.work:
            _close_in(prover, whole, stop)

    proven, seconds = prover.proven, monotonic() - started
    if guess is None or proven.exact:
        value, moves = proven.lower, tuple(as_moves(variant, proven.turn))
        return Solution(
            "expected", True, value, value, value, moves, None, prover.nodes, seconds, prover.notes
        )
    estimate = min(max(guess[0], proven.lower), proven.upper)
    return Solution(
        "expected",
        False,
        proven.lower,
        proven.upper,
        estimate,
        tuple(as_moves(variant, guess[1])),
        _reason(prover, whole, stop),
        prover.nodes,
        seconds,
        prover.notes,
    )


def _close_in(prover: Prover, budget: Budget, stop: Stop | None) -> None:
    run_jobs([partial(prover.close_in, budget)], [budget], stop)


def _guess(position: State | View, limits: Limits, stop: Stop | None) -> tuple[float, list[int]]:
    """The value and the turn that the learned search gives."""
    view, judge = position._timeline.view(0), find_judge(position._variant, None)
    if view.is_chance:
        return judge.network().judge(view), []
    if limits.seconds is None:
        brief = replace(limits, work=_MOST_ESTIMATE_EVALUATIONS)
    else:
        brief = replace(
            limits, seconds=min(limits.seconds * _ESTIMATE_SHARE, _MOST_ESTIMATE_SECONDS), work=None
        )
    brief = replace(brief, megabytes=max(limits.megabytes // 4, 1))
    [line] = expectimax.search(view, judge.network, brief, 1, stop).lines
    return line.value, line.codes


def _reason(prover: Prover, budget: Budget, stop: Stop | None) -> str:
    if stop is not None and stop.is_set():
        return "interrupt"
    if prover.nodes >= budget.work:
        return "nodes"
    return "time" if budget.time_is_up else "memory"  # the solver's stack holds only so many turns
