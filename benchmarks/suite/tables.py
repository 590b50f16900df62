"""Results as text."""

from collections.abc import Sequence
from itertools import groupby

from benchmarks.suite.figures import CONFIDENCE, verdict
from benchmarks.suite.results import Results
from gourdian_cli.terminal.output import columns


def figures_table(results: Results) -> list[str]:
    machine = results.machine
    return [
        *_by_subject([(figure.subject, figure.name, str(figure)) for figure in results.figures]),
        f"Means ± standard errors. Gourdian {results.version} on {machine['processor']}, "
        f"{machine['cores']} cores, in {results.seconds:.0f} s.",
    ]


def comparison(before: Results, after: Results) -> list[str]:
    earlier, rows = {figure.key: figure for figure in before.figures}, []
    for figure in after.figures:
        if (old := earlier.get(figure.key)) is not None:
            change = f"{figure.value / old.value - 1:+.1%}" if old.value else ""
            rows.append((*figure.key, str(old), str(figure), change, verdict(old, figure)))
    verdicts = [row[-1] for row in rows]
    lines = [
        *_by_subject(rows),
        f"Beyond noise, at {CONFIDENCE:.0%} confidence for each figure: {verdicts.count('better')} better "
        f"and {verdicts.count('worse')} worse, of {len(rows)}.",
    ]
    if unmatched := len(before.figures) + len(after.figures) - 2 * len(rows):
        lines.append(f"Figures in only one of the files, left out: {unmatched}.")
    settings = ("version", "machine", "rules", "signatures", "plan")
    if changed := [name for name in settings if getattr(before, name) != getattr(after, name)]:
        lines.append(f"The runs differ in: {', '.join(changed)}.")
    return lines


def _by_subject(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first cell of each row becomes a heading."""
    lines = []
    for subject, group in groupby(sorted(rows, key=lambda row: row[0]), key=lambda row: row[0]):
        lines += [subject, *columns([("", *row[1:]) for row in group]), ""]
    return lines
