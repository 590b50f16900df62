"""Writing bounds so that they stay true."""

import math
from typing import Protocol


class _Ends(Protocol):
    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


def rounded_outwards(interval: _Ends) -> tuple[float, float]:
    return math.floor(interval.low * 10) / 10, math.ceil(interval.high * 10) / 10
