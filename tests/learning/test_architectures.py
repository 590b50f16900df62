"""Weights name their features and layer sizes, and are used by those names."""

import json
import pickle
import shutil
import threading
from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.model.evaluators import Library, find_evaluator

SAMPLES = Path(__file__).parents[1] / "compatibility" / "samples"
LAYERS = (160, 64)  # more than one block of each layer, and a part of one


def train(path, **options):
    return gourdian.train(**{"threads": 1, "start": "nothing", "out": path} | options)


def about(path):
    with np.load(path) as archive:
        return json.loads(str(archive["about"]))


def relabel(path, **fields):
    with np.load(path) as archive:
        arrays = dict(archive) | {"about": np.array(json.dumps(about(path) | fields))}
    np.savez(path, **arrays)


def opening_value(game, path):
    state = gourdian.new(game, deal=1)
    return find_evaluator(state._variant, path).network().value_of(state._timeline)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "weights.npz"


def test_a_network_of_other_sizes_learns_from_nothing(path, tmp_path):
    train(path, games=900, layers=(64, 64))
    untrained = train(tmp_path / "untrained.npz", games=1, layers=(64, 64)).path
    assert about(path).items() >= {"format": 2, "features": "pumpkin-3", "layers": [64, 64]}.items()
    agents = [f"instant:weights={one}" for one in (path, untrained)]
    [gap] = gourdian.match(agents, crows="aggressive,hungry", deals=300).differences
    assert gap.mean > 4 * gap.stderr


def test_a_run_keeps_its_sizes_when_resumed_or_started_from(path, tmp_path):
    stop = threading.Event()
    checkpoint = train(path, games=110, layers=LAYERS, stop=stop, progress=lambda _: stop.set()).path
    assert about(checkpoint)["layers"] == list(LAYERS)
    assert train(path, resume=True).games == 110
    further = train(tmp_path / "further.npz", games=2, threads=2, start=path).path
    assert about(path)["layers"] == about(further)["layers"] == list(LAYERS)


def test_workers_get_weights_of_any_size(path):
    train(path, game="farmageddon", games=1, layers=LAYERS)
    state, library, expected = (
        gourdian.new("farmageddon", deal=1),
        Library(),
        opening_value("farmageddon", path),
    )
    library.evaluator(state._variant, path)
    path.unlink()
    sent = pickle.loads(pickle.dumps(library))
    assert sent.evaluator(state._variant, path).network().value_of(state._timeline) == expected


@pytest.mark.parametrize("layers", [(100, 32), (128, 0), (2048, 32), (128,), "128", (128.0, 32), 128])
def test_impossible_sizes_are_refused(path, layers):
    with pytest.raises(gourdian.GourdianError, match="layers must be two multiples of 32"):
        train(path, games=1, layers=layers)


def test_trained_weights_cannot_change_their_sizes(path):
    with pytest.raises(gourdian.GourdianError, match=r"layers of \d+ and 32 units"):
        train(path, games=1, layers=LAYERS, start=None)
    assert not list(path.parent.glob("weights*"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"features": "pumpkin-99"}, "need the features 'pumpkin-99', .* only pumpkin-4, .*; upgrade"),
        ({"layers": [2**40, 32]}, "its layers must be"),
        ({"layers": [64, 32]}, r"'inner' must be \(64, 32\)"),
    ],
)
def test_a_file_that_names_what_it_cannot_have_is_refused(path, fields, message):
    shutil.copy(SAMPLES / "pumpkin-weights-2.npz", path)
    relabel(path, **fields)
    with pytest.raises(gourdian.GourdianError, match=rf"weights\.npz: .*{message}"):
        opening_value("pumpkin", path)


def test_released_weights_keep_their_features_and_sizes_when_trained_further(path):
    further = about(train(path, games=1, start=SAMPLES / "pumpkin-weights-1.npz").path)
    assert (further["features"], further["layers"]) == ("pumpkin-1", [128, 32])


@pytest.mark.parametrize(("game", "value"), [("pumpkin", 156.88009), ("farmageddon", 0.24665)])
def test_format_2_values_a_position_as_it_did(game, value):
    """The samples repeat a short pattern of numbers, so they are small, yet any change of layout shows."""
    assert opening_value(game, SAMPLES / f"{game}-weights-2.npz") == pytest.approx(value, rel=1e-4)


@pytest.mark.parametrize(("version", "layers"), [(1, [128, 32]), (2, [96, 64])])
def test_a_checkpoint_of_each_format_resumes(path, version, layers):
    shutil.copy(SAMPLES / f"pumpkin-checkpoint-{version}.npz", f"{path}.checkpoint")
    assert train(path, resume=True).games == 3
    assert about(path).items() >= {"format": 2, "layers": layers, "seed": 7, "plan": None}.items()
