"""TOML files that people type: forgiving about form, strict about meaning, and precise about faults."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NoReturn, TypeVar

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.formats.files import MAX_TEXT_BYTES
from gourdian.formats.words import plain_spaces, plain_word, typed_text

FORMAT = 3  # of positions, records and rules files
_LAST_FORMAT_WITH_EARLIER_RULINGS = 2

MAX_NESTING = 32

_LARGEST_INTEGER = 10**100  # Python refuses to write very long ones, even in a message
_LONG_NUMBER = "a number has far too many digits"

_Raw = TypeVar("_Raw")
_Parsed = TypeVar("_Parsed")

_CODE_FENCE = re.compile(r"(?m)^[ \t]*```\w*[ \t]*$")  # round a file that was copied from a web page
_CAPITALISED_BOOLEAN = re.compile(r"(?i)(=[ \t]*)(true|false)(?=[ \t]*(?:[#,}]|$))", re.MULTILINE)
_TABLE_HEADER = re.compile(r"\s*\[++([^\],]+)\]+\s*(#|$)")
# tomllib takes time and memory in the square of a key's parts, so long keys are found before it runs.
_KEY_PART = r"""(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_NESTING}}}")


class Section:
    """A TOML table with the place that it came from. Its getters refuse what they cannot use.

    A file in format 1 or 2 `has_earlier_rulings`, as do the tables in it: where it states no ruling, it means
    the one in `Variant.earlier_rulings`. Every release writes `format`, so a file without it was typed.
    """

    def __init__(
        self,
        values: Mapping[str, object],
        source: str,
        error: type[GourdianError],
        lines: Sequence[str] = (),
        path: tuple[str, ...] = (),
        has_earlier_rulings: bool = False,
    ) -> None:
        self.source, self._error, self._lines, self._path = source, error, lines, path
        self._values: dict[str, object] = {}
        for key, value in values.items():
            if (word := plain_word(str(key))) in self._values:
                self.fail(word, "this key is given twice")
            self._values[word] = value
        self.has_earlier_rulings = has_earlier_rulings or self._format() <= _LAST_FORMAT_WITH_EARLIER_RULINGS

    @classmethod
    def parse(cls, text: str, source: str, error: type[GourdianError]) -> "Section":
        if len(text) > MAX_TEXT_BYTES:
            raise error(f"{source}: the text is over the limit of {MAX_TEXT_BYTES:,} characters")
        text = plain_spaces(re.sub(r"\r\n?", "\n", text))
        text = _CODE_FENCE.sub("", text)
        too_deep = error(f"{source}: keys or brackets are nested over the limit of {MAX_NESTING} deep")
        if _LONG_DOTTED_KEY.search(text):
            raise too_deep
        try:
            try:
                values = tomllib.loads(text)
            except tomllib.TOMLDecodeError:
                values = _loads_as_typed(text)
        except RecursionError:
            raise too_deep from None
        except ValueError as cause:
            raise error(_syntax_message(source, text, str(cause))) from None
        level: list[object] = [values]
        for _ in range(MAX_NESTING + 1):  # the first step is to the values of the top keys
            if not (level := [item for value in level for item in _contents(value)]):
                break
            if any(isinstance(item, int) and abs(item) > _LARGEST_INTEGER for item in level):
                raise error(f"{source}: {_LONG_NUMBER}")
        if any(isinstance(item, dict | list) for item in level):
            raise too_deep
        return cls(values, source, error, text.split("\n"))

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def names(self) -> list[str]:
        return list(self._values)

    def fail(self, key: str | None, cause: str, lines_below: int = 0, places: Iterable[str] = ()) -> NoReturn:
        path = (*self._path, key) if key else self._path
        line = self._line_of(path)
        place = f"{self.source}, line {line + lines_below}" if line else self.source
        name = ".".join(part if part.isprintable() and len(part) < 40 else shown(part) for part in path)
        fault = self._error(f"{place}: {name}: {cause}" if path else f"{place}: {cause}")
        fault.key, fault.places, fault.cause = path, tuple(places), cause
        raise fault

    def allow_only(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        for key in self._values:
            if key not in keys:
                self.fail(key, f"unknown key; {suggestion(key, keys)}")

    def refuse(self, keys: Iterable[str], cause: str) -> None:
        for key in keys:
            if key in self:
                self.fail(key, cause)

    def check_format(self) -> None:
        if self._format() > FORMAT:
            self.fail("format", f"this release reads such a file in formats up to {FORMAT}; upgrade Gourdian")

    def value(self, key: str, default: object = None) -> object:
        """As with every getter, a key with no default is required."""
        if key not in self and default is None:
            self.fail(key, "this key is missing")
        return self._values.get(key, default)

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        return self.as_integer(key, self.value(key, default), low, high)

    def as_integer(self, key: str, value: object, low: int, high: int) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,12}\s*", value):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.fail(key, f"expected a whole number from {low:,} to {high:,}, not {shown(value)}")
        return value

    def boolean(self, key: str, default: bool) -> bool:
        value = self.value(key, default)
        if not isinstance(value, bool):
            self.fail(key, f"expected true or false, not {shown(value)}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.value(key, default)
        if not isinstance(value, str):
            self.fail(key, f"expected text in quotes, not {shown(value)}")
        return value

    def choice(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        word, choices = plain_word(self.text(key, default)), list(choices)
        if word not in choices:
            self.fail(key, f"{shown(word)} is not known; {suggestion(word, choices)}")
        return word

    def items(self, key: str) -> list[object]:
        return self.as_items(key, self.value(key))

    def as_items(self, key: str, value: object) -> list[object]:
        """A list, which may be typed as one text: "2 4 5", or "Baby Boo, Blaze"."""
        if isinstance(value, str):
            return [part.strip() for part in value.split("," if "," in value else None) if part.strip()]
        if not isinstance(value, list | tuple):
            self.fail(key, f"expected a list in square brackets, not {shown(value)}")
        return list(value)

    def parsed(self, key: str, parse: Callable[[_Raw], _Parsed], value: _Raw) -> _Parsed:
        """`parse(value)`, with any fault blamed on `key`."""
        try:
            return parse(value)
        except GourdianError as cause:
            self.fail(key, str(cause))

    def section(self, key: str, error: type[GourdianError] | None = None) -> "Section":
        value = self.value(key, {})
        if not isinstance(value, Mapping):
            self.fail(key, f"expected a table of keys, not {shown(value)}")
        return self._below(key, value, error or self._error)

    def sections(self, key: str) -> list["Section"]:
        """A list of tables. Messages number them from 1."""
        listed = self._below(key, {str(n): item for n, item in enumerate(self.items(key), 1)}, self._error)
        return [listed.section(number) for number in listed.names()]

    def first_row_offset(self, key: str) -> int:
        """How many lines below its key a multi-line text starts."""
        line = self._line_of((*self._path, key))
        return int(bool(line) and self._lines[line - 1].rstrip().endswith(('"""', "'''")))

    def _format(self) -> int:
        return self.integer("format", 1, 10**9, FORMAT)

    def _below(self, key: str, values: Mapping[str, object], error: type[GourdianError]) -> "Section":
        return Section(values, self.source, error, self._lines, (*self._path, key), self.has_earlier_rulings)

    def _line_of(self, path: tuple[str, ...]) -> int:
        """The line of the key or table header that shares most of `path`, or 0. tomllib keeps no lines."""
        best_line, best_length = 0, 0
        table: tuple[str, ...] = ()
        listed = Counter[tuple[str, ...]]()
        for number, line in enumerate(self._lines, start=1):
            if header := _TABLE_HEADER.match(line):
                table = _dotted(header[1])
                if "[[" in line:
                    listed[table] += 1
                    table += (str(listed[table]),)
                here = table
            elif "=" in line:
                here = table + _dotted(line.partition("=")[0])
            else:
                continue
            if here == path[: len(here)] and len(here) > best_length:
                best_line, best_length = number, len(here)
        return best_line


def _loads_as_typed(text: str) -> dict[str, object]:
    """Forgives `True` and then curly quotes. Each is changed only if need be: it may be part of a name."""
    text = _CAPITALISED_BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(typed_text(text))


def _contents(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _dotted(key: str) -> tuple[str, ...]:
    return tuple(plain_word(part.strip().strip("\"'")) for part in key.split(".", MAX_NESTING))


def _syntax_message(source: str, text: str, cause: str) -> str:
    if "integer string conversion" in cause:
        return f"{source}: {_LONG_NUMBER}"
    place = re.search(r" \(at line (\d+), column \d+\)", cause)
    if not place:
        return f"{source}: not valid TOML: {cause}"
    line = text.split("\n")[int(place[1]) - 1].strip()
    advice = '; words and "?" need quotes' if cause.startswith("Invalid value") else ""
    if cause.startswith(("Expected newline", "Unclosed array")):
        advice = '; write a list like [2, 4, 5] or "2 4 5"'
    return f"{source}, line {place[1]}: cannot read {shown(line)}: {cause[: place.start()].lower()}{advice}"
