"""A few values that are costly to make again."""

from collections.abc import Hashable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Recent(Generic[_Value]):
    """It keeps the `size` values last put. Each step is one operation on a dict, so it needs no lock."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, _Value] = {}

    def get(self, key: Hashable) -> _Value | None:
        return self._values.get(key)

    def put(self, key: Hashable, value: _Value) -> None:
        self._values.pop(key, None)
        self._values[key] = value
        for oldest in list(self._values)[: -self._size]:
            self._values.pop(oldest, None)
