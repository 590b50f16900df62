"""A study as CSV, with a row for each figure."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

import gourdian
from gourdian.studies import CardFigures, Distribution, PairedDifference, SeatFigures, StudiedVariant
from gourdian_cli.reports.csv_files import CsvKind


class _Row(NamedTuple):
    table: str
    item: int | str
    figure: str
    value: float | None
    stderr: float | None = None
    low: float | None = None
    high: float | None = None
    name: str | None = None


_HEADER = ("variant", *_Row._fields, "deals", "agent", "rules_hash", "caveat")

STUDY_CSV = CsvKind("study", _HEADER)


def study_rows(study: gourdian.Study) -> Iterator[Iterable[object]]:
    yield _HEADER
    laters = [later for _, later in combinations(study.variants, 2)]
    for variant in study.variants:
        gaps = (gap for gap, later in zip(study.differences, laters, strict=True) if later is variant)
        for row in chain(_rows(variant), *(_difference("differences", gap) for gap in gaps)):
            yield variant.name, *row, variant.deals, study.agent, variant.rules_hash, study.caveat


def _rows(variant: StudiedVariant) -> Iterator[_Row]:
    yield from _distribution("scores", variant.scores)
    yield from _distribution("lengths", variant.lengths)
    yield from _seats("seats", variant.seats)
    yield from _cards("cards", variant.cards)
    yield from _cards("others", variant.others)
    if variant.uses is not None:
        yield _Row("power", "", "uses", variant.uses, variant.uses_stderr)
    if variant.difference is not None:
        yield from _difference("difference", variant.difference)


def _difference(table: str, gap: PairedDifference) -> Iterator[_Row]:
    rows = [
        _Row(table, "", "mean_score", gap.mean_score, gap.stderr),
        *[_Row(table, "", "adjusted", gap.adjusted, gap.adjusted_stderr)] * (gap.adjusted is not None),
        _Row(table, "", "length", gap.length, gap.length_stderr),
        *[_Row(table, "", "unused", 1)] * gap.unused,
        *_seats(table, gap.seats if len(gap.seats) > 1 else ()),
    ]
    return (row._replace(name=gap.against) for row in rows)


def _distribution(table: str, distribution: Distribution) -> Iterator[_Row]:
    yield _Row(table, "", "mean", distribution.mean, distribution.stderr)
    for one in distribution.quantiles:
        yield _Row(table, round(100 * one.level), "percentile", one.value, None, one.low, one.high)
    for value, count in distribution.counts:
        yield _Row(table, value, "count", count)


def _seats(table: str, seats: Iterable[SeatFigures]) -> Iterator[_Row]:
    for seat in seats:
        yield _Row(table, seat.seat, "mean_score", seat.mean_score, seat.stderr)
        if seat.win_interval is not None:
            low, high = seat.win_interval
            yield _Row(table, seat.seat, "win_rate", seat.win_rate, seat.win_stderr, low, high)
        if seat.adjusted is not None:
            yield _Row(table, seat.seat, "adjusted", seat.adjusted, seat.adjusted_stderr)


def _cards(table: str, cards: Iterable[CardFigures]) -> Iterator[_Row]:
    for card in cards:
        for figure in ("plays", "score", "score_per_play"):
            value, error = getattr(card, figure), getattr(card, f"{figure}_stderr")
            yield _Row(table, card.card, figure, value, error, name=card.name)
