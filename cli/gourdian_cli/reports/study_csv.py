"""A study as CSV, with a row for each figure."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import gourdian
from gourdian.formats import OutputKind
from gourdian.studies import CardFigures, Distribution, SeatFigures, StudiedVariant
from gourdian_cli.reports.cells import spelled_out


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


def _text(rows: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return stream.getvalue()


def _cell(value: object) -> object:
    """A text that a spreadsheet might run as a formula is marked as text."""
    if not (isinstance(value, str) and value):
        return value
    return "'" * (not value[0].isalnum()) + spelled_out(value)


STUDY_CSV = OutputKind.starting_with("a CSV saved by study", _text([_HEADER]).encode())


def study_csv(study: gourdian.Study) -> str:
    rows = (
        (variant.name, *row, variant.deals, study.agent, variant.rules_hash, study.caveat)
        for variant in study.variants
        for row in _rows(variant)
    )
    return _text([_HEADER, *rows])


def _rows(variant: StudiedVariant) -> Iterator[_Row]:
    yield from _distribution("scores", variant.scores)
    yield from _distribution("lengths", variant.lengths)
    yield from _seats("seats", variant.seats)
    yield from _cards("cards", variant.cards)
    yield from _cards("others", variant.others)
    if gap := variant.difference:
        rows = [
            _Row("difference", "", "mean_score", gap.mean_score, gap.stderr),
            _Row("difference", "", "length", gap.length, gap.length_stderr),
            *_seats("difference", gap.seats if len(gap.seats) > 1 else ()),
        ]
        yield from (row._replace(name=gap.against) for row in rows)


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


def _cards(table: str, cards: Iterable[CardFigures]) -> Iterator[_Row]:
    for card in cards:
        for figure in ("plays", "score", "score_per_play"):
            value, error = getattr(card, figure), getattr(card, f"{figure}_stderr")
            yield _Row(table, card.card, figure, value, error, name=card.name)
