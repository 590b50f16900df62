"""What `gourdian.solve` returns."""

from dataclasses import dataclass

from gourdian.model.state import Move
from gourdian.runtime.limits import Stop, TimeManager, is_set


@dataclass(frozen=True)
class Solution:
    objective: str  # "expected", "known_deal", "known_order" or "best_deal"
    exact: bool
    lower: float  # a final score, proven, as is `upper`; they are equal when exact
    upper: float
    estimate: float  # between them; only a guess unless exact
    moves: tuple[Move, ...]  # the best turn, by the estimate unless exact; with a known shuffle, the line
    stopped: str | None  # "time", "nodes", "memory", "interrupt" or "stored" (no search); None when exact
    nodes: int
    seconds: float
    notes: tuple[str, ...]
    record: str | None = None  # with a known shuffle: the record file of the line, with its claim


def why_stopped(clock: TimeManager, nodes: int, stop: Stop | None) -> str:
    if is_set(stop):
        return "interrupt"
    if clock.limits.work is not None and nodes >= clock.limits.work:
        return "nodes"
    return "time" if clock.time_is_up else "memory" if nodes else "stored"
