"""A study's statistics. The games and seats of one deal share their cards, so the deal is the unit."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from gourdian.matches.game_result import GameResult
from gourdian.matches.results import adjusted_mean
from gourdian.matches.tally import Deal
from gourdian.model.accounts import Accounts, Source
from gourdian.model.statistics import (
    Numbers,
    bounded_interval,
    mean_and_error,
    quantile_and_interval,
    ratio_and_error,
)
from gourdian.model.variant import Variant
from gourdian.studies.results import (
    CardFigures,
    Distribution,
    Figures,
    PairedDifference,
    Quantile,
    SeatFigures,
)

_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)


class Sample:
    """The games of some of a study's variants, as arrays by deal, variant and seat."""

    def __init__(self, name: str, deals: Sequence[Deal], variants: Mapping[int, Variant]) -> None:
        """`variants` are by their places in the study."""
        self.name, self._games = name, [deal[place] for deal in deals for place in variants]
        self._shape = len(deals), len(variants)
        self._accountants = [variant.accountant() for variant in variants.values()]
        by_seat = *self._shape, next(iter(variants.values())).seats
        self._scores = np.reshape([game.scores for game in self._games], by_seat)
        self._payoffs = np.reshape([game.payoffs for game in self._games], by_seat)
        self._adjusted = None
        if self._games and self._games[0].luck is not None:
            self._adjusted = self._payoffs - np.reshape([game.luck or () for game in self._games], by_seat)
        self._turns = self._from_accounts(lambda accounts: accounts.turns)
        self.uses = _by_deal(np.reshape([game.uses for game in self._games], self._shape))

    def figures(self) -> Figures:
        cards = {card: name for one in self._accountants for card, name in one.cards.items()}
        others = {other: name for one in self._accountants for other, name in one.others.items()}
        seats = _seats(self._scores, self._payoffs, self._adjusted, least=0.0)
        return Figures(
            self._shape[0],
            _distribution(self._scores),
            *_adjusted_score(seats),
            lengths=_distribution(self._turns),
            seats=seats,
            cards=tuple(self._card(*card) for card in cards.items()),
            others=tuple(self._card(*other) for other in others.items()),
        )

    def less(self, other: "Sample", varies_a_power: bool) -> PairedDifference:
        scores = self._scores - other._scores
        adjusted = (
            None if self._adjusted is None or other._adjusted is None else self._adjusted - other._adjusted
        )
        seats = _seats(scores, self._payoffs - other._payoffs, adjusted, least=-1.0)
        return PairedDifference(
            self.name,
            other.name,
            varies_a_power and self.is_unused and other.is_unused,
            *mean_and_error(_by_deal(scores)),
            *_adjusted_score(seats),
            *mean_and_error(_by_deal(self._turns - other._turns)),
            seats,
        )

    @property
    def is_unused(self) -> bool:
        """Whether it has games, and the varied power was used in none of them."""
        return bool(self._games) and not self.uses.any()

    def _card(self, card: Source, name: str) -> CardFigures:
        plays = _by_deal(self._from_accounts(lambda accounts: accounts.plays[card]))
        points = _by_deal(self._from_accounts(lambda accounts: accounts.points[card]))
        return CardFigures(
            card, name, *mean_and_error(plays), *mean_and_error(points), *ratio_and_error(points, plays)
        )

    def _from_accounts(self, measure: Callable[[Accounts], int]) -> Numbers:
        return np.array([measure(_accounts(game)) for game in self._games], float).reshape(self._shape)


def _accounts(game: GameResult) -> Accounts:
    assert game.accounts is not None
    return game.accounts


def _by_deal(values: Numbers) -> Numbers:
    return np.asarray(values.mean(axis=tuple(range(1, values.ndim))))


def _distribution(values: Numbers) -> Distribution:
    seen, counts = np.unique(values.astype(int), return_counts=True)
    return Distribution(
        *mean_and_error(_by_deal(values)),
        tuple(Quantile(level, *quantile_and_interval(values, level)) for level in _LEVELS),
        tuple(zip(seen.tolist(), counts.tolist(), strict=True)),
    )


def _seats(
    scores: Numbers, payoffs: Numbers, adjusted: Numbers | None, least: float
) -> tuple[SeatFigures, ...]:
    """`least` is the lowest that a share of the win, or a difference of two, can be."""
    has_wins = scores.shape[-1] > 1

    def figures(seat: int) -> SeatFigures:
        wins = _by_deal(payoffs[..., seat]) if has_wins else None
        less_luck = None if adjusted is None else _by_deal(adjusted[..., seat])
        return SeatFigures(
            seat + 1,
            *mean_and_error(_by_deal(scores[..., seat])),
            *mean_and_error(wins),
            bounded_interval(wins, least, 1.0),
            *adjusted_mean(less_luck, least if has_wins else None),
        )

    return tuple(map(figures, range(scores.shape[-1])))


def _adjusted_score(seats: Sequence[SeatFigures]) -> tuple[float | None, float | None]:
    """With several players luck is measured in wins, so no score is adjusted."""
    return (seats[0].adjusted, seats[0].adjusted_stderr) if len(seats) == 1 else (None, None)
