"""Results go to standard output; notes and progress bars go to standard error."""

import json
import os
import re
import signal
import sys
import textwrap
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, NoReturn

import click

from gourdian import GourdianError, __version__
from gourdian.model import Rules

if TYPE_CHECKING:
    from tqdm import tqdm

JSON_FORMAT = 1
WIDTH = 80

_STARTED = monotonic()
_CAVEAT = f"{__name__}.caveat"
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLE_MARK = "\ufdd0"  # a noncharacter, which no text holds; it marks the escapes of our own styles
_STYLE = re.compile(rf"{_STYLE_MARK}(\[[0-9;]*m)")
_ECHO_SECONDS = 0.02  # `timeout` and other wrappers deliver one signal twice, within this time


def printable(text: str) -> str:
    """Spell out control characters, so that no name or file can drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def styled(text: str, **style: Any) -> str:
    """As `click.style`, in the only form whose colours `say` lets through."""
    return click.style(printable(text), **style).replace("\x1b", _STYLE_MARK)


def say(lines: Iterable[str], *, err: bool = False) -> None:
    """click leaves out the colours unless this is a terminal."""
    text = _STYLE.sub("\x1b\\1", printable("\n".join(lines)))
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def note(*lines: str | None) -> None:
    """Skip any note that repeats the result's caveat."""
    context = click.get_current_context(silent=True)
    said = context.meta.get(_CAVEAT, "") if context else ""
    for line in lines:
        if line and line not in said:
            say([line], err=True)


def report(lines: Iterable[str], rules: Rules) -> None:
    """A result for people, with the reminder that is due while any card is assumed."""
    click.get_current_context().meta[_CAVEAT] = rules.caveat or ""
    pointer = " (gourdian rules)" * bool(rules.assumed)
    say([*lines, *(["", rules.caveat + pointer] if rules.caveat else [])])


def report_json(
    fields: Mapping[str, object],
    rules: Rules,
    *,
    seed: int | None = None,
    threads: int = 1,
    seconds: float | None = None,
) -> None:
    common = {
        "format": JSON_FORMAT,
        "version": __version__,
        "rules": {
            "hash": rules.hash,
            "assumed": bool(rules.assumed),
            "assumed_facts": rules.assumed,
            "caveat": rules.caveat,
        },
        "seed": seed,
        "threads": threads,
        "seconds": monotonic() - _STARTED if seconds is None else seconds,
    }
    click.echo(json.dumps({**common, **fields}, allow_nan=False))


def wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def wrapped_items(items: Iterable[str], start: str, indent: str) -> list[str]:
    """Join the items with commas, and wrap lines between items where possible."""
    text = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(text, WIDTH, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def labelled(texts: Mapping[str, str]) -> list[str]:
    """Each text beside its label, wrapped under itself."""
    return [
        line
        for label, text in texts.items()
        for line in textwrap.wrap(text, WIDTH, initial_indent=f"{label:9}", subsequent_indent=" " * 9)
    ]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def figure(mean: float | None, error: float | None, sign: str = "", percent: bool = False) -> str:
    """A mean with its standard error."""
    if mean is None:
        return "-"
    text = f"{100 * mean:{sign}.1f}%" if percent else f"{mean:{sign}.2f}"
    return text if error is None else f"{text} ± {f'{100 * error:.1f}' if percent else f'{error:.2f}'}"


def progress_bar(total: float, layout: str | None = None) -> "tqdm[NoReturn]":
    """It shows only on a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit="game", bar_format=layout, disable=None, leave=False, file=sys.stderr)


@contextmanager
def fraction_bar() -> Iterator[Callable[[float], None]]:
    """A progress bar with the time left. It is told the fraction that is done."""
    with progress_bar(1, "{l_bar}{bar}| {elapsed}<{remaining}") as bar:

        def show_progress(fraction: float) -> None:
            bar.update(fraction - bar.n)

        yield show_progress


def stop_on_ctrl_c() -> AbstractContextManager[threading.Event]:
    """Let Ctrl-C stop one piece of work in a conversation. Any other signal still ends the program."""
    return stop_on_signals([signal.SIGINT])


@contextmanager
def stop_on_signals(numbers: Sequence[int] = (signal.SIGINT, signal.SIGTERM)) -> Iterator[threading.Event]:
    """Ctrl-C and SIGTERM set the event, so that the work can end with its best result so far.
    A second signal is left to the system, which ends the program whatever it is doing."""
    stop = threading.Event()
    numbers = numbers if threading.current_thread() is threading.main_thread() else ()
    signals = count()

    def ask_to_stop(number: int, frame: object) -> None:
        if next(signals) == 0:
            stop.set()
            sleep(_ECHO_SECONDS)
            for each in numbers:
                signal.signal(each, signal.SIG_DFL)

    previous = {number: signal.signal(number, ask_to_stop) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def no_dash(name: str) -> str:
    """For a file's name where "-" cannot mean a standard stream, and nobody wants a file called that."""
    if name == "-":
        raise GourdianError("'-' cannot stand for standard input or output here; name a file")
    return name
