"""The stated error rates, checked by simulation, and matches that stop when they have a verdict."""

from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.matches.ratings import elo_ratings
from gourdian.model.statistics import SequentialTest, bounded_interval

# The chances that an agent wins none, one or both of a deal's games.
DEALS = [(0.25, 0.5, 0.25), (0.0, 0.03, 0.97), (0.0, 0.9, 0.1), (0.1, 0.0, 0.9), (0.02, 0.96, 0.02)]


@pytest.mark.parametrize("chances", DEALS)
@pytest.mark.parametrize("deals", [5, 40])
def test_win_intervals_cover_the_true_rate(chances, deals):
    samples = np.random.default_rng(0).choice([0, 0.5, 1], (300, deals), p=chances)
    low, high = np.transpose([bounded_interval(sample, 0, 1) for sample in samples])
    truth = np.dot([0, 0.5, 1], chances)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.9
    assert np.mean(high - low) < 1.6 / deals**0.5


def test_rating_intervals_cover_the_true_ratings():
    rng, truth, covered = np.random.default_rng(0), np.array([250, -50, -200]), []
    chances = 1 / (1 + 10 ** ((truth[None] - truth[:, None]) / 400))
    for _ in range(40):
        # Both games of a pair end alike, so intervals that took them for independent would be too narrow.
        wins = rng.random((20, 3, 3)) < chances
        _, low, high = elo_ratings(2.0 * (np.triu(wins, 1) + np.triu(~wins, 1).swapaxes(1, 2)))
        covered += list((low <= truth) & (truth <= high))
        assert np.all(high - low < 600)
    assert np.mean(covered) >= 0.9


@pytest.mark.parametrize(("mean", "wrong"), [(0, "is_above_zero"), (0.3, "is_below_margin")])
def test_a_verdict_is_wrong_no_more_often_than_its_error_rate(mean, wrong):
    rng, errors = np.random.default_rng(0), 0
    for _ in range(200):
        test = SequentialTest(margin=0.3, reach=1, error_rate=0.1)
        assert any(map(test.add, rng.choice([-1, 0, 1], 2000, p=[0.25 - mean / 2, 0.5, 0.25 + mean / 2])))
        errors += getattr(test, wrong)
    assert 0 < errors <= 0.1 * 200


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("simple random --margin 0.2", "Agent 1 is better than agent 2, at an error rate of 5%"),
        ("random simple --margin 0.2 --error-rate 0.01", "not better than agent 2 by 20% in win rate"),
        ("simple random --crows greedy,shy --margin 20", "Agent 1 is better"),
        ("simple random --margin 0.2 --deals 2", "no verdict yet"),
    ],
)
def test_a_match_says_its_verdict(run, line, verdict):
    result = run(f"match {line}")
    assert verdict in " ".join(result.stdout.split())
    assert "Stopped" not in result.stderr


def test_the_verdict_comes_at_the_same_deal_whatever_the_jobs_or_a_resume():
    def outcome(**options):
        result = gourdian.match(["simple", "random"], margin=0.1, **options)
        return result.verdict, list(result.deal_numbers), result.differences, result.interrupted

    alone = outcome()
    assert alone[0] == "better" and len(alone[1]) < 20
    gourdian.match(["simple", "random"], deals=30, out="games")
    Path("games").write_text("".join(Path("games").read_text().splitlines(keepends=True)[:4:-1]))
    assert outcome(jobs=2) == outcome(out="games", resume=True) == alone


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"margin": 5}, "win rates, like 0.1"),
        ({"margin": float("nan")}, "above 0"),
        ({"margin": 0.1, "error_rate": 0}, "the error rate must be"),
        ({"error_rate": 0.01}, "only for a match with a margin"),
    ],
)
def test_a_bad_margin_is_refused(options, cause):
    with pytest.raises(gourdian.GourdianError, match=cause):
        gourdian.match(["simple", "random"], **options)
