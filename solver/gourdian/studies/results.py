"""What a study finds. Its JSON has the same names.

A mean is None with no deals. An error is a standard error over deals, and None unless two deals differ.
Intervals are at 95% confidence.
"""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Quantile:
    level: float
    value: float | None
    low: float | None  # None if there are too few deals to tell, as is `high`
    high: float | None


@dataclass(frozen=True)
class Distribution:
    mean: float | None
    stderr: float | None
    quantiles: tuple[Quantile, ...]
    counts: tuple[tuple[int, int], ...]  # each value that came up, and how often


@dataclass(frozen=True)
class SeatFigures:
    seat: int  # from 1
    mean_score: float | None
    stderr: float | None
    win_rate: float | None  # shared wins are split; None in solitaire
    win_stderr: float | None
    win_interval: tuple[float, float] | None
    adjusted: float | None  # luck-adjusted, if luck was measured: the score in solitaire, else the win rate
    adjusted_stderr: float | None


@dataclass(frozen=True)
class CardFigures:
    """`plays` and `score` are for a game, and for all its seats together."""

    card: int | str
    name: str
    plays: float | None
    plays_stderr: float | None
    score: float | None
    score_stderr: float | None
    score_per_play: float | None  # None if it was never played
    score_per_play_stderr: float | None


@dataclass(frozen=True)
class Figures:
    deals: int  # those that every variant finished; no other game counts
    scores: Distribution  # of a player
    adjusted: float | None  # the luck-adjusted mean score, in solitaire
    adjusted_stderr: float | None
    lengths: Distribution  # in turns
    seats: tuple[SeatFigures, ...]
    cards: tuple[CardFigures, ...]  # one for each kind in the deck
    others: tuple[CardFigures, ...]  # whatever else changes a score


@dataclass(frozen=True)
class PairedDifference:
    """The variant `name` less the variant `against`, deal by deal."""

    name: str
    against: str
    unused: bool  # the varied power was used in neither, so the difference is not its worth
    mean_score: float | None
    stderr: float | None
    adjusted: float | None  # as in `Figures`
    adjusted_stderr: float | None
    length: float | None
    length_stderr: float | None
    seats: tuple[SeatFigures, ...]


@dataclass(frozen=True)
class StudiedVariant(Figures):
    name: str
    value: int | bool | str | None  # of the key that is varied
    options: dict[str, Any]  # the game's own
    rules_hash: str
    uses: float | None  # of the varied power, in a game; None unless a power is varied
    uses_stderr: float | None
    difference: PairedDifference | None  # from the first value; None for a variant that has that value


@dataclass(frozen=True)
class Study(Figures):
    """Its own figures are those of the first variant, or with every pair of crows, of all six together."""

    game: str
    name: str  # of the variant, or variants, that its own figures are for
    agent: str
    unit: str  # of the scores
    key: str | None  # the one that is varied
    fit_games: int  # of self-play, for each variant
    variants: tuple[StudiedVariant, ...]
    differences: tuple[PairedDifference, ...]  # for every two variants: the later less the earlier
    caveat: str | None
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]
