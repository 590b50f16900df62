"""What a search may use: time, work, threads and memory."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from numbers import Real
from typing import Protocol

from gourdian.errors import GourdianError, shown, whole_number
from gourdian.runtime.slices import running_seconds
from gourdian_ext.search import Budget

DEFAULT_MEMORY = 256  # MB
MAX_MEMORY = 1_000_000
MAX_THREADS = 256
MAX_SECONDS = 10_000_000
MAX_WORK = 10**15
MAX_SEED = 2**64 - 1

SECONDS_BETWEEN_CHECKS = 0.02  # of a `Stop`, by a thread that is only waiting

_FIRST_ROUND_SECONDS = 2.0


class Stop(Protocol):
    """A request to finish early with the best result so far, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


def checked_seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value <= 0 or not value <= MAX_SECONDS:
        raise GourdianError(
            f"{name} must be a number of seconds above 0, up to {MAX_SECONDS:,}, not {shown(value)}"
        )
    return float(value)


def derived_seed(*parts: int) -> int:
    """A seed for one stream of randomness, unrelated to that of any other list of parts."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), "little")


@dataclass(frozen=True)
class Limits:
    seconds: float | None
    work: int | None  # iterations or nodes, over all threads
    threads: int = 1
    megabytes: float = DEFAULT_MEMORY

    @classmethod
    def checked(
        cls,
        time: object,
        work: tuple[str, object],
        threads: object,
        memory: object,
        default_seconds: float | None,
    ) -> "Limits":
        """From a caller's arguments. `work` is that argument's name and value."""
        work_name, work_limit = work
        if time is None and work_limit is None:
            time = default_seconds
        return cls(
            None if time is None else checked_seconds("time", time),
            None if work_limit is None else whole_number(work_name, work_limit, 1, MAX_WORK),
            whole_number("threads", threads, 1, MAX_THREADS),
            whole_number("memory (MB)", memory, 1, MAX_MEMORY),
        )

    @property
    def memory(self) -> int:
        return int(self.megabytes * 2**20)

    def likely_work(self, per_second: int) -> float:
        """The work that a search is likely to do. Tables are sized by it, since page faults make one that is
        too large slow."""
        by_time = math.inf if self.seconds is None else self.seconds * self.threads * per_second
        return min(by_time, self.work or math.inf)

    def scaled(self, factor: float) -> "Limits":
        """With that much of the time and the work."""
        work = None if self.work is None else math.ceil(self.work * factor)
        return replace(self, seconds=None if self.seconds is None else self.seconds * factor, work=work)

    def with_memory(self, fraction: float) -> "Limits":
        return replace(self, megabytes=self.megabytes * fraction)

    def after(self, work: int) -> "Limits":
        """For a search that counts the `work` that it has already done against its limit."""
        return self if self.work is None else replace(self, work=self.work + work)

    def budgets(self) -> list[Budget]:
        """One for each thread that has anything to do. Their clocks start now."""
        if self.work is None:
            return [Budget(self.seconds) for _ in range(self.threads)]
        each, extra = divmod(self.work, self.threads)
        return [
            Budget(self.seconds, each + (thread < extra)) for thread in range(min(self.threads, self.work))
        ]


class TimeManager:
    """Limits with their clock running, to be shared out among the stages of a search."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self._started = limits, running_seconds()

    @property
    def seconds_used(self) -> float:
        return running_seconds() - self._started

    @property
    def time_is_up(self) -> bool:
        return self.limits.seconds is not None and self.seconds_used >= self.limits.seconds

    def part(self, fraction: float = 1) -> Limits:
        """That fraction of the whole, or what is left if that is less."""
        part = self.limits.scaled(fraction)
        if part.seconds is None or self.limits.seconds is None:
            return part
        return replace(part, seconds=max(min(part.seconds, self.limits.seconds - self.seconds_used), 0))

    def rounds(self) -> Iterator["TimeManager"]:
        """Cuts a long time, or an unlimited one, into rounds that double in length. A search runs all its
        stages in each round, so it has a result whenever it is stopped. A limit on work is not cut."""
        seconds = _FIRST_ROUND_SECONDS
        while self.limits.work is None and ((left := self.part().seconds) is None or left > 2 * seconds):
            yield TimeManager(replace(self.limits, seconds=seconds))
            seconds *= 2
        yield TimeManager(self.part())


def is_set(stop: Stop | None) -> bool:
    return stop is not None and stop.is_set()


def checked_stop(stop: Stop | None) -> Stop | None:
    if stop is not None and not callable(getattr(stop, "is_set", None)):
        raise GourdianError(f"stop must be like a threading.Event, not {shown(stop)}")
    return stop
