"""What the tests of matches, tournaments and studies share."""

import json
from pathlib import Path
from statistics import mean, stdev

import pytest

CROWS = "aggressive,hungry"
SAMPLES = Path(__file__).parents[1] / "compatibility" / "samples"


def games_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def mean_and_error(values):
    return pytest.approx((mean(values), stdev(values) / len(values) ** 0.5 or None))
