"""`gourdian.solve`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from gourdian.engine import expectimax
from gourdian.engine.solution import Solution, why_stopped
from gourdian.errors import GourdianError, PositionError, require_ordered, whole_number
from gourdian.model.evaluators import Evaluator, find_evaluator
from gourdian.model.prover import SOLVER_MEMORY, provable_view
from gourdian.model.state import MAX_DEAL, State, View, as_moves, checked_position
from gourdian.model.variant import StoredBounds
from gourdian.runtime.limits import DEFAULT_MEMORY, Limits, Stop, TimeManager
from gourdian_ext.core import Timeline

DEFAULT_SECONDS = 10.0

_RELAXATION_SHARE = 0.25  # of the limits, as are the next two
_FIRST_TRY = 0.05
_ESTIMATE_SHARE = 0.03
_MOST_ESTIMATE_SECONDS = 2.0


def solve(
    position: State | View,
    *,
    time: float | None = None,
    nodes: int | None = None,
    deal: int | None = None,
    order: str | Sequence[int | str] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int = 1,
    stop: Stop | None = None,
) -> Solution:
    """The expected final score of a solitaire position under best play: exact, or between proven bounds.

    With a `deal`, or the deck's `order` from the top, it is the best score for a player who knows those
    draws. It stops after `time` seconds or `nodes`, whichever comes first (by default 10 seconds), or when
    `stop` is set.
    """
    clock = TimeManager(Limits.checked(time, ("nodes", nodes), threads, memory, DEFAULT_SECONDS))
    position = checked_position(position)
    variant = position._variant
    if variant.seats > 1:
        raise PositionError("only solitaire positions can be solved; for hidden hands, ask for a hint")
    view = provable_view(position._timeline, variant.forgotten_cards)
    if deal is not None and order is not None:
        raise GourdianError("give a deal or an order, not both")
    stored, evaluator = variant.stored_bounds(position._timeline), find_evaluator(variant, None)
    if deal is not None or order is not None:
        return _solve_known_shuffle(
            State(variant, position._timeline.copy()), stored, deal, order, evaluator, clock, stop
        )

    prover = variant.prover(view, clock.limits.with_memory(SOLVER_MEMORY), evaluator.network)
    assert prover is not None
    proven = prover.proven
    proven.narrow(-math.inf, stored.expected, ())
    prover.relax(clock.part(_RELAXATION_SHARE).with_memory(SOLVER_MEMORY), stop)
    prover.solve(clock.part(_FIRST_TRY), stop, or_close_in=True)
    estimate, turn = (0.0, []) if proven.exact else _estimate(view, evaluator, clock, stop)
    prover.solve(clock.part(), stop, or_close_in=True)
    require_ordered(proven.lower, proven.upper)
    return Solution(
        objective="expected",
        exact=proven.exact,
        lower=proven.lower,
        upper=proven.lower if proven.exact else proven.upper,
        estimate=proven.lower if proven.exact else min(max(estimate, proven.lower), proven.upper),
        moves=tuple(as_moves(variant, proven.turn if proven.exact else turn)),
        stopped=None if proven.exact else why_stopped(clock, prover.nodes, stop),
        nodes=prover.nodes,
        seconds=clock.seconds_used,
        notes=(*variant.notes, *stored.notes),
    )


def _solve_known_shuffle(
    state: State,
    stored: StoredBounds,
    deal: int | None,
    order: str | Sequence[int | str] | None,
    evaluator: Evaluator,
    clock: TimeManager,
    stop: Stop | None,
) -> Solution:
    """The line is pushed on `state`."""
    variant, timeline = state._variant, state._timeline
    deal = None if deal is None else whole_number("deal", deal, 0, MAX_DEAL)
    line = variant.search_known_shuffle(
        timeline.view(0), stored.ceiling, deal, order, evaluator.network, clock, stop
    )
    for code in line.codes:
        timeline.push(code)
    upper = line.lower if line.exact else line.upper
    return Solution(
        objective="known_order" if deal is None else "known_deal",
        exact=line.exact,
        lower=line.lower,
        upper=upper,
        estimate=min(max(evaluator.network().value_of(timeline), line.lower), upper),
        moves=tuple(as_moves(variant, line.codes)),
        stopped=None if line.exact else why_stopped(clock, line.nodes, stop),
        nodes=line.nodes,
        seconds=clock.seconds_used,
        notes=(*variant.notes, *stored.notes, *line.notes),
        record=state.record(),
    )


def _estimate(
    view: Timeline, evaluator: Evaluator, clock: TimeManager, stop: Stop | None
) -> tuple[float, list[int]]:
    """The value and the turn that the learned search gives."""
    if view.is_chance:
        return evaluator.network().value_of(view), []
    brief = clock.part(_ESTIMATE_SHARE).with_memory(1 - SOLVER_MEMORY)
    brief = replace(brief, seconds=brief.seconds and min(brief.seconds, _MOST_ESTIMATE_SECONDS))
    [line] = expectimax.search(view, evaluator.network, brief, 1, stop).lines
    return line.value, line.codes
