"""The learner: it keeps the games of self-play for a while, and improves the weights by them."""

from collections.abc import Iterable

import numpy as np

from gourdian.model.variant import Variant
from gourdian.model.weights import Floats, WeightsFile
from gourdian.runtime.slices import Slices
from gourdian_ext.learn import PRINCIPAL_DIRECTIONS, Episode, Preconditioner, Trainer

_DRIFT_GAMES = 100  # that the mean TD error is taken over
_USUAL_PLIES = 150  # a shorter game has less weight in it
_INPUT_SAMPLES = 800
_POWER_ITERATIONS = 3
_ROUNDS_BETWEEN_PRECONDITIONERS = 100
_EARLY_PRECONDITIONERS = (2, 7, 20, 50)  # more rounds that find them, while the network changes quickly
_ROWS_AT_ONCE = 50  # of a matrix product, which must pause often where NumPy has no BLAS


class Learner:
    def __init__(self, file: WeightsFile, variant: Variant, seed: int) -> None:
        self._weights, self._variant = file.load(variant), variant
        self._trainer = Trainer(self._weights, seed)
        self._preconditioners: tuple[Preconditioner, Preconditioner]
        self._rounds = 0
        self.drift = 0.0  # the recent mean TD error of one step

    @property
    def numbers(self) -> Floats:
        return np.frombuffer(self._weights.to_bytes(), np.float32)

    def learn(self, episodes: Iterable[Episode], file: WeightsFile, rate: float) -> Slices[None]:
        """From one round's games. `file` has the weights as they are now."""
        for episode in episodes:
            self._trainer.remember(episode)
            weight = 1 / max(episode.length, _USUAL_PLIES) / _DRIFT_GAMES
            self.drift += weight * (episode.error - self.drift * episode.length)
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
