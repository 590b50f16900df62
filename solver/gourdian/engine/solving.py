"""`gourdian.solve`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from gourdian.engine import expectimax
from gourdian.engine.solution import Solution, why_stopped
from gourdian.errors import GourdianError, PositionError, require_ordered, whole_number
from gourdian.model.evaluators import Evaluator, find_evaluator
from gourdian.model.prover import SOLVER_MEMORY, ProvenLine, provable_view
from gourdian.model.state import MAX_DEAL, State, View, as_moves, checked_position
from gourdian.runtime.limits import DEFAULT_MEMORY, Limits, Stop, TimeManager
from gourdian_ext.core import Timeline

DEFAULT_SECONDS, BEST_DEAL_SECONDS = 10.0, 240.0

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
    best_deal: bool = False,
    memory: int = DEFAULT_MEMORY,
    threads: int = 1,
    stop: Stop | None = None,
) -> Solution:
    """The expected final score of a solitaire position under best play: exact, or between proven bounds.

    With a `deal`, or the deck's `order` from the top, it is the best score for a player who knows those
    draws. With `best_deal` it is the highest score over all orders of the deck, from the opening. It stops
    after `time` seconds or `nodes`, whichever comes first (by default 10 seconds, or 240 for the best deal),
    or when `stop` is set.
    """
    seconds = BEST_DEAL_SECONDS if best_deal else DEFAULT_SECONDS
    clock = TimeManager(Limits.checked(time, ("nodes", nodes), threads, memory, seconds))
    position = checked_position(position)
    variant = position._variant
    if variant.seats > 1:
        raise PositionError("only solitaire positions can be solved; for hidden hands, ask for a hint")
    view = provable_view(position._timeline, variant.forgotten_cards)
    if (deal is not None) + (order is not None) + bool(best_deal) > 1:
        raise GourdianError(
            "give a deal or an order, not both" + ", and neither with best_deal" * bool(best_deal)
        )
    evaluator = find_evaluator(variant, None)
    if best_deal:
        if variant.write_position(view) != variant.write_position(variant.opening()):
            raise PositionError("the best deal is found from the opening, before any card is dealt")
        found = variant.search_best_deal(evaluator.network, clock, stop, time is None and nodes is None)
        return _with_known_draws(position, "best_deal", found, evaluator, clock, stop)
    if deal is not None or order is not None:
        deal = None if deal is None else whole_number("deal", deal, 0, MAX_DEAL)
        found = variant.search_known_shuffle(position._timeline, deal, order, evaluator.network, clock, stop)
        objective = "known_order" if deal is None else "known_deal"
        return _with_known_draws(position, objective, found, evaluator, clock, stop)

    stored = variant.stored_bounds(position._timeline)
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


def _with_known_draws(
    position: State | View,
    objective: str,
    found: tuple[ProvenLine, str],
    evaluator: Evaluator,
    clock: TimeManager,
    stop: Stop | None,
) -> Solution:
    (line, record), variant, end = found, position._variant, position._timeline.copy()
    for code in line.codes:
        end.push(code)
    return Solution(
        objective=objective,
        exact=line.exact,
        lower=line.lower,
        upper=line.upper,
        estimate=min(max(evaluator.network().value_of(end), line.lower), line.upper),
        moves=tuple(as_moves(variant, line.codes)),
        stopped=None if line.exact else why_stopped(clock, line.nodes, stop),
        nodes=line.nodes,
        seconds=clock.seconds_used,
        notes=(*variant.notes, *line.notes),
        record=record,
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
