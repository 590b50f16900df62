"""Real-chance bounds that are kept: in the cache, with the package, and half done."""

import re
import shutil
from pathlib import Path
from threading import Event

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.provenance import METHODS
from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian_ext.pumpkin_bounds import turns_digest
from tests.pumpkin.samples import PAIRS, deck_of

SMALL = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
SAMPLES = Path(__file__).with_name("samples")

each_format = pytest.mark.parametrize("version", [1, 2])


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
    """If this fails, raise its version in `METHODS`, and make the shipped bounds and a new sample again."""
    bounds(deep=True)
    assert stored.read_text() == (SAMPLES / "bound-2.toml").read_text()


@each_format
def test_a_stored_bound_is_used_and_is_found_again_only_with_more_memory(stored, version):
    shutil.copy(SAMPLES / f"bound-{version}.toml", stored)
    plain, same, more = bounds(), bounds(deep=True), bounds(deep=True, memory=64)
    assert [result.results[0].high_is_stored for result in (plain, same, more)] == [True, True, False]
    assert high(more) == high(bounds()) < high(plain) == high(same)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("turns = '", "turns = '0", "relaxation has changed"),
        ("method = 1", "method = 0", "relaxation has changed"),
        ("format = 2", "format = 3", "later release"),
        ("checksum = ", "# ", "damaged"),
        ("aggressive-hungry", "greedy-shy", "other rules"),
        ("value = ", "value = -", "damaged"),
        ("value = ", "value == ", "damaged"),
    ],
)
def test_a_stale_or_damaged_bound_is_passed_over(stored, old, new, reason):
    stored.write_text((SAMPLES / "bound-2.toml").read_text().replace(old, new))
    result = bounds()
    assert not result.results[0].high_is_stored
    assert reason in " ".join(result.notes)


@each_format
def test_a_bound_that_has_lost_a_digit_is_passed_over(stored, version):
    text, variant = (SAMPLES / f"bound-{version}.toml").read_text(), gourdian.new(rules=SMALL)._variant
    figures = re.search(r"value = .*\nceiling = .*", text)
    for place in (place for place in range(*figures.span()) if text[place].isdigit()):
        stored.write_text(text[:place] + text[place + 1 :])
        believed = [bound.value for bound in Store(variant, None).find()]
        # Format 1 has no checksum, and one of these is a value that the tables could have given.
        assert believed == [] or (version, believed) == (1, [47.555]), stored.read_text()


def test_solve_uses_a_stored_bound_for_what_it_bounds(stored):
    shutil.copy(SAMPLES / "bound-2.toml", stored)
    opening, dealt = gourdian.new(rules=SMALL), gourdian.new(rules=SMALL, deal=3)
    richer = gourdian.loads(dealt.dumps().replace("scores = [0]", "scores = [1]"))
    assert gourdian.solve(opening, nodes=1).upper == 47.5455
    assert bounds(position=opening, crows=None, rules=None).results[0].high_is_stored
    assert gourdian.solve(opening, nodes=1, deal=7).upper == gourdian.solve(dealt, nodes=1).upper == 49
    assert gourdian.solve(richer, nodes=1).upper > 50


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
    assert stored.read_text() == (SAMPLES / "bound-2.toml").read_text()
    assert list(checkpoint.parent.iterdir()) == [stored]


@pytest.mark.parametrize("damage", [None, "a byte", "the end"])
@each_format
def test_a_checkpoint_is_used_unless_it_is_damaged(checkpoint, stored, version, damage):
    data = bytearray((SAMPLES / f"bound-{version}.checkpoint").read_bytes())
    data[len(data) // 2] ^= damage == "a byte"
    checkpoint.write_bytes(data[:-1] if damage == "the end" else data)
    assert resumed()[1] == (damage is None)
    assert stored.read_text() == (SAMPLES / "bound-2.toml").read_text()


@each_format
def test_a_checkpoint_of_another_method_is_not_used(checkpoint, version, monkeypatch):
    shutil.copy(SAMPLES / f"bound-{version}.checkpoint", checkpoint)
    monkeypatch.setitem(METHODS, "real_chance", 2)
    assert not resumed()[1]
