"""The bounds as a table of deals and as a figure."""

from __future__ import annotations

import csv
import io
import textwrap
from itertools import zip_longest
from typing import TYPE_CHECKING

import gourdian
from gourdian.formats import OutputKind
from gourdian_cli.reports.plots import PlotFile

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_COLUMNS = (
    "crows",
    "deal",
    "policy_score",
    "luck",
    "relaxation_limit",
    "relaxation_finished",
    "relaxation_less_luck",
)
# They differ in greyscale, and to colour-blind eyes.
_POLICY, _RELAXATION, _INK = "#0072b2", "#e69f00", "#222222"
_CAVEAT_WIDTH = 110  # characters
_TABLE = OutputKind.starting_with("a table saved by bounds", ",".join(_COLUMNS[:3]).encode())


def write_csv(bounds: gourdian.Bounds, path: str) -> None:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(_COLUMNS)
    for pair in bounds.results:
        less_luck = [int(pair.limits_less_luck)] * len(pair.limits)
        by_deal = zip_longest(
            map(int, pair.scores), pair.luck, pair.limits, map(int, pair.finished), less_luck
        )
        table.writerows(
            ("-".join(pair.crows), deal, *row) for deal, row in enumerate(by_deal, pair.first_deal)
        )
    _TABLE.write(path, text.getvalue().encode())


def check_csv(path: str) -> None:
    _TABLE.check(path)


def check_plot(path: str) -> None:
    PlotFile(path, "bounds").check()


def write_plot(bounds: gourdian.Bounds, caveat: str | None, path: str) -> None:
    from matplotlib.figure import Figure

    pairs = bounds.results
    figure = Figure(figsize=(7.2, 1.9 + 0.62 * len(pairs)), layout="constrained")
    intervals, spreads = figure.subplots(1, 2, sharey=True)
    for row, pair in enumerate(pairs):
        _draw_interval(intervals, row, pair)
        _draw_spreads(spreads, row, pair)
    names = [" and\n".join(map(str.title, pair.crows)) for pair in pairs]
    intervals.set_yticks(range(len(pairs)), names)
    intervals.set(ylim=(len(pairs) - 0.45, -0.6), xlabel="Expected score of best play (seeds)")
    intervals.margins(x=0.08)
    spreads.set(xlabel="Score on one deal (seeds)")
    spreads.tick_params(left=False)
    for axes, title in (
        (intervals, "(a) Bounds on best play"),
        (spreads, "(b) Distributions over deals"),
    ):
        axes.set_title(title, loc="left", fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="x", color="#dddddd", linewidth=0.6)
        axes.set_axisbelow(True)
    small_print = caveat and textwrap.fill(caveat, _CAVEAT_WIDTH)
    figure.legend(
        loc="outside lower center", ncols=2, frameon=False, fontsize=9, title=small_print, title_fontsize=8
    )
    PlotFile(path, "bounds").save(figure)


def _draw_interval(axes: Axes, row: int, pair: gourdian.PairBounds) -> None:
    from gourdian.games.pumpkin.bounds import rounded_outwards

    low, high = rounded_outwards(pair.interval)
    label = f"{100 * pair.interval.confidence:g}% confidence interval"
    axes.plot([low, high], [row, row], "|-", color=_INK, linewidth=2, markersize=9, label=_once(row, label))
    axes.plot(
        pair.ceiling, row, "D", color=_INK, fillstyle="none", label=_once(row, "Proven ceiling of any game")
    )
    if pair.best_play_estimate is not None:
        axes.plot(pair.best_play_estimate, row, "x", color=_POLICY, label=_once(row, "Estimate, not proven"))
    axes.annotate(f"{low:.1f} to {high:.1f}", ((low + high) / 2, row - 0.17), ha="center", fontsize=8)


def _draw_spreads(axes: Axes, row: int, pair: gourdian.PairBounds) -> None:
    """Histograms of one seed a bar, each scaled to its own peak."""
    import numpy as np

    for values, colour, label in (
        (pair.scores, _POLICY, "Our policy's score"),
        (pair.limits, _RELAXATION, "Upper bound with the deal known"),
    ):
        if len(values):
            scores, counts = np.unique(np.round(values), return_counts=True)
            axes.bar(
                scores,
                -0.7 * counts / counts.max(),
                1,
                row + 0.35,
                color=colour,
                alpha=0.8,
                label=_once(row, label),
            )
    deals = f"{len(pair.scores):,} scores, {len(pair.limits):,} {'penalised ' * pair.limits_less_luck}bounds"
    axes.annotate(deals, (0.02, row - 0.4), xycoords=("axes fraction", "data"), fontsize=7, color="#555555")


def _once(row: int, label: str) -> str | None:
    return None if row else label
