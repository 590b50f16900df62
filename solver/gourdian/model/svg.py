"""Rendering the templates that draw a table.

A drawing has no ids, scripts or styles, so several can share a page, even one with a strict content policy.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gourdian.errors import counted

if TYPE_CHECKING:
    from jinja2 import Environment

    from gourdian.model.presenter import Data

WIDTH = 360  # the narrowest screen that it is drawn for, so that a unit is never less than a pixel there
LINE = 16  # of a note under the table
_NOTE_LETTERS = 52


def render(template: str, **context: object) -> str:
    """`template` is a path in the package."""
    return drawing_environment().get_template(template).render(context).strip()


def note_lines(*notes: str) -> list[str]:
    return [line for note in notes for line in textwrap.wrap(note, _NOTE_LETTERS)]


def turns_in_words(turns: Sequence[Sequence[Data]]) -> list[str]:
    """Describe each marked turn, for a picture's text alternative."""
    return [
        f"{name}: {', '.join(_moves_of(turn))}."
        for name, turn in zip(("Marked", "Marked with dashes"), turns, strict=False)
        if turn
    ]


def _moves_of(effects: Sequence[Data]) -> Iterable[str]:
    return {effect["index"]: effect["move"] for effect in effects}.values()


def _signed(number: int, unit: str = "") -> str:
    sign = "\N{MINUS SIGN}" if number < 0 else "+"
    return f"{sign}{unit}{abs(number)}"


@cache
def drawing_environment() -> Environment:
    """A host may give it a cache of compiled templates."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: f"{round(value, 2):g}" if isinstance(value, float) else value,
    )
    environment.filters |= {"counted": counted, "signed": _signed}
    environment.globals |= {"WIDTH": WIDTH, "LINE": LINE}
    return environment
