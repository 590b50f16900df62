"""Results as pictures. Importing this needs Matplotlib."""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Picture

from benchmarks.suite.figures import Figure
from benchmarks.suite.play import STRENGTH
from benchmarks.suite.scaling import THREADS
from gourdian.formats.files import write_atomically

CURVES = (STRENGTH, THREADS)

_Lines = dict[str, list[Figure]]  # by subject


def write_plots(figures: Sequence[Figure], folder: Path) -> None:
    """One file for each kind of curve that was measured."""
    for curve, draw in zip(CURVES, (_strength, _threads), strict=True):
        lines: _Lines = defaultdict(list)
        for figure in figures:
            if figure.curve == curve:
                lines[figure.subject].append(figure)
        if lines:
            image = io.BytesIO()
            draw(lines).savefig(image, format="png", dpi=150)
            write_atomically(folder / f"{curve}.png", image.getvalue())


def _strength(lines: _Lines) -> Picture:
    picture = Picture(figsize=(3.6 * len(lines), 3.4), layout="constrained")
    picture.suptitle("Strength of auto against time, luck-adjusted, ± one standard error")
    for panel, (subject, points) in enumerate(lines.items(), 1):
        axes = picture.add_subplot(1, len(lines), panel)
        measure = "Score (seeds)" if points[0].unit == "seeds" else "Wins against instant (%)"
        axes.set(title=subject, xlabel="Seconds a turn", ylabel=measure, xscale="log")
        _draw_line(axes, subject, points)
    return picture


def _threads(lines: _Lines) -> Picture:
    picture = Picture(figsize=(5, 3.8), layout="constrained")
    axes = picture.add_subplot()
    for subject, points in lines.items():
        _draw_line(axes, subject, [Figure(subject, "one thread", 1, "times", x=1), *points])
    axes.axline((1, 1), slope=1, color="grey", linestyle=":", label="perfect scaling")
    axes.set(title="ISMCTS against threads", xlabel="Threads", ylabel="Iterations over those of one thread")
    axes.legend(frameon=False)
    return picture


def _draw_line(axes: Axes, label: str, points: Sequence[Figure]) -> None:
    places, errors = [point.x or 0 for point in points], [point.stderr or 0 for point in points]
    axes.errorbar(places, [point.value for point in points], errors, marker="o", capsize=3, label=label)
    axes.set_xticks(places, [f"{place:g}" for place in places])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
