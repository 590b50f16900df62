"""A small run of the benchmark of random games, and proof that it notices faults."""

import pytest
from click.testing import CliRunner

from benchmarks import random_farms


def test_random_games_end_and_add_up():
    result = CliRunner().invoke(random_farms.main, "--games 60")
    assert result.exit_code == 0, result.output
    assert "60 games" in result.stdout and " 0 faults" in result.stdout


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("MOST_MOVES", 50, "does not end"),
        ("FARMER_PRICE", 2, "should share"),
        ("COPIES", random_farms.COPIES + random_farms.COPIES, "cards drawn"),
    ],
)
def test_a_game_that_differs_from_the_rulebook_is_reported(monkeypatch, name, value, fault):
    monkeypatch.setattr(random_farms, name, value)
    result = CliRunner().invoke(random_farms.main, "--games 3")
    assert result.exit_code == 1
    assert fault in result.stderr
