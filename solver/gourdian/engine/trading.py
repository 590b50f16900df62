"""What offers and answers are worth beside the turns that a search has ranked.

A trade's value is always the search's estimate. Where the engine does not trust that, the turn gets a
handicap, which only ranks it lower, and a caution that says why.
"""

import math
from typing import NamedTuple

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.turns import after
from gourdian.model.ranking import JUST_BEHIND, Line, OfferOdds
from gourdian.runtime.limits import derived_seed
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

# In chances of winning.
_GAIN_ERROR = (
    0.025  # an offer must gain more than this, since the highest of many estimates is biased upwards
)
# The gain that a search must find to accept an offer that its default policy would decline. It is smaller if
# the offer pays money, which no Farmer card can take back.
_CLEAR_GAIN_IF_PAID, _CLEAR_GAIN = 0.02, 0.15

_LEAST_SECONDS = 0.02
_LEAST_CHANCE = 0.25  # of being taken, for the search to propose an offer
_HANDS_WITHOUT_TRADER = 8

_UNCLEAR_OFFER = "The gain is too small to tell from the error of the estimate, so the offer is not advised."
_TWO_SEATS = (
    "With two players no trade helps both, so one that the rival takes is probably misjudged. "
    "The offer is not advised."
)
_NEVER_TAKEN = "The offer was declined in every sampled deal, so its lead is only noise."
_UNCLEAR_ACCEPTANCE = (
    "By the cards and money alone this trade is a poor one, and the search found no clear gain to outweigh "
    "that. Declining is advised."
)


class _Appraisal(NamedTuple):
    taken: int  # of the sampled hands
    hands: int
    without: float  # the planner's value of the turn
    traded: float  # the same once the offer is taken

    def odds(self, value: float) -> OfferOdds:
        """`value` is the search's without the offer. If that is nearer 0 or 1 than the planner's, less is at
        stake."""
        searched, planned = (
            _logistic_slope(value),
            max(_logistic_slope(self.without), _logistic_slope(self.traded)),
        )
        gain = (self.traded - self.without) * (searched / planned if searched < planned else 1)
        return _odds(self.taken, self.hands, min(max(gain, -value), 1 - value) if self.taken else None)


def _odds(taken: int, hands: int, gain: float | None) -> OfferOdds:
    chance = taken / hands
    return OfferOdds(chance, math.sqrt(chance * (1 - chance) / hands) or None, gain)


def _logistic_slope(chance: float) -> float:
    """How fast a chance of winning moves with its log odds."""
    return max(chance * (1 - chance), 0)


class Trading:
    def __init__(self, view: Timeline, default_policy: DefaultPolicy, seed: int) -> None:
        self._view, self._default_policy, self._seed = view, default_policy, seed
        self._variant, self._trader = default_policy.variant, default_policy.trader
        self._proposals: list[int] | None = None
        self._appraisals: dict[tuple[int, ...], _Appraisal] = {}

    def find_offers(self, seconds: float | None) -> Slices[None]:
        """Once, and only if a search of so many `seconds` can spare the few milliseconds."""
        if self._proposals is None and self._trader and (seconds is None or seconds >= _LEAST_SECONDS):
            proposals = []
            for code in self._trader.promising(self._view, self._seed):
                yield None
                if (appraisal := self._appraisal([code])).taken >= _LEAST_CHANCE * appraisal.hands:
                    proposals.append(code)
            self._proposals = proposals

    def with_offers(self, lines: list[Line], wanted: int) -> list[Line]:
        """`lines` are best first. An offer that is not advised is added only to make up the number."""
        offers = sorted(
            (self.priced(code, lines[0]) for code in self._proposals or ()), key=lambda o: -o.merit
        )
        advised = sum(offer.merit > lines[0].merit for offer in offers)
        return lines + offers[: max(advised, wanted - len(lines))]

    def can_price(self, codes: list[int]) -> bool:
        return self._trader is not None and self._variant.is_offer(codes[0])

    def priced(self, offer: int, best: Line) -> Line:
        """An offer as the next move. If it is declined, the `best` turn without one can still be made."""
        odds = self._appraisal([offer]).odds(best.value)
        gain, has_third_seat = odds.gain or 0, self._variant.seats > 2
        gap_stderr = math.hypot(gain * (odds.chance_stderr or 0), odds.chance * _GAIN_ERROR)
        distrusted = _GAIN_ERROR if has_third_seat else max(gain, _GAIN_ERROR)
        return Line(
            [offer],
            best.value + odds.chance * gain,
            math.hypot(best.stderr or 0, gap_stderr) or None,
            gap_stderr=gap_stderr or None,
            handicap=odds.chance * distrusted + JUST_BEHIND,
            caution=_UNCLEAR_OFFER if has_third_seat else _TWO_SEATS,
            offer=odds,
        )

    def vetted(self, line: Line, lines: list[Line]) -> Line:
        """A searched turn. If it is a trade that should not come about, it ranks behind the best of `lines`
        that is none."""
        if not self.is_trade(line):
            return line
        best = next((other for other in lines if not self.is_trade(other)), None)
        if self._variant.is_offer(line.codes[-1]):
            odds = self._odds_of(line)
            line = line._replace(offer=odds)
            is_sound, caution = odds.chance > 0, _NEVER_TAKEN
        else:
            is_sound, caution = best is None or self._is_worth_accepting(line, best), _UNCLEAR_ACCEPTANCE
        return line if is_sound or best is None else line.behind(best.merit - JUST_BEHIND, caution)

    def is_trade(self, line: Line) -> bool:
        return self._variant.is_offer(line.codes[-1]) or self._variant.is_acceptance(line.codes[0])

    def _appraisal(self, codes: list[int]) -> _Appraisal:
        assert self._trader is not None
        if (key := tuple(codes)) not in self._appraisals:
            position = after(self._view, codes[:-1])
            self._appraisals[key] = _Appraisal(*self._trader.appraise(position, self._seed, codes[-1]))
        return self._appraisals[key]

    def _odds_of(self, offer: Line) -> OfferOdds:
        if self._trader is not None:
            return self._appraisal(offer.codes).odds(min(max(offer.value, 0), 1))
        seeds = (derived_seed(self._seed, hand) for hand in range(_HANDS_WITHOUT_TRADER))
        asked = (after(self._view.sample(self._view.mover, seed), offer.codes) for seed in seeds)
        return _odds(sum(map(self._accepts, asked)), _HANDS_WITHOUT_TRADER, None)

    def _is_worth_accepting(self, acceptance: Line, best: Line) -> bool:
        seat, traded = self._view.mover, after(self._view, acceptance.codes[:1])
        clear_gain = _CLEAR_GAIN_IF_PAID if traded.scores()[seat] > self._view.scores()[seat] else _CLEAR_GAIN
        noise = 2 * math.hypot(acceptance.stderr or 0, best.stderr or 0)
        return acceptance.value > best.value + clear_gain + noise or self._accepts(self._view)

    def _accepts(self, position: Timeline) -> bool:
        return self._variant.is_acceptance(self._default_policy.sensible_turn(position, position.mover)[0])
