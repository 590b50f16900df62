"""Which of two sets of weights plays better, on paired deals."""

from dataclasses import dataclass

import numpy as np

from gourdian.engine.default_policy import INSTANT_MARGIN, with_tie_break
from gourdian.model.evaluators import Evaluator
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.model.statistics import mean_and_error
from gourdian.model.variant import Variant
from gourdian.model.weights import WeightsFile
from gourdian.runtime.limits import Stop, is_set
from gourdian.runtime.slices import Slices
from gourdian_ext.search import Planner

_FEWEST_DEALS = 32
_DECISIVE = 4  # standard errors, after which more deals would not change the verdict


@dataclass(frozen=True)
class Comparison:
    """The challenger's lead: in solitaire in seeds a game, and otherwise in its share of the wins."""

    lead: float
    stderr: float | None
    deals: int
    seats: int

    @property
    def margin(self) -> str:
        """The size of the lead, for a sentence."""
        scale, unit = (1, "seeds a game") if self.seats == 1 else (100, "points of win rate")
        error = "" if self.stderr is None else f" ± {scale * self.stderr:.1f}"
        return f"{scale * abs(self.lead):.1f}{error} {unit}, over {self.deals:,} paired deals"


def compare(
    variant: Variant, challenger: WeightsFile, incumbent: WeightsFile, most_games: int, stop: Stop | None
) -> Slices[Comparison | None]:
    """Both play as the agent `instant`, but make no offers. With several seats, the challenger takes each in
    turn against the incumbent in all the others. It ends early once the verdict is plain. Returns None if it
    is stopped."""
    ours, theirs = (
        Planner(with_tie_break(Evaluator(variant, file, file.load(variant), ()).network()))
        for file in (challenger, incumbent)
    )
    seats, leads = variant.seats, list[float]()
    first_deal = FIRST_TRAINING_DEAL * (2 + challenger.checksum)  # new for each challenger
    for deal in range(first_deal, first_deal + max(most_games // max(seats, 2), _FEWEST_DEALS)):
        payoffs = []
        for seat in range(seats):
            planners = [ours if other == seat else theirs for other in range(seats)]
            payoffs.append((yield from _play(variant, planners, deal, stop))[seat])
        par = (yield from _play(variant, [theirs], deal, stop))[0] if seats == 1 else 1 / seats
        if is_set(stop):
            return None
        leads.append(sum(payoffs) / seats - par)
        lead, stderr = mean_and_error(np.array(leads))
        if len(leads) % _FEWEST_DEALS == 0 and abs(lead or 0) >= _DECISIVE * (stderr or 0):
            break
    return Comparison(round(lead or 0, 9), stderr, len(leads), seats)


def _play(variant: Variant, planners: list[Planner], deal: int, stop: Stop | None) -> Slices[list[float]]:
    """Each seat's payoff, which is 0 if it was stopped."""
    timeline = variant.opening()
    while not timeline.is_over:
        if is_set(stop):
            return [0.0] * variant.seats
        if (draw := timeline.dealt_move(deal)) is not None:
            timeline.push(draw)
            continue
        for move in planners[timeline.mover].best_turn(timeline.view(timeline.mover), INSTANT_MARGIN):
            timeline.push(move)
        yield
    return list(timeline.payoffs())
