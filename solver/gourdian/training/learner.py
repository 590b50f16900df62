"""One thread's share of a run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from gourdian.model.variant import Variant
from gourdian.model.weights import Floats, WeightsFile
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline
from gourdian_ext.learn import PRINCIPAL_DIRECTIONS, Features, Network, Preconditioner, Trainer
from gourdian_ext.search import Budget, Policy

_INPUT_SAMPLES = 800
_POWER_ITERATIONS = 3
_ROUNDS_BETWEEN_PRECONDITIONERS = 100
_EARLY_PRECONDITIONERS = (2, 7, 20, 50)  # more rounds that find them, while the network changes quickly
_ROWS_AT_ONCE = 50  # of a matrix product, which must pause often where NumPy has no BLAS


class Environment(NamedTuple):
    """A variant, ready for self-play."""

    features: Features
    opening: Timeline
    rival: Policy | None = None  # for a best response: it plays every seat but one

    @classmethod
    def of(cls, variant: Variant, features: str) -> Self:
        return cls(variant.features(features), variant.opening())


class Learner:
    """It has its own copy of the weights, and its own replay buffer. It works in rounds, each of which plays
    some games and then learns. The result of a round does not depend on where it pauses."""

    def __init__(self, file: WeightsFile, variant: Variant, seed: int) -> None:
        self._weights, self._variant = file.load(variant), variant
        self._trainer = Trainer(self._weights, seed)
        self._preconditioners: tuple[Preconditioner, Preconditioner]
        self._rounds = 0
        self._steps: Iterator[None] = iter(())
        self._budget = Budget()
        self.is_busy = False
        self.games = 0  # begun in this round
        self.scores: list[int] = []  # the first seat's, in those that have ended

    @property
    def numbers(self) -> Floats:
        return np.frombuffer(self._weights.to_bytes(), np.float32)

    def begin_round(
        self, file: WeightsFile, environments: Sequence[Environment], deals: range, rate: float
    ) -> None:
        """The environments share the deals."""
        self._weights.assign(file.numbers.tobytes())
        self.is_busy, self.games, self.scores = True, 0, []
        self._steps = self._round(file, environments[: len(deals)], deals, rate)

    def advance(self, budget: Budget) -> None:
        """By one step at least, and then until the round ends or the time is up."""
        self._budget = budget
        for _ in self._steps:
            if budget.time_is_up:
                return
        self.is_busy = False

    def end_round(self) -> None:
        """Drop what is left of it. A paused round refers to its learner, and that cycle would keep the replay
        buffer until the next full garbage collection."""
        self._steps = iter(())

    def _round(
        self, file: WeightsFile, environments: Sequence[Environment], deals: range, rate: float
    ) -> Slices[None]:
        for index, (features, opening, rival) in enumerate(environments, 1):
            network = Network(features, self._weights)
            for deal in deals[self.games : len(deals) * index // len(environments)]:
                self._trainer.begin_game(network, opening, deal, rival)
                self.games += 1
                while (score := self._trainer.play(self._budget)) is None:
                    yield
                self.scores.append(score)
                yield
        if self._rounds % _ROUNDS_BETWEEN_PRECONDITIONERS == 0 or self._rounds in _EARLY_PRECONDITIONERS:
            yield from self._find_preconditioners(file.arrays(self._variant)["rows"])
        self._rounds += 1
        while self._trainer.is_step_due:
            self._trainer.step(rate, *self._preconditioners)
            yield

    def _find_preconditioners(self, first_layer: Floats) -> Slices[None]:
        samples = self._trainer.sample_inputs(_INPUT_SAMPLES)
        features = np.frombuffer(samples, np.float32).reshape(_INPUT_SAMPLES, -1)
        activations = np.maximum((yield from _product(features, first_layer)), 0)
        self._preconditioners = (yield from _whitening(features)), (yield from _whitening(activations))


def _whitening(inputs: Floats) -> Slices[Preconditioner]:
    """The inputs' principal axes, each shrunk until it varies no more than the last of them."""
    axes = np.random.default_rng(0).standard_normal((inputs.shape[1], PRINCIPAL_DIRECTIONS), np.float32)
    for _ in range(_POWER_ITERATIONS):
        along = yield from _product(inputs, axes)
        axes = np.linalg.qr(inputs.T @ along)[0]
        yield
    _, singular_values, rotation = np.linalg.svd(inputs @ axes, full_matrices=False)
    singular_values += 1e-3 * singular_values[0] + 1e-6
    shrinks = singular_values[-1] / singular_values
    return Preconditioner(np.vstack([shrinks, axes @ rotation.T]).astype(np.float32).tobytes())


def _product(left: Floats, right: Floats) -> Slices[Floats]:
    """`left` is mostly zeros, so each block of its rows uses only the columns that are not."""
    blocks = []
    for first in range(0, len(left), _ROWS_AT_ONCE):
        block = left[first : first + _ROWS_AT_ONCE]
        used = block.any(axis=0)
        blocks.append(block[:, used] @ right[used])
        yield
    return np.vstack(blocks)
