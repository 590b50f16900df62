"""Faults in input, each a ValueError whose message names the place and the cause; and faults of our own."""

from collections.abc import Iterable
from typing import Self


class GourdianError(ValueError):
    """The base of every fault in input. A fault in a file's keys also comes in parts, for a form to mark."""

    key: tuple[str, ...] = ()  # like ("spaces", "a", "owner")
    places: tuple[str, ...] = ()  # on the table, as its drawing names them, like "cell:e4"
    cause: str = ""  # the message without the file and the key


class PositionError(GourdianError):
    """A position or a record is unreadable or impossible."""


class RulesError(GourdianError):
    """A rules file is unreadable, or describes a game that cannot be played."""


class InvalidMoveError(GourdianError):
    """A text is not a move at all."""


class IllegalMoveError(GourdianError):
    """A move is well formed, but not allowed here."""


class UnknownCardsError(GourdianError):
    """The answer depends on cards that the position leaves unknown."""


class AgentError(GourdianError):
    """An agent is badly described, or failed in a game."""


class GourdianWarning(UserWarning):
    """Input that is accepted, but may not be what was meant."""


class InternalError(RuntimeError):
    """Two results that cannot both be true, such as proven bounds that cross. Neither is given out."""

    def __str__(self) -> str:
        return f"{super().__str__()}. This is a fault in Gourdian; please report it, with the input."


class TechnicalNote(str):
    """A note that names a command or a key of a file. `plain` is for a front end that has neither."""

    plain: str

    def __new__(cls, text: str, plain: str = "") -> Self:
        note = super().__new__(cls, text)
        note.plain = plain
        return note


def require_ordered(lower: float, upper: float) -> None:
    """For two proven bounds on one value. Call it before they are found to meet, or are used to clamp."""
    if lower > upper + 1e-7:  # they are sums of floats
        raise InternalError(
            f"a proven lower bound of {lower:.9g} is above a proven upper bound of {upper:.9g}"
        )


def shown(value: object) -> str:
    """A user's value as it appears in a message: quoted, escaped and short."""
    try:
        text = str(value).lower() if isinstance(value, bool) else repr(value)
    except (RecursionError, ValueError):  # nested too deeply, or with too many digits
        return "something too large to show"
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    from difflib import get_close_matches

    choices = list(choices)
    close = get_close_matches(word[:60], choices, n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(choices)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """An argument that must be an integer in a range; NumPy's integers will do."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value.__index__() <= high:
        raise GourdianError(f"{name} must be a whole number from {low:,} to {high:,}, not {shown(value)}")
    return int(value.__index__())
