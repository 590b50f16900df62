"""A study as tables for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import gourdian
from gourdian.errors import counted
from gourdian.studies import CardFigures, Distribution, Figures, SeatFigures
from gourdian_cli.reports.cells import one_line, percent_range, with_error
from gourdian_cli.terminal.output import columns, wrapped

Rows = list[list[str]]

_ADJUSTED = "Luck-adjusted"


def study_lines(study: gourdian.Study) -> list[str]:
    lines = [*wrapped(study_title(study)), ""]
    for rows in _tables(study):
        lines += [*columns(rows), ""]
    explanation = (
        f"Means are ± standard errors, and ranges are 95% intervals, over {counted(study.deals, 'deal')}. "
        "A mean with no error was the same in every one. Cards are counted for all the seats together."
    )
    if study.variants[0].uses is not None:
        explanation += " Uses are those of the power, in a game."
    if study.fit_games:
        explanation += " The errors leave out the noise between two fits, which another --seed will show."
    return [*lines, *wrapped(explanation), *(["", study.caveat] if study.caveat else [])]


def study_title(study: gourdian.Study) -> str:
    company = [f"{len(study.seats)} players" if len(study.seats) > 1 else "solitaire"]
    options = study.variants[0].options
    if all(variant.options == options for variant in study.variants):
        company += [f"{name} {' and '.join(map(str, value))}" for name, value in options.items()]
    fitted = f", fitted to each variant on {counted(study.fit_games, 'game')}" * bool(study.fit_games)
    return f"A study of {study.game} ({', '.join(company)}), played by {one_line(study.agent)}{fitted}."


def card_label(card: CardFigures) -> str:
    return f"{card.card} {card.name}" if isinstance(card.card, int) else card.name


def _tables(study: gourdian.Study) -> Iterator[Rows]:
    if len(study.variants) == 1:
        yield from _own_tables(study, study.unit)
        return
    yield _variants(study)
    yield from _differences(study)
    shown = study.variants if study.name == study.variants[0].name else [study]
    for figures in shown:
        yield [[f"With {one_line(figures.name)}:"]]
        yield from _own_tables(figures, study.unit)


def _own_tables(figures: Figures, unit: str) -> Iterator[Rows]:
    rows = _distributions({f"A player's {unit}": figures.scores, "Turns in a game": figures.lengths})
    if figures.adjusted is not None:
        rows.insert(2, [_ADJUSTED, with_error(figures.adjusted, figures.adjusted_stderr), ""])
    yield rows
    if len(figures.seats) > 1:
        yield _seats("", figures.seats, "")
    yield [
        ["Card", "Plays a game", f"{unit.capitalize()} a game", f"{unit.capitalize()} a play"],
        *map(_card, (*figures.cards, *figures.others)),
    ]


def _variants(study: gourdian.Study) -> Rows:
    has_luck, has_uses = study.adjusted is not None, study.variants[0].uses is not None
    rows = [["Variant", study.unit.capitalize(), *[_ADJUSTED] * has_luck, "Turns", *["Uses"] * has_uses]]
    for number, one in enumerate(study.variants, 1):
        rows.append(
            [
                f"{number}. {one_line(one.name)}",
                with_error(one.scores.mean, one.scores.stderr),
                *[with_error(one.adjusted, one.adjusted_stderr)] * has_luck,
                with_error(one.lengths.mean, one.lengths.stderr),
                *[with_error(one.uses, one.uses_stderr)] * has_uses,
            ]
        )
    return rows


def _differences(study: gourdian.Study) -> Iterator[Rows]:
    """When a rule is varied, only those of variants that differ in nothing else."""
    pairs = zip(combinations(enumerate(study.variants, 1), 2), study.differences, strict=True)
    gaps = {
        f"{b} less {a}": gap
        for ((a, first), (b, second)), gap in pairs
        if study.key is None or first.options == second.options
    }
    has_luck = study.adjusted is not None
    rows = [["Difference", study.unit.capitalize(), *[_ADJUSTED] * has_luck, "Turns", ""]]
    for name, gap in gaps.items():
        rows.append(
            [
                name,
                with_error(gap.mean_score, gap.stderr, "+"),
                *[with_error(gap.adjusted, gap.adjusted_stderr, "+")] * has_luck,
                with_error(gap.length, gap.length_stderr, "+"),
                "power never used" * gap.unused,
            ]
        )
    if gaps:
        yield rows
    yield from (_seats(name, gap.seats, "+") for name, gap in gaps.items() if len(gap.seats) > 1)


def _distributions(named: dict[str, Distribution]) -> Rows:
    rows = [["", *named], ["Mean", *(with_error(one.mean, one.stderr) for one in named.values())]]
    for quantiles in zip(*(one.quantiles for one in named.values()), strict=True):
        cells = (f"{_whole(one.value)} ({_whole(one.low)} to {_whole(one.high)})" for one in quantiles)
        rows.append([f"{quantiles[0].level:.0%} quantile", *cells])
    return rows


def _whole(value: float | None) -> str:
    return "?" if value is None else f"{value:.0f}"


def _seats(heading: str, seats: Sequence[SeatFigures], sign: str) -> Rows:
    has_luck = seats[0].adjusted is not None
    return [[heading, "Wins", "95% interval", *[_ADJUSTED] * has_luck, "Score"]] + [
        [
            f"Seat {seat.seat}",
            with_error(seat.win_rate, None, sign, percent=True),
            percent_range(seat.win_interval, sign),
            *[with_error(seat.adjusted, seat.adjusted_stderr, sign, percent=True)] * has_luck,
            with_error(seat.mean_score, seat.stderr, sign),
        ]
        for seat in seats
    ]


def _card(card: CardFigures) -> list[str]:
    return [
        card_label(card),
        with_error(card.plays, card.plays_stderr),
        with_error(card.score, card.score_stderr),
        with_error(card.score_per_play, card.score_per_play_stderr),
    ]
