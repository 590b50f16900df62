"""One thread's share of a run."""

from typing import NamedTuple, Self

import numpy as np

from gourdian.model.variant import Variant
from gourdian.model.weights import Floats, WeightsFile
from gourdian_ext.core import Timeline
from gourdian_ext.learn import DAMPED_DIRECTIONS, Damping, Features, Trainer
from gourdian_ext.search import Budget

_DAMPING_SAMPLES = 800
_POWER_ITERATIONS = 3
_ROUNDS_BETWEEN_DAMPINGS = 100
_EARLY_DAMPINGS = (2, 7, 20, 50)  # the rounds, while a network may be changing quickly


class Table(NamedTuple):
    """A variant, ready for self-play."""

    features: Features
    opening: Timeline

    @classmethod
    def of(cls, variant: Variant, features: str) -> Self:
        return cls(variant.features(features), variant.opening())


class Round(NamedTuple):
    games: int
    total_score: float  # the first seat's
    numbers: Floats  # the weights at its end


class Learner:
    """It has its own copy of the weights, and its own store of games to learn from."""

    def __init__(self, file: WeightsFile, variant: Variant, seed: int) -> None:
        self._weights, self._variant = file.load(variant), variant
        self._trainer = Trainer(self._weights, seed)
        self._damping: list[Damping] = []
        self._rounds = 0

    def play_round(
        self, file: WeightsFile, tables: list[Table], deals: range, rate: float, budget: Budget
    ) -> Round:
        self._weights.assign(file.numbers.tobytes())
        games, total_score = self._trainer.play(tables, deals.start, len(deals), budget)
        if self._rounds % _ROUNDS_BETWEEN_DAMPINGS == 0 or self._rounds in _EARLY_DAMPINGS:
            self._damping = self._find_damping(file.arrays(self._variant)["rows"])
        self._rounds += 1
        self._trainer.learn(rate, self._damping[0], self._damping[1], budget)
        return Round(games, total_score, np.frombuffer(self._weights.to_bytes(), np.float32))

    def _find_damping(self, first_layer: Floats) -> list[Damping]:
        samples = self._trainer.sample_inputs(_DAMPING_SAMPLES)
        features = np.frombuffer(samples, np.float32).reshape(_DAMPING_SAMPLES, -1)
        return [damping_for(features), damping_for(np.maximum(features @ first_layer, 0))]


def damping_for(inputs: Floats) -> Damping:
    """The inputs' principal axes, each shrunk until it varies no more than the last of them."""
    axes = np.random.default_rng(0).standard_normal((inputs.shape[1], DAMPED_DIRECTIONS), np.float32)
    for _ in range(_POWER_ITERATIONS):
        axes = np.linalg.qr(inputs.T @ (inputs @ axes))[0]
    _, spreads, turn = np.linalg.svd(inputs @ axes, full_matrices=False)
    spreads += 1e-3 * spreads[0] + 1e-6
    return Damping(np.vstack([spreads[-1] / spreads, axes @ turn.T]).astype(np.float32).tobytes())
