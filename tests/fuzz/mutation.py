"""Changes to an input that keep most of its structure, so that it gets past the syntax to the checks."""

import re
from collections.abc import Sequence
from random import Random

_TOKEN = re.compile(rb"[\w?$*+-]+|[^\w\s]")
_NUMBER = re.compile(rb"\d+")
_NUMBERS = (*range(10), 20, 21, 80, 99, 127, 128, 200, 255, 256, 999, 1000, 10_000, 32_768, 10**6, 10**7)
_ODD_TEXTS = (
    *("", "-1", "1.5", "1e999", "nan", "inf", "true", "null", "[]", "{}", "[[1]]", '"?"', "?", '""'),
    *("1979-05-27", "\0", "\u00b2", "\u0663", "\u0130", "\ufb01", "z26", "a0", "~x", "{ a = 1 }"),
    *(str(2**31), str(2**64), "9" * 400, "9" * 5000, "0x" + "f" * 5000, "[" * 300 + "]" * 300),
)


def mutated(data: bytes, donors: Sequence[bytes], rng: Random) -> bytes:
    for _ in range(rng.choice([1, 1, 2, 3])):
        data = _changed_once(data, rng.choice(donors), rng)
    return data


def _changed_once(data: bytes, donor: bytes, rng: Random) -> bytes:
    lines = data.split(b"\n")
    row = rng.randrange(len(lines))
    match rng.randrange(8):
        case 0:
            del lines[row]
        case 1:
            line = rng.choice(donor.split(b"\n"))
            lines = [old for old in lines if old.partition(b"=")[0] != line.partition(b"=")[0]]
            lines.insert(row, line)
        case 2:
            place = rng.randrange(len(data) + 1)
            return data[:place] + rng.randbytes(1) + data[place + 1 :]
        case 3 | 4:
            return _replaced(data, _NUMBER, str(rng.choice(_NUMBERS)).encode(), rng)
        case 5:
            return _replaced(data, _TOKEN, rng.choice(_TOKEN.findall(donor) or [b""]), rng)
        case _:
            return _replaced(data, rng.choice([_TOKEN, _NUMBER]), rng.choice(_ODD_TEXTS).encode(), rng)
    return b"\n".join(lines)


def _replaced(data: bytes, pattern: re.Pattern[bytes], new: bytes, rng: Random) -> bytes:
    start, end = rng.choice([found.span() for found in pattern.finditer(data)] or [(0, 0)])
    return data[:start] + new + data[end:]
