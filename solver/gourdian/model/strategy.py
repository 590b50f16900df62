"""A page of strategy: rules that a person can follow at a table, and that the agent `guide` plays by."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Measured(NamedTuple):
    """A mean over deals, and its standard error, from `python -m benchmarks.strategy`."""

    mean: float
    stderr: float

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.stderr:.1f}"


@dataclass(frozen=True)
class Advice:
    rule: IntEnum  # as the game's `GuidePolicy` knows it
    title: str
    text: str
    worth: Measured  # what `guide` loses without this rule alone


@dataclass(frozen=True)
class Strategy:
    """Its words and figures are for the shipped rules. `guide` follows it under any others too."""

    title: str
    how: str  # how to apply the rules
    advice: tuple[Advice, ...]
    result: Measured  # of following all of it
    result_words: str  # a sentence, with {} for the result
    unit: str  # of each rule's worth

    @property
    def rules(self) -> list[int]:
        return [advice.rule for advice in self.advice]

    @property
    def summary(self) -> str:
        return self.result_words.format(self.result)
