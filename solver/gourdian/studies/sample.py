"""A study's statistics. The games and seats of one deal share their cards, so the deal is the unit."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from gourdian.matches.game_result import GameResult
from gourdian.matches.runner import Deal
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
    """The games at some of a study's tables, as arrays by deal, table and seat."""

    def __init__(self, deals: Sequence[Deal], tables: Mapping[int, Variant]) -> None:
        """`tables` are by their games' places in a deal."""
        self._games = [deal[table] for deal in deals for table in tables]
        self._shape = len(deals), len(tables)
        self._accountants = [variant.accountant() for variant in tables.values()]
        seats = next(iter(tables.values())).seats
        self._scores = np.reshape([game.scores for game in self._games], (*self._shape, seats))
        self._payoffs = np.reshape([game.payoffs for game in self._games], (*self._shape, seats))
        self._turns = self._from_accounts(lambda accounts: accounts.turns)

    def figures(self) -> Figures:
        cards = {card: name for one in self._accountants for card, name in one.cards.items()}
        others = {other: name for one in self._accountants for other, name in one.others.items()}
        return Figures(
            deals=self._shape[0],
            scores=_distribution(self._scores),
            lengths=_distribution(self._turns),
            seats=_seats(self._scores, self._payoffs, least=0.0),
            cards=tuple(self._card(*card) for card in cards.items()),
            others=tuple(self._card(*other) for other in others.items()),
        )

    def less(self, other: "Sample", name: str) -> PairedDifference:
        scores = self._scores - other._scores
        return PairedDifference(
            name,
            *mean_and_error(_by_deal(scores)),
            *mean_and_error(_by_deal(self._turns - other._turns)),
            _seats(scores, self._payoffs - other._payoffs, least=-1.0),
        )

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


def _seats(scores: Numbers, payoffs: Numbers, least: float) -> tuple[SeatFigures, ...]:
    """`least` is the lowest that a share of the win, or a difference of two, can be."""

    def figures(seat: int) -> SeatFigures:
        wins = _by_deal(payoffs[..., seat]) if scores.shape[-1] > 1 else None
        return SeatFigures(
            seat + 1,
            *mean_and_error(_by_deal(scores[..., seat])),
            *mean_and_error(wins),
            bounded_interval(wins, least, 1.0),
        )

    return tuple(map(figures, range(scores.shape[-1])))
