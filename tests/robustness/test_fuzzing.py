"""A short seeded run of each fuzzer, without atheris or the sanitizers."""

from random import Random

import pytest

from tests.fuzz.mutation import mutated
from tests.fuzz.stress import stress
from tests.fuzz.targets import TARGETS

TRIES = {"positions": 300, "records": 60, "rules": 120, "weights": 60, "moves": 150, "agents": 150}


@pytest.mark.parametrize("name", TARGETS)
def test_a_mutated_input_is_refused_or_works(name):
    target, rng = TARGETS[name], Random(name)
    valid = target.corpus()
    assert target.accepts(valid[0])
    accepted = sum(target.accepts(mutated(rng.choice(valid), valid, rng)) for _ in range(TRIES[name]))
    assert accepted < TRIES[name]


@pytest.mark.parametrize("seed", range(2))
def test_extreme_rules_play_and_search(seed, tmp_path):
    assert stress(seed, tmp_path)["hints"] > 0
