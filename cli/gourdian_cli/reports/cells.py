"""Names and figures as they stand in a table or on a plot."""

import math

from gourdian_cli.terminal.output import figure, printable


def spelled_out(text: str) -> str:
    """An agent's text may hold a file's name, and so any bytes at all."""
    return printable(text.encode(errors="backslashreplace").decode())


def one_line(text: str) -> str:
    return spelled_out(" ".join(text.split()))


def with_error(mean: float | None, error: float | None, sign: str = "", percent: bool = False) -> str:
    """An error that would be printed as zero gets more decimals, since it would claim certainty."""
    if mean is None or error is None or round(error, 3 if percent else 2):
        return figure(mean, error, sign, percent)
    scale = 100 if percent else 1
    decimals = -math.floor(math.log10(scale * error))
    return f"{scale * mean:{sign}.{decimals}f}{'%' * percent} ± {scale * error:.{decimals}f}"


def percent_range(interval: tuple[float, float] | None, sign: str) -> str:
    """Rounded outwards."""
    if interval is None:
        return "-"
    low, high = math.floor(1000 * interval[0]) / 10, math.ceil(1000 * interval[1]) / 10
    return f"{low:{sign}.1f} to {high:{sign}.1f}%"
