import shutil
import threading
from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.formats.outputs import sole_writer
from gourdian.games import choose_variants
from gourdian.model.evaluators import cache_path, find_evaluator

SAMPLES = Path(__file__).parents[1] / "compatibility" / "samples"
CROWS = "aggressive,hungry"
RULES = {"cards": {"7": {"base": 1}}}


def train(**options):
    return gourdian.train(**{"crows": CROWS, "threads": 1, "start": "nothing"} | options)


def numbers_in(path):
    with np.load(path, allow_pickle=False) as archive:
        return np.concatenate([archive[name].ravel() for name in archive.files if name != "about"])


def test_a_seed_fixes_the_weights(tmp_path):
    first, again, other = (
        numbers_in(train(games=10, seed=seed, out=tmp_path / "weights.npz").path) for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_stopped_run_leaves_a_checkpoint_and_resumes(tmp_path):
    path, stop = tmp_path / "weights.npz", threading.Event()
    stopped = train(games=150, out=path, stop=stop, progress=lambda _: stop.set())
    assert (stopped.finished, stopped.path.exists(), path.exists()) == (False, True, False)
    with pytest.raises(ValueError, match="resume"):
        train(games=150, out=path)
    with pytest.raises(ValueError, match="this run is for"):
        train(out=path, resume=True, rules=RULES)
    counts = []
    finished = train(out=path, resume=True, progress=lambda status: counts.append(status.games))
    assert min(counts) > stopped.games > 0
    assert (finished.finished, finished.games, finished.path, stopped.path.exists()) == (
        True,
        150,
        path,
        False,
    )


def test_there_must_be_a_run_to_resume(tmp_path):
    with pytest.raises(ValueError, match="no unfinished run"):
        train(out=tmp_path / "weights.npz", resume=True)


def test_hints_find_what_was_trained_for_their_rules_and_no_others(cache_folder):
    def hint(rules, **options):
        return gourdian.hint(gourdian.new(crows=CROWS, deal=0, rules=rules), iterations=100, **options)

    assert "gourdian train" in " ".join(hint(RULES).notes)
    path = train(games=5, rules=RULES, start=None).path
    assert path.parent == cache_folder
    assert (hint(RULES).turns, hint(RULES).notes) == (hint(RULES, weights=path).turns, ())
    assert "gourdian train" in " ".join(hint({"cards": {"7": {"base": 2}}}).notes)
    path.write_bytes(b"damaged")
    assert "passed over" in " ".join(hint(RULES).notes)


def fitted_sets(rules=RULES):
    """For each pair of crows, which of the different sets of weights it uses."""
    variants = choose_variants("pumpkin", rules, crows="all")
    evaluators = [find_evaluator(variant, None) for variant in variants]
    assert not any(evaluator.notes for evaluator in evaluators)
    numbers = [evaluator.file.numbers.tobytes() for evaluator in evaluators]
    return [numbers.index(one) for one in numbers]


def test_all_crows_share_a_network_but_keep_what_one_pair_has_learned_alone(cache_folder):
    stop, settings = threading.Event(), {"rules": RULES, "threads": 1}
    gourdian.train(crows=CROWS, games=40, **settings)
    part = gourdian.train(crows="all", games=72, stop=stop, progress=lambda _: stop.set(), **settings)
    assert (part.finished, part.fraction) == (False, pytest.approx(48 / 72))
    rest = gourdian.train(crows="all", resume=True, **settings)
    assert (rest.finished, rest.games, rest.path) == (True, 72, cache_folder)
    assert fitted_sets() == [0, 1, 0, 0, 0, 0]
    assert {path.suffix for path in cache_folder.iterdir()} == {".npz"}


def test_all_crows_wait_for_a_run_that_is_writing_any_one_pair(cache_folder):
    cache_folder.mkdir(parents=True, exist_ok=True)
    last = cache_path(choose_variants("pumpkin", RULES, crows="all")[-1])
    with sole_writer(last), pytest.raises(gourdian.GourdianError, match="another run is writing"):
        train(crows="all", games=6, rules=RULES)


def test_all_crows_go_in_one_file_only_if_they_can_share_a_network(tmp_path):
    path = train(crows="all", games=6, out=tmp_path / "all.npz").path
    assert gourdian.hint(gourdian.new(crows="greedy,shy", deal=0), iterations=10, weights=path).notes == ()
    with pytest.raises(gourdian.GourdianError, match="cannot share"):
        train(crows="all", games=6, start=SAMPLES / "pumpkin-weights-1.npz", out=path)


@pytest.mark.parametrize(
    ("sample", "first", "sets"), [("pumpkin-checkpoint-2", 1, 5), ("pumpkin-all-crows-checkpoint-2", 0, 1)]
)
def test_a_released_checkpoint_resumes_for_all_crows(cache_folder, sample, first, sets):
    variants = choose_variants("pumpkin", crows="all")
    cache_folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / f"{sample}.npz", f"{cache_path(variants[first])}.checkpoint")
    assert gourdian.train(crows="all", resume=True, threads=1).finished
    assert len({numbers_in(cache_path(variant)).tobytes() for variant in variants[first:]}) == sets


def test_a_deck_gets_weights_that_play_it_better_than_those_for_the_shipped_one():
    rules = Path(__file__).parents[2] / "examples" / "my-cards.toml"
    agents = ["instant", f"instant:weights={gourdian.new(crows=CROWS)._variant.shipped_weights}"]
    [gap] = gourdian.match(agents, crows=CROWS, rules=rules, deals=30).differences
    assert gap.mean > 2 * gap.stderr


@pytest.mark.parametrize("out", [None, "mine.npz"])
def test_a_run_under_earlier_rulings_resumes_under_them(out):
    (stop := threading.Event()).set()
    options = {"game": "farmageddon", "players": 2, "threads": 1, "out": out}
    checkpoint = gourdian.train(rules={"format": 1}, games=2, stop=stop, **options).path
    assert gourdian.train(resume=True, **options).path == checkpoint.with_suffix("")
