"""Which offers to make, and what offers and answers are worth beside the turns that a search has ranked.

A trade's value is always an estimate. Where the engine does not advise the trade all the same, the turn gets
a handicap, which only ranks it lower, and a caution that says why.
"""

import math
from typing import NamedTuple

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.turns import after
from gourdian.model.ranking import CLOSE_CHANCE, JUST_BEHIND, Line, OfferOdds
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline
from gourdian_ext.search import Trader

_HANDS_WITHOUT_TRADER = 8

_SMALL_GAIN = "The offer is worth under a point, so the plainer turn is advised."
_TWO_SEATS = (
    "With two players no trade helps both, so one that the rival takes is probably misjudged. "
    "The offer is not advised."
)
_NEVER_TAKEN = "The offer was declined in every sampled deal, so its lead is only noise."
_DOUBTFUL_ACCEPTANCE = (
    "This lead is not clear enough, since whoever makes an offer tends to hold cards that suit it. "
    "Declining is advised."
)


class Appraisal(NamedTuple):
    """Of one offer, by the evaluator."""

    taken: int  # of the sampled hands
    hands: int
    without: float
    traded: float

    @property
    def worth(self) -> float:
        return self.taken / self.hands * (self.traded - self.without)

    def odds(self, value: float) -> OfferOdds:
        """`value` is the search's without the offer. If that is nearer 0 or 1 than the evaluator's, less is
        at stake."""
        searched, estimated = _logistic_slope(value), max(map(_logistic_slope, (self.without, self.traded)))
        gain = (self.traded - self.without) * (searched / estimated if searched < estimated else 1)
        return _odds(self.taken, self.hands, min(max(gain, -value), 1 - value) if self.taken else None)


def best_offer(trader: Trader, view: Timeline) -> int | None:
    """The one to make with no search, if any is worth making."""
    worths = {code: Appraisal(*trader.appraise(view, 0, code)).worth for code in trader.promising(view, 0)}
    best = max(worths, key=worths.__getitem__, default=None)
    return best if best is not None and worths[best] >= CLOSE_CHANCE else None


def can_help_both(view: Timeline) -> bool:
    """Whether a trade can raise the chances of both sides. With no third seat, they sum to 1."""
    return view.game.seats > 2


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
        self._appraisals: dict[tuple[int, ...], Appraisal] = {}

    def with_offers(self, lines: list[Line], wanted: int) -> list[Line]:
        """`lines` are best first. An offer that is not advised is added only to make up the number."""
        if self._trader is None or (len(lines) >= wanted and not can_help_both(self._view)):
            return lines
        if self._proposals is None:
            self._proposals = self._trader.promising(self._view, self._seed)
        offers = sorted((self.priced(code, lines[0]) for code in self._proposals), key=lambda one: -one.merit)
        advised = sum(offer.merit > lines[0].merit for offer in offers)
        return lines + offers[: max(advised, wanted - len(lines))]

    def can_price(self, codes: list[int]) -> bool:
        return self._trader is not None and self._variant.is_offer(codes[0])

    def priced(self, offer: int, best: Line) -> Line:
        """An offer as the next move. If it is declined, the `best` turn without one can still be made."""
        odds = self._appraisal([offer]).odds(best.value)
        worth, gap_stderr = odds.chance * (odds.gain or 0), abs(odds.gain or 0) * (odds.chance_stderr or 0)
        stderr = math.hypot(best.stderr or 0, gap_stderr)
        line = Line([offer], best.value + worth, stderr or None, gap_stderr=gap_stderr or None, offer=odds)
        if not can_help_both(self._view):
            return line.behind(best.merit - JUST_BEHIND, _TWO_SEATS)
        return line if worth >= CLOSE_CHANCE else line.behind(best.merit - JUST_BEHIND, _SMALL_GAIN)

    def vetted(self, line: Line, lines: list[Line]) -> Line:
        """A searched turn. If it is a trade that should not come about, it ranks behind the best of `lines`
        that is none."""
        if not self.is_trade(line):
            return line
        best = next((other for other in lines if not self.is_trade(other)), None)
        if self._variant.is_offer(line.codes[-1]):
            odds = self._odds_of(line)
            line, is_sound, caution = line._replace(offer=odds), odds.chance > 0, _NEVER_TAKEN
        else:
            is_sound, caution = best is None or self._is_worth_accepting(line, best), _DOUBTFUL_ACCEPTANCE
        return line if is_sound or best is None else line.behind(best.merit - JUST_BEHIND, caution)

    def is_trade(self, line: Line) -> bool:
        return self._variant.is_offer(line.codes[-1]) or self._variant.is_acceptance(line.codes[0])

    def _appraisal(self, codes: list[int]) -> Appraisal:
        assert self._trader is not None
        if (key := tuple(codes)) not in self._appraisals:
            position = after(self._view, codes[:-1])
            self._appraisals[key] = Appraisal(*self._trader.appraise(position, self._seed, codes[-1]))
        return self._appraisals[key]

    def _odds_of(self, offer: Line) -> OfferOdds:
        if self._trader is not None:
            return self._appraisal(offer.codes).odds(min(max(offer.value, 0), 1))
        seeds = (derived_seed(self._seed, hand) for hand in range(_HANDS_WITHOUT_TRADER))
        asked = (after(self._view.sample(self._view.mover, seed), offer.codes) for seed in seeds)
        return _odds(sum(map(self._accepts, asked)), _HANDS_WITHOUT_TRADER, None)

    def _is_worth_accepting(self, acceptance: Line, best: Line) -> bool:
        """A search's determinizations ignore why the offer was made, and a persistent rival would find its
        noise. So it overrules the default policy only for a clear gain, or for a win in every one."""
        if self._accepts(self._view) or acceptance.value >= 1 > best.value + CLOSE_CHANCE:
            return True
        if self._trader is None or acceptance.stderr is None:
            return False
        noise = max(2 * math.hypot(acceptance.stderr, best.stderr or 0), CLOSE_CHANCE)
        return acceptance.value - self._trader.wariness(self._view) > best.value + noise

    def _accepts(self, position: Timeline) -> bool:
        return self._variant.is_acceptance(self._default_policy.sensible_turn(position, position.mover)[0])
