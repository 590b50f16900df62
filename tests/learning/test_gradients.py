"""The network's compiled loops, against their definition."""

import math

import numpy as np
import pytest

import gourdian
from gourdian_ext.learn import Gradient, Network, Weights, layout

STEP = 2e-3


def network_of(features, layers, numbers):
    weights = Weights(features.size, *layers)
    weights.assign(numbers.astype(np.float32).tobytes())
    return Network(features, weights)


def squared_error(score, target):
    return ((score - target) / 10) ** 2 / 2


def cross_entropy(chance, target):
    return -target * math.log(chance) - (1 - target) * math.log(1 - chance)


@pytest.mark.parametrize("layers", [(128, 32), (32, 32), (160, 96)], ids=str)
@pytest.mark.parametrize(
    ("game", "loss", "target"), [("pumpkin", squared_error, 150), ("farmageddon", cross_entropy, 0.05)]
)
def test_slopes_agree_with_finite_differences(game, loss, target, layers):
    state = gourdian.new(game, deal=1)
    features, position, rng = state._variant.features(), state._timeline, np.random.default_rng(0)
    sizes = {name: math.prod(shape) for name, shape in layout(features.size, *layers).items()}
    numbers = rng.normal(0, 0.1, sum(sizes.values()))

    gradient = Gradient(network_of(features, layers, numbers))
    gradient.add_position(position, target)
    slopes = np.frombuffer(gradient.slopes.to_bytes(), np.float32)

    def difference(index):
        step = np.zeros_like(numbers)
        step[index] = STEP
        values = (network_of(features, layers, numbers + way * step).value_of(position) for way in (1, -1))
        above, below = (loss(value, target) for value in values)
        return (above - below) / (2 * STEP)

    parts = np.split(np.arange(len(numbers)), np.cumsum(list(sizes.values()))[:-1])
    for name, indices in zip(sizes, parts, strict=True):
        # Most slopes are 0, so some that are not are picked too, the last of them always.
        moving = indices[slopes[indices] != 0]
        picked = [*rng.choice(indices, 5), *rng.choice(moving, 6), moving[-1]]
        assert slopes[picked] == pytest.approx([difference(i) for i in picked], rel=0.02, abs=5e-4), name
