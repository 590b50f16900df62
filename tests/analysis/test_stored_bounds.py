"""Real-chance bounds that are kept: in the cache, with the package, and half done."""

import shutil
from pathlib import Path
from threading import Event

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian_ext.pumpkin_bounds import turns_digest
from tests.pumpkin.samples import PAIRS, deck_of

SMALL = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
SAMPLES = Path(__file__).with_name("samples")


def bounds(**options):
    usual = {"crows": "aggressive,hungry", "rules": SMALL, "iterations": 10, "deals": 1, "memory": 6}
    return gourdian.bounds(**usual | options)


def high(result):
    return result.results[0].interval.high


@pytest.fixture
def checkpoint():
    kept = Store(gourdian.new(rules=SMALL)._variant, None)
    kept.prepare()
    return kept.checkpoint_path


@pytest.fixture
def stored(checkpoint):
    return checkpoint.with_suffix(".toml")


def stopped_halfway():
    stop = Event()
    return bounds(deep=True, stop=stop, progress=lambda done: done > 0.3 and stop.set())


def resumed():
    sentences = []
    return bounds(deep=True, announce=sentences.append), "resumes from" in sentences[0]


def test_the_method_still_gives_the_frozen_result(stored):
    """If this fails, raise `store.METHOD`, and make the shipped bounds and a new sample again."""
    bounds(deep=True)
    assert stored.read_text() == (SAMPLES / "bound-1.toml").read_text()


def test_a_stored_bound_is_used_and_is_found_again_only_with_more_memory(stored):
    shutil.copy(SAMPLES / "bound-1.toml", stored)
    plain, same, more = bounds(), bounds(deep=True), bounds(deep=True, memory=64)
    assert [result.results[0].high_is_stored for result in (plain, same, more)] == [True, True, False]
    assert high(more) == high(bounds()) < high(plain) == high(same)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("turns = '", "turns = '0", "relaxation has changed"),
        ("method = 1", "method = 0", "relaxation has changed"),
        ("format = 1", "format = 2", "later release"),
        ("aggressive-hungry", "greedy-shy", "other rules"),
        ("value = ", "value = -", "damaged"),
        ("value = ", "value == ", "damaged"),
    ],
)
def test_a_stale_or_damaged_bound_is_passed_over(stored, old, new, reason):
    stored.write_text((SAMPLES / "bound-1.toml").read_text().replace(old, new))
    result = bounds()
    assert not result.results[0].high_is_stored
    assert reason in " ".join(result.notes)


def test_the_digest_changes_with_any_credit_or_landing():
    changes = [{}, {"hungry_crow": "highest"}, {"powers": {"scarecrow": False}}]
    changes += [{"cards": SMALL["cards"] | {card: SMALL["cards"][card] | {"base": 9}}} for card in "158"]
    openings = [gourdian.new(rules=SMALL | change) for change in changes]
    openings += [gourdian.new(rules=SMALL, crows="greedy,hungry")]
    assert len({turns_digest(opening._timeline) for opening in openings}) == len(openings)


@pytest.mark.parametrize("crows", PAIRS, ids="-".join)
def test_each_shipped_bound_is_in_use(crows):
    kept = Store(gourdian.new(crows=crows)._variant, None)
    assert (len(kept.find()), kept.notes) == (1, [])


def test_a_stopped_run_resumes_to_the_result_of_a_whole_one(checkpoint, stored):
    assert "resumes it" in " ".join(stopped_halfway().notes)
    assert resumed()[1]
    assert stored.read_text() == (SAMPLES / "bound-1.toml").read_text()
    assert list(checkpoint.parent.iterdir()) == [stored]


@pytest.mark.parametrize("damage", [None, "a byte", "the end"])
def test_a_checkpoint_of_format_1_is_used_unless_it_is_damaged(checkpoint, stored, damage):
    data = bytearray((SAMPLES / "bound-1.checkpoint").read_bytes())
    data[len(data) // 2] ^= damage == "a byte"
    checkpoint.write_bytes(data[:-1] if damage == "the end" else data)
    assert resumed()[1] == (damage is None)
    assert stored.read_text() == (SAMPLES / "bound-1.toml").read_text()
