"""What the tests of matches, tournaments and studies share."""

import json
from pathlib import Path
from statistics import mean, stdev

import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.model.evaluators import cache_path

CROWS = "aggressive,hungry"
SAMPLES = Path(__file__).parents[1] / "compatibility" / "samples"


def games_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def mean_and_error(values):
    return pytest.approx((mean(values), stdev(values) / len(values) ** 0.5 or None))


def train_into_the_cache(rules):
    """Weights that hints and agents then use, though `train` alone would not keep any so weak."""
    path = cache_path(choose_variant("pumpkin", rules))
    path.parent.mkdir(exist_ok=True)
    gourdian.train(rules=rules, games=2, threads=1, start="nothing", out=path)
