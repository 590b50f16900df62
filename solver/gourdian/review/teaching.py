"""Checking a turn as it is played, for a game that stops at a large mistake."""

from gourdian.engine.turns import AskedTurn, read_asked
from gourdian.model.state import State, View, checked_position
from gourdian.review.appraisal import Appraiser
from gourdian.review.results import JudgedTurn
from gourdian.review.turns import DEFAULT_SAMPLES
from gourdian.runtime.limits import Limits, Stop, is_set
from gourdian.runtime.slices import Slices, paced

LARGE_SCORE, LARGE_CHANCE = 2.0, 0.08
_FIRST_LOOK = 0.1  # of a review's work


def large_mistake(
    position: State | View, turn: AskedTurn, *, least: float | None = None, stop: Stop | None = None
) -> Slices[JudgedTurn | None]:
    """The verdict that a review would give, if the turn is a mistake that costs `least` or more.

    Most turns are passed after a first look, with a tenth of a review's work. `turn` is the mover's moves
    from `position`, as far as they can be planned at once.
    """
    return paced(_large_mistake(checked_position(position), turn, least, stop))


def _large_mistake(
    position: State | View, turn: AskedTurn, least: float | None, stop: Stop | None
) -> Slices[JudgedTurn | None]:
    variant, view = position._variant, position._timeline.view(position.player)
    [played] = read_asked(variant, view, [turn])
    least = (LARGE_SCORE if variant.seats == 1 else LARGE_CHANCE) if least is None else least
    appraiser = Appraiser(variant, Limits(None, None), DEFAULT_SAMPLES, 0, stop)
    yield None
    if (yield from appraiser.judged(view, played, _FIRST_LOOK)).cost < least / 2:
        return None
    judged = yield from appraiser.judged(view, played)
    return judged if judged.is_mistake and judged.cost >= least and not is_set(stop) else None
