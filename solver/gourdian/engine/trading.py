"""What offers and answers are worth beside the turns that a search has ranked."""

import math
from typing import NamedTuple

from gourdian.engine.guide import Guide
from gourdian.engine.turns import after
from gourdian.model.ranking import Line
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline

# In chances of winning.
_FLATTERY = 0.025  # taken off an offer's gain, since the best of many noisy estimates flatters itself
# What a search must find in an offer that its guide would decline. Only money cannot be taken back.
_CLEAR_GAIN_IF_PAID, _CLEAR_GAIN = 0.02, 0.15

_LEAST_SHARE = 0.25  # of the worlds, in which an offer must be taken to be worth making
_WORLDS = 8  # in which to put an offer that the trees have valued


class _Offer(NamedTuple):
    code: int
    share: float  # of the worlds, in which it is taken
    before: float  # the planner's value of the turn
    traded: float  # the same once the offer is taken

    def gain(self, chance: float) -> float:
        """Where the search's `chance` of winning is nearer 0 or 1 than the planner's, less is at stake."""
        searched, planned = _openness(chance), max(_openness(self.before), _openness(self.traded))
        stake = searched / planned if searched < planned else 1
        return self.share * ((self.traded - self.before) * stake - _FLATTERY)


def _openness(chance: float) -> float:
    """How fast a chance of winning moves with its log odds."""
    return max(chance * (1 - chance), 0)


class Trading:
    def __init__(self, view: Timeline, guide: Guide, seed: int) -> None:
        self._view, self._guide, self._seed = view, guide, seed
        offers = map(_Offer._make, guide.trader.offers(view, seed) if guide.trader else [])
        self._offers = [offer for offer in offers if offer.share >= _LEAST_SHARE]

    def with_offers(self, lines: list[Line], wanted: int) -> list[Line]:
        """`lines` are best first. Offers that gain nothing are added only to make up the `wanted` number."""
        best = lines[0]
        offers = [Line([o.code], best.value + o.gain(best.value), best.stderr) for o in self._offers]
        offers.sort(key=lambda offer: -offer.value)
        gaining = sum(offer.value > best.value for offer in offers)
        return lines + offers[: max(gaining, wanted - len(lines))]

    def capped(self, line: Line, lines: list[Line]) -> Line:
        """A trade that should not come about is worth no more than the best of `lines` without one."""
        if not self.is_trade(line):
            return line
        best = next((other for other in lines if not self.is_trade(other)), None)
        if best is None or line.value < best.value:
            return line
        if self._guide.variant.is_acceptance(line.codes[0]):
            noise = 2 * math.hypot(line.stderr or 0, best.stderr or 0)
            is_sound = line.value > best.value + self._clear_gain(line) + noise or self._accepts(self._view)
        else:
            is_sound = self._may_be_taken(line.codes)
        return line if is_sound else line._replace(value=math.nextafter(best.value, -math.inf))

    def is_trade(self, line: Line) -> bool:
        variant = self._guide.variant
        return variant.is_offer(line.codes[-1]) or variant.is_acceptance(line.codes[0])

    def _clear_gain(self, acceptance: Line) -> float:
        seat, traded = self._view.mover, after(self._view, acceptance.codes[:1])
        return _CLEAR_GAIN_IF_PAID if traded.scores()[seat] > self._view.scores()[seat] else _CLEAR_GAIN

    def _accepts(self, position: Timeline) -> bool:
        return self._guide.variant.is_acceptance(self._guide.sensible_turn(position, position.mover)[0])

    def _may_be_taken(self, codes: list[int]) -> bool:
        seeds = (derived_seed(self._seed, world) for world in range(_WORLDS))
        return any(self._accepts(after(self._view.sample(self._view.mover, seed), codes)) for seed in seeds)
