"""The bounds on a mean cover it as often as they claim, even for someone who stops to make them fail."""

import numpy as np
import pytest

from gourdian.games.pumpkin.bounds.confidence import lower_bound, upper_bound

# The values that a sample can take, and their probabilities.
SHAPES = {
    "rare-disaster": ([0, 170], [0.04, 0.96]),
    "rare-windfall": ([1, 200], [0.9, 0.1]),
    "coin": ([0, 1], [0.5, 0.5]),
    "scores": ([20, 150, 170, 185], [0.03, 0.17, 0.6, 0.2]),
}


def stopped_at_the_worst_moment(samples, mean):
    """The highest bound among the sample sizes where luck has run furthest ahead of the mean."""
    sizes = np.arange(1, len(samples) + 1)
    lead = np.cumsum(samples - mean)
    moments = {np.argmax(lead), np.argmax(lead / np.sqrt(sizes)), np.argmax(lead / sizes**0.75)}
    return max(lower_bound(samples[: moment + 1], 0, 0.2) for moment in moments)


@pytest.mark.parametrize("shape", SHAPES)
def test_coverage(shape):
    (values, odds), rng = SHAPES[shape], np.random.default_rng(0)
    mean = np.dot(values, odds)
    runs = rng.choice(np.array(values, float), (150, 200), p=odds)
    misses = sum(stopped_at_the_worst_moment(samples, mean) > mean for samples in runs)
    assert misses <= 0.2 * len(runs)


@pytest.mark.parametrize("size", [1, 5, 50, 500])
def test_equal_samples_leave_room_for_a_disaster_that_has_not_come_yet(size):
    """All are 100 with probability (mean / 100) ** size, so no valid bound can be higher than this."""
    highest_valid = 100 * 0.01 ** (1 / size)
    assert 0 < lower_bound(np.full(size, 100.0), 0, 0.01) <= highest_valid
    assert 100 > upper_bound(np.zeros(size), 100, 0.01) >= 100 - highest_valid


def test_bounds_close_in_on_the_mean():
    samples = np.random.default_rng(1).integers(160, 181, 5000).astype(float)
    assert 169 < lower_bound(samples, -20, 0.005) < 170 < upper_bound(samples, 190, 0.005) < 171


def test_with_nothing_to_go_on_the_bounds_are_the_ends_of_the_range():
    assert (lower_bound(np.array([]), -20, 0.01), upper_bound(np.array([]), 190, 0.01)) == (-20, 190)
    assert upper_bound(np.full(9, 190.0), 190, 0.01) == 190


def test_a_sample_counted_at_a_bound_on_itself_never_lowers_the_upper_bound():
    samples = np.random.default_rng(2).integers(150, 190, 40).astype(float)
    for index in range(len(samples)):
        before = upper_bound(samples, 190, 0.01)
        samples[index] = 190
        assert upper_bound(samples, 190, 0.01) > before
