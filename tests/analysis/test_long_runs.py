"""The long runs that ship, and when `bounds` uses them."""

import shutil

import numpy as np
import pytest

import gourdian
from gourdian.games.pumpkin.bounds import best_games, long_runs
from gourdian.games.pumpkin.bounds.confidence import lower_bound
from gourdian.games.pumpkin.bounds.sampling import Sampler
from gourdian.games.pumpkin.bounds.study import LOW, MOST_LUCK, Sample, Study, Task
from gourdian.games.pumpkin.bounds.summary import summarise
from gourdian.model.evaluators import Library

STUDY = Study(("hungry", "shy"), {}, 2000, 2**20)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(long_runs.SHIPPED, tmp_path / "runs")
    monkeypatch.setattr(long_runs, "SHIPPED", tmp_path / "runs")
    return tmp_path / "runs"


def test_plain_bounds_plays_nothing_and_rests_on_the_stored_games(monkeypatch):
    monkeypatch.delattr(Sampler, "__call__")
    for pair, best in zip(gourdian.bounds().results, best_games(), strict=True):
        assert (pair.low_is_stored, pair.high_is_stored, pair.ceiling) == (True, True, best.upper)
        assert pair.interval.low_samples == len(pair.scores) > 2000
        assert pair.interval.low == pytest.approx(lower_bound(pair.scores - pair.luck, -MOST_LUCK, 0.009))
        assert abs(pair.luck.mean()) < 4 * pair.luck.std() / len(pair.luck) ** 0.5


def test_new_games_score_as_the_stored_ones_do():
    run, _ = long_runs.shipped_run(STUDY.variant())
    play = Sampler(Study(STUDY.crows, {}, run.iterations, STUDY.memory), Library())
    stored = np.array([game.value - game.luck for game in run.games])
    fresh = [game.value - game.luck for game in (play(Task(LOW, deal), None) for deal in range(16))]
    assert abs(np.mean(fresh) - stored.mean()) < stored.std()


def test_a_new_game_counts_only_past_the_end_of_the_stored_run():
    stored = long_runs.LongRun(5000, tuple(Sample(LOW, deal, 170) for deal in range(50)))
    for played, counted in ((20, [170] * 50), (60, [170] * 50 + [160] * 10)):
        samples = {Task(LOW, deal): Sample(LOW, deal, 160) for deal in range(played)}
        interval = summarise(STUDY, samples, None, 0, 0.99, long_run=stored).interval
        assert interval.low == pytest.approx(lower_bound(np.array(counted, float), -MOST_LUCK, 0.009))


def test_a_run_with_one_digit_changed_is_passed_over(folder):
    [path] = folder.glob("*hungry-shy*")
    path.write_text(path.read_text().replace("scores = [1", "scores = [2"))
    run, [note] = long_runs.shipped_run(STUDY.variant())
    assert run is None
    assert "damaged" in note


def test_luck_is_saved_rounded_up(folder):
    long_runs.ship(
        STUDY.variant(), long_runs.LongRun(1, (Sample(LOW, 0, 9, 0.121), Sample(LOW, 1, 9, -0.129)))
    )
    assert [game.luck for game in long_runs.shipped_run(STUDY.variant())[0].games] == [0.13, -0.12]
