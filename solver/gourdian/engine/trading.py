"""What offers and answers are worth beside the turns that a search has ranked."""

import math
from typing import NamedTuple

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.turns import after
from gourdian.model.ranking import Line
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline

# In chances of winning.
_FLATTERY = 0.025  # taken off an offer's gain, since the best of many noisy estimates flatters itself
# What a search must find in an offer that its default policy would decline. Only money cannot be taken back.
_CLEAR_GAIN_IF_PAID, _CLEAR_GAIN = 0.02, 0.15

_LEAST_SECONDS = 0.02
_TRADER_WORLDS = 32  # as in trader.pxi
_WORLDS = 8  # in which to put an offer that the trees have valued

_HELD_BACK = (
    "An offer is accepted only for a clear gain. The search found none, so it shows accepting no higher "
    "than declining."
)


class _Offer(NamedTuple):
    code: int
    share: float  # of the worlds, in which it is taken
    before: float  # the planner's value of the turn
    traded: float  # the same once the offer is taken

    def line(self, best: Line, seats: int) -> Line:
        """Where the search's chance of winning is nearer 0 or 1 than the planner's, less is at stake.

        With two seats no trade helps both, so one that a sound rival takes is one that we have misjudged.
        """
        searched, planned = _openness(best.value), max(_openness(self.before), _openness(self.traded))
        stake = searched / planned if searched < planned else 1
        gain = (self.traded - self.before) * stake - _FLATTERY
        gain = gain if seats > 2 else min(gain, 0)
        share_error = math.sqrt(self.share * (1 - self.share) / _TRADER_WORLDS)
        stderr = math.hypot(best.stderr or 0, gain * share_error)
        return Line([self.code], best.value + self.share * gain, stderr or None)


def _openness(chance: float) -> float:
    """How fast a chance of winning moves with its log odds."""
    return max(chance * (1 - chance), 0)


class Trading:
    def __init__(self, view: Timeline, default_policy: DefaultPolicy, seed: int) -> None:
        self._view, self._default_policy, self._seed = view, default_policy, seed
        self._offers: list[_Offer] | None = None

    def find_offers(self, seconds: float | None) -> None:
        """Once, and only if a search of so many `seconds` can spare the few milliseconds."""
        if (
            self._offers is None
            and self._default_policy.trader
            and (seconds is None or seconds >= _LEAST_SECONDS)
        ):
            self._offers = [
                _Offer(*offer) for offer in self._default_policy.trader.offers(self._view, self._seed)
            ]

    def with_offers(self, lines: list[Line], wanted: int) -> list[Line]:
        """`lines` are best first. Offers that gain nothing are added only to make up the `wanted` number."""
        best, seats = lines[0], self._view.game.seats
        offers = sorted(
            (offer.line(best, seats) for offer in self._offers or ()), key=lambda line: -line.value
        )
        gaining = sum(offer.value > best.value for offer in offers)
        return lines + offers[: max(gaining, wanted - len(lines))]

    def capped(self, line: Line, lines: list[Line]) -> Line:
        """A trade that should not come about is worth no more than the best of `lines` without one."""
        if not self.is_trade(line):
            return line
        best = next((other for other in lines if not self.is_trade(other)), None)
        if best is None or line.value < best.value:
            return line
        if self._default_policy.variant.is_acceptance(line.codes[0]):
            noise = 2 * math.hypot(line.stderr or 0, best.stderr or 0)
            is_sound = line.value > best.value + self._clear_gain(line) + noise or self._accepts(self._view)
        else:
            is_sound = self._may_be_taken(line.codes)
        return line if is_sound else line._replace(value=math.nextafter(best.value, -math.inf))

    def notes(self, lines: list[Line]) -> tuple[str, ...]:
        """For `lines` that have been capped, best first."""
        level = (line for line in lines[1:] if math.isclose(line.value, lines[0].value, abs_tol=1e-9))
        return (
            (_HELD_BACK,)
            if any(self._default_policy.variant.is_acceptance(one.codes[0]) for one in level)
            else ()
        )

    def is_trade(self, line: Line) -> bool:
        variant = self._default_policy.variant
        return variant.is_offer(line.codes[-1]) or variant.is_acceptance(line.codes[0])

    def _clear_gain(self, acceptance: Line) -> float:
        seat, traded = self._view.mover, after(self._view, acceptance.codes[:1])
        return _CLEAR_GAIN_IF_PAID if traded.scores()[seat] > self._view.scores()[seat] else _CLEAR_GAIN

    def _accepts(self, position: Timeline) -> bool:
        return self._default_policy.variant.is_acceptance(
            self._default_policy.sensible_turn(position, position.mover)[0]
        )

    def _may_be_taken(self, codes: list[int]) -> bool:
        seeds = (derived_seed(self._seed, world) for world in range(_WORLDS))
        return any(self._accepts(after(self._view.sample(self._view.mover, seed), codes)) for seed in seeds)
