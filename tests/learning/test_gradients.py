"""The network's compiled loops, against their definition."""

import math

import numpy as np
import pytest

from gourdian.games import choose_variant
from gourdian_ext.learn import Gradient, Network, Weights, layout
from tests.learning.samples import positions_of

STEP = 2e-3


def network_of(features, layers, numbers):
    weights = Weights(features.size, *layers)
    weights.assign(numbers.astype(np.float32).tobytes())
    return Network(features, weights)


def huber_loss(score, target):
    error, bend = abs(score - target) / 10, 0.3
    return error**2 / 2 if error < bend else bend * (error - bend / 2)


def cross_entropy(chance, target):
    return -target * math.log(chance) - (1 - target) * math.log(1 - chance)


@pytest.mark.parametrize("layers", [(128, 32), (32, 32), (160, 96)], ids=str)
@pytest.mark.parametrize(
    ("game", "loss", "miss"), [("pumpkin", huber_loss, 2), ("farmageddon", cross_entropy, 0.1)]
)
def test_gradients_agree_with_finite_differences(game, loss, miss, layers):
    """The positions follow one another, so that each is learned as a change from the one before."""
    variant = choose_variant(game)
    features, positions, rng = variant.features(), positions_of(variant, 1)[20:26], np.random.default_rng(0)
    sizes = {name: math.prod(shape) for name, shape in layout(features.size, *layers).items()}
    numbers = rng.normal(0, 0.1, sum(sizes.values()))
    network = network_of(features, layers, numbers)
    target = network.value_of(positions[0]) + miss

    gradient = Gradient(network.weights)
    gradient.add_positions(features, positions, target)
    gradients = np.frombuffer(gradient.gradients.to_bytes(), np.float32)

    def total_loss(index, step):
        moved = numbers.copy()
        moved[index] += step
        changed = network_of(features, layers, moved)
        return sum(loss(changed.value_of(position), target) for position in positions)

    def agrees(index):
        """Where a unit turns on within the step, the gradient lies between those on the two sides."""
        sides = [(total_loss(index, step) - total_loss(index, 0)) / step for step in (STEP, -STEP)]
        leeway = 0.02 * abs(gradients[index]) + 1e-3
        return min(sides) - leeway <= gradients[index] <= max(sides) + leeway

    parts = np.split(np.arange(len(numbers)), np.cumsum(list(sizes.values()))[:-1])
    for name, indices in zip(sizes, parts, strict=True):
        # Most gradients are 0, so some that are not are picked too, the last of them always.
        moving = indices[gradients[indices] != 0]
        picked = [*rng.choice(indices, 3), *rng.choice(moving, 5), moving[-1]]
        assert [index for index in picked if not agrees(index)] == [], name
