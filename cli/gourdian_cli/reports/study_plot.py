"""A study as one figure, with a colour for each variant."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import gourdian
from gourdian.errors import counted
from gourdian.studies import Distribution
from gourdian_cli.reports.cells import one_line
from gourdian_cli.reports.study_tables import card_label, study_title

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# They differ to colour-blind eyes too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^v<>Ph*"
_ERRORS_IN_AN_INTERVAL = 1.96
_MOST_BINS = 40
_TITLE_WIDTH = 110  # characters

_Mark = tuple[float | None, tuple[float, float] | None]  # a value and its interval


def study_figure(study: gourdian.Study) -> Figure:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        legend_rows = len(study.variants) / 3
        plot = Figure(figsize=(11, 7.5 + 0.25 * legend_rows), layout="constrained")
        top, bottom = plot.subfigures(2, 1, height_ratios=(2, 3), squeeze=False).flat
        scores, lengths, outcomes = top.subplots(1, 3)
        _distributions(scores, [one.scores for one in study.variants], f"A player's {study.unit}")
        _distributions(lengths, [one.lengths for one in study.variants], "Turns in a game")
        _outcomes(outcomes, study)
        _cards(bottom.subplots(1, 3, sharey=True), study)
        if len(study.variants) > 1:
            names = [one_line(one.name) + " (never used)" * (one.uses == 0) for one in study.variants]
            keys = [Line2D([], [], **_style(variant)) for variant in range(len(names))]
            top.legend(keys, names, loc="outside upper center", ncols=3, frameon=False)
        title = f"{study_title(study)} {counted(study.deals, 'deal')}, 95% intervals."
        # Matplotlib's own wrapping reads dollar signs as mathematics, whatever it is told.
        plot.suptitle(textwrap.fill(title, _TITLE_WIDTH, max_lines=3))
        if study.caveat:
            plot.supxlabel(study.caveat, fontsize=8, wrap=True)
    return plot


def _style(variant: int) -> dict[str, Any]:
    rounds, place = divmod(variant, len(_COLOURS))
    return {"color": _COLOURS[place], "marker": _MARKERS[rounds % len(_MARKERS)]}


def _distributions(axes: Axes, distributions: Sequence[Distribution], label: str) -> None:
    """Draw one distribution as a histogram, and several as cumulative curves, which do not overlap."""
    seen = [value for distribution in distributions for value, _ in distribution.counts]
    least, most = min(seen), max(seen)
    for variant, distribution in enumerate(distributions):
        values, counts = zip(*distribution.counts, strict=True)
        shares, colour = [100 * count / sum(counts) for count in counts], _style(variant)["color"]
        if len(distributions) == 1:
            width = (most - least) // _MOST_BINS + 1
            edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
            axes.hist(values, edges, weights=shares, color=colour)
        else:
            axes.step(
                [least - 1, *values, most + 1], [0, *accumulate(shares), 100], where="post", color=colour
            )
    axes.set(xlabel=label, ylabel="Share, %" if len(distributions) == 1 else "Share with at most this, %")
    margin = 2 + (most - least) / _MOST_BINS
    axes.set_xlim(least - margin, most + margin)
    axes.locator_params(axis="x", integer=True)


def _outcomes(axes: Axes, study: gourdian.Study) -> None:
    """The wins by seat, or in solitaire the mean score."""
    from matplotlib.ticker import PercentFormatter

    if len(study.seats) == 1:
        means = [{"": _mean(one.scores.mean, one.scores.stderr)} for one in study.variants]
        _marks(axes, means, f"Mean {study.unit}")
        axes.set_yticks([])
        return
    wins = [
        {f"Seat {seat.seat}": (seat.win_rate, seat.win_interval) for seat in variant.seats}
        for variant in study.variants
    ]
    _marks(axes, wins, "Wins")
    axes.axvline(1 / len(study.seats), color="#888888", linestyle="--", linewidth=0.8)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _cards(panels: Sequence[Axes], study: gourdian.Study) -> None:
    unit = study.unit.capitalize()
    labels = {"plays": "Plays a game", "score": f"{unit} a game", "score_per_play": f"{unit} a play"}
    for axes, (figure, label) in zip(panels, labels.items(), strict=True):
        marks = [
            {
                card_label(card): _mean(getattr(card, figure), getattr(card, f"{figure}_stderr"))
                for card in variant.cards
            }
            for variant in study.variants
        ]
        _marks(axes, marks, label)
        axes.axvline(0, color="#888888", linewidth=0.8)


def _mean(mean: float | None, error: float | None) -> _Mark:
    if mean is None or error is None:
        return mean, None
    return mean, (mean - _ERRORS_IN_AN_INTERVAL * error, mean + _ERRORS_IN_AN_INTERVAL * error)


def _marks(axes: Axes, by_variant: Sequence[dict[str, _Mark]], label: str) -> None:
    """A row for each name, in which the variants lie one under another."""
    rows = list(dict.fromkeys(name for marks in by_variant for name in marks))
    for variant, marks in enumerate(by_variant):
        shift = 0.7 * ((variant + 0.5) / len(by_variant) - 0.5)
        for name, (value, interval) in marks.items():
            if value is not None:
                height = rows.index(name) + shift
                axes.plot(interval or (value, value), (height, height), color=_style(variant)["color"])
                axes.plot(value, height, markersize=4, **_style(variant))
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set(xlabel=label, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", color="#dddddd", linewidth=0.6)
