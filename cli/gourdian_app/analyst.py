"""The engine that gives hints, with the newest weights."""

from gourdian import Engine
from gourdian.model import Variant, is_fitted


class Analyst:
    def __init__(self, memory: int, threads: int | None) -> None:
        """`memory` is for a hint, in megabytes, and `threads` are for a fit."""
        self._memory, self.threads = memory, threads
        self._unfitted: set[Variant] = set()
        self.reload_weights()

    def engine(self, variant: Variant) -> Engine:
        """It takes up a fit that has been made since it was last asked, in any window or in a terminal."""
        if not is_fitted(variant):
            self._unfitted.add(variant)
        elif variant in self._unfitted:
            self._unfitted.discard(variant)
            self.reload_weights()
        return self._engine

    def reload_weights(self) -> None:
        """An engine keeps the weights that it has read, so new weights need a new engine."""
        self._engine = Engine(memory=self._memory)
