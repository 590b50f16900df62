"""The short fit, and what may take the place of a fit in the cache."""

import gc
import sys
import threading
from functools import partial

import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.model import is_fitted, standard_fit
from gourdian.model.evaluators import cache_path, find_evaluator
from gourdian.runtime import finish, paced, slices
from gourdian.training import fit_in_slices
from gourdian.training.cache import submit
from gourdian.training.comparison import compare
from gourdian.training.learner import Learner
from gourdian.training.run import Run
from gourdian.training.starts import started

RULES = {"cards": {"7": {"base": 1}}}
VARIANT = choose_variant("pumpkin", RULES, crows="greedy,shy")

train = partial(gourdian.train, rules=RULES, crows="greedy,shy", threads=1)


@pytest.fixture(autouse=True)
def brief_fits(monkeypatch):
    monkeypatch.setattr(standard_fit, "FITTING_SECONDS", 0.05)


def stopped():
    (stop := threading.Event()).set()
    return stop


def untrained(variant):
    return started([variant], "nothing", (32, 32), {"games": 1}, 0)


def test_a_fit_needs_no_thread_or_lock_and_is_for_the_crows_in_use(monkeypatch, cache_folder):
    monkeypatch.setattr(threading.Thread, "start", None)
    monkeypatch.setitem(sys.modules, "portalocker", None)
    fractions = [fraction for fraction in fit_in_slices(VARIANT) if fraction is not None]
    assert fractions[-1] == 1
    assert is_fitted(VARIANT)
    assert list(cache_folder.iterdir()) == [cache_path(VARIANT)]


def test_a_fit_that_is_stopped_or_abandoned_leaves_nothing(cache_folder):
    assert not finish(fit_in_slices(VARIANT, stop=stopped()))
    next(fitting := fit_in_slices(VARIANT))
    fitting.close()
    assert list(cache_folder.iterdir()) == []


def test_a_fit_that_ends_in_mid_round_frees_its_replay_buffer_at_once():
    gc.collect()
    gc.disable()
    try:
        finish(fit_in_slices(VARIANT))
        next(abandoned := fit_in_slices(VARIANT))
        abandoned.close()
        assert not [one for one in gc.get_objects() if type(one) is Learner]
    finally:
        gc.enable()


@pytest.mark.parametrize("threads", [1, 3])
def test_neither_pauses_nor_threads_change_the_weights_of_a_run(monkeypatch, threads):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 2e-4)
    variant = choose_variant("pumpkin", RULES, players=2)
    whole, cut = (Run([variant], started([variant], None, None, {"games": 110}, 0), n) for n in (1, threads))
    finish(whole.rounds(None))
    assert sum(1 for _ in paced(cut.rounds(None))) > 10
    assert (whole.file.numbers == cut.file.numbers).all()
    assert (whole.file.numbers != find_evaluator(variant, None).file.numbers).any()


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_fit_leaves_the_checkpoint_of_a_long_run_alone(is_damaged):
    checkpoint = train(time=36_000, stop=stopped()).path
    if is_damaged:
        checkpoint.write_bytes(checkpoint.read_bytes()[:999])
    before = checkpoint.read_bytes()
    assert finish(fit_in_slices(VARIANT))
    assert is_fitted(VARIANT)
    assert checkpoint.read_bytes() == before


@pytest.mark.parametrize("resume", [False, True])
def test_a_damaged_checkpoint_is_set_aside(tmp_path, resume):
    (tmp_path / "mine.npz.checkpoint").write_bytes(b"PK torn")
    result = train(games=2, out=tmp_path / "mine.npz", resume=resume)
    assert result.finished and "damaged" in result.notes[0]
    assert (tmp_path / "mine.npz.checkpoint.damaged-1").read_bytes() == b"PK torn"


def test_worse_weights_replace_a_fit_by_no_path(tmp_path):
    poor = {"start": "nothing", "layers": (32, 32), "games": 2}
    assert not train(**poor).kept  # nor do they displace the general weights
    assert not is_fitted(VARIANT)
    good = train(games=2).path.read_bytes()
    spare = train(**poor)
    assert "played better by" in spare.notes[0] and spare.path != cache_path(VARIANT)
    assert not train(start=spare.path, games=2).kept
    train(**poor, stop=stopped())
    assert not train(resume=True).kept
    (tmp_path / "link.npz").symlink_to(cache_path(VARIANT))
    with pytest.raises(gourdian.GourdianError, match="a fit in the cache"):
        train(**poor, out=tmp_path / "link.npz")
    assert cache_path(VARIANT).read_bytes() == good


def test_better_weights_replace_a_fit_but_not_one_that_arrives_meanwhile(cache_folder):
    cache_folder.mkdir(parents=True)
    poor, general = untrained(VARIANT).finished(), started([VARIANT], None, None, {"games": 1}, 0)
    poor.write(cache_path(VARIANT), VARIANT)
    next(slow := submit(VARIANT, poor, None))
    assert finish(submit(VARIANT, general, None)).is_kept
    assert not finish(slow).is_kept
    assert find_evaluator(VARIANT, None).file.about.layers == general.about.layers


def test_with_several_seats_the_same_weights_are_level_and_random_ones_lose():
    variant = choose_variant("pumpkin", players=3)
    shipped = find_evaluator(variant, None).file
    assert finish(compare(variant, shipped, shipped, 96, None)).lead == 0
    assert finish(compare(variant, untrained(variant), shipped, 96, None)).lead < -0.15


def test_the_first_status_says_that_nothing_will_use_weights_for_the_shipped_rules():
    stop, notes = threading.Event(), []
    gourdian.train(threads=1, stop=stop, progress=lambda status: (notes.extend(status.notes), stop.set()))
    assert "Nothing will use the result" in notes[0]


def test_a_caller_with_no_progress_is_warned_of_that_before_a_long_run():
    with pytest.warns(gourdian.GourdianWarning, match="Nothing will use the result"):
        gourdian.train(threads=1, stop=stopped())


def test_a_run_keeps_the_rulings_that_it_began_with_and_says_so():
    farm = partial(gourdian.train, "farmageddon", players=2, threads=1, games=1, out="farm.npz")
    farm(rules={"format": 1}, stop=stopped())
    assert "rulings of an earlier release" in farm(resume=True).notes[0]
    earlier = choose_variant("farmageddon", {"format": 1}, players=2)
    assert find_evaluator(earlier, "farm.npz").file.about.rules_hash == earlier.rules.hash
