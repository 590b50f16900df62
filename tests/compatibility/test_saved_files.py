"""Files that earlier releases wrote still mean the same. A sample is never changed: a new format adds one."""

import re
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.model.evaluators import find_evaluator

SAMPLES = Path(__file__).with_name("samples")


def text_of(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["solitaire", "pumpkin-view", "farmageddon", "farmageddon-view"])
def test_a_position_keeps_every_key(name):
    text = text_of(f"{name}-position-1.toml")
    saved, written = tomllib.loads(text), tomllib.loads(gourdian.loads(text).dumps())
    assert written.pop("rules", {}).items() >= saved.pop("rules", {}).items()
    assert (written | {"format": 1}).items() >= saved.items()


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("pumpkin", (6,)),
        ("pumpkin-faces", (55,)),
        ("farmageddon", (21, 20)),
        ("farmageddon-reshuffle", (9, 19, 0)),
    ],
)
def test_a_record_plays_to_its_scores(name, scores):
    state = gourdian.load(SAMPLES / f"{name}-record-1.toml")
    assert (state.is_over, state.scores) == (True, scores)


@pytest.mark.parametrize(
    ("game", "rules_hash"), [("pumpkin", "cc0e990b8e6ce5c5"), ("farmageddon", "245f426e11475c1a")]
)
def test_rules_keep_the_hash_that_weights_and_match_files_know_them_by(game, rules_hash):
    assert gourdian.new(game, rules=SAMPLES / f"{game}-rules-1.toml")._variant.rules.hash == rules_hash


@pytest.mark.parametrize(("game", "value"), [("pumpkin", 181.05), ("farmageddon", 0.39051)])
def test_weights_judge_a_position_as_they_did(game, value):
    """The samples repeat a short pattern of numbers, so they are small, yet any change of layout shows."""
    state = gourdian.new(game, deal=1)
    network = find_evaluator(state._variant, SAMPLES / f"{game}-weights-1.npz").network()
    assert network.value_of(state._timeline) == pytest.approx(value, rel=1e-3)


def test_a_match_file_resumes_with_its_results():
    shutil.copy(SAMPLES / "match-1.jsonl", "games.jsonl")
    result = gourdian.match(["simple", "random"], deals=2, out="games.jsonl", resume=True)
    assert [agent.mean_score for agent in result.agents] == [69.25, 38.25]
    assert Path("games.jsonl").read_text() == text_of("match-1.jsonl")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("solitaire-position-1.toml", gourdian.load),
        ("farmageddon-record-1.toml", gourdian.load),
        ("pumpkin-rules-1.toml", lambda path: gourdian.new(rules=path)),
        ("match-1.jsonl", lambda path: gourdian.match(["simple", "random"], out=path, resume=True)),
    ],
)
def test_a_later_format_asks_for_an_upgrade(name, read):
    Path(name).write_text(re.sub(r"(format\W+)1", r"\g<1>99", text_of(name)))
    with pytest.raises(gourdian.GourdianError, match="upgrade Gourdian"):
        read(name)


def test_later_weights_ask_for_an_upgrade():
    np.savez("later.npz", about=np.array('{"format": 99}'))
    with pytest.raises(gourdian.GourdianError, match="upgrade Gourdian"):
        gourdian.hint(gourdian.new(deal=1), weights="later.npz")
