"""What the actions share for analysis: an engine with the newest weights, and the reviews made so far."""

from gourdian import Engine
from gourdian.model import Variant, is_fitted
from gourdian.review import Review
from gourdian_app.recent import Recent

_REVIEWS_KEPT = 8


class Analyst:
    def __init__(self, memory: int, threads: int | None) -> None:
        """`memory` is for a hint, in megabytes, and `threads` are for a fit."""
        self._memory, self.threads = memory, threads
        self._unfitted: set[Variant] = set()
        self.reload_weights()

    def engine(self, variant: Variant) -> Engine:
        self._notice_new_fit(variant)
        return self._engine

    def reviews(self, variant: Variant) -> Recent[Review]:
        """Whole or in part, so that one that was cut off can go on."""
        self._notice_new_fit(variant)
        return self._reviews

    def reload_weights(self) -> None:
        """An engine keeps the weights that it has read, so new weights need a new engine."""
        self._engine = Engine(memory=self._memory)
        self._reviews = Recent[Review](_REVIEWS_KEPT)

    def _notice_new_fit(self, variant: Variant) -> None:
        """It may have been made in another window, or in a terminal."""
        if not is_fitted(variant):
            self._unfitted.add(variant)
        elif variant in self._unfitted:
            self._unfitted.discard(variant)
            self.reload_weights()
