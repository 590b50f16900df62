"""One round of self-play, whose games any number of threads can share."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, Self

from gourdian.model.variant import Variant
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.learn import Actor, Episode, Features, Network, Weights
from gourdian_ext.search import Budget, Policy


class Environment(NamedTuple):
    """A variant, ready for self-play."""

    features: Features
    opening: Timeline
    rival: Policy | None = None  # for a best response, on one thread: it plays every seat but one

    @classmethod
    def of(cls, variant: Variant, features: str) -> Self:
        return cls(variant.features(features), variant.opening())


class Round:
    """The environments share the deals. A game does not depend on who plays it, or on where it pauses."""

    def __init__(
        self, weights: Weights, environments: Sequence[Environment], deals: range, drift: float
    ) -> None:
        self.budget = Budget()  # a game pauses when its time is up
        self._weights, self._drift = weights, drift
        self._waiting = deque(
            (deal, environments[index * len(environments) // len(deals)]) for index, deal in enumerate(deals)
        )
        self._played: dict[int, Episode] = {}

    @property
    def episodes(self) -> list[Episode]:
        """Of the games that have ended, in the order of their deals."""
        return [self._played[deal] for deal in sorted(self._played)]

    def play(self, actor: Actor) -> Slices[None]:
        """One thread's part: it takes games until none is left."""
        network = None
        while True:
            try:
                deal, (features, opening, rival) = self._waiting.popleft()
            except IndexError:
                return
            if network is None or network.features is not features:
                network = Network(features, self._weights)
            actor.begin_game(network, opening, deal, self._drift, rival)
            while (episode := actor.play(self.budget)) is None:
                yield
            self._played[deal] = episode
            yield
