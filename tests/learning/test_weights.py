import pickle

import numpy as np
import pytest

import gourdian
from tests.pumpkin.samples import COMPANIES, label


class Tripwire:
    """Unpickling it makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


@pytest.fixture
def weights(tmp_path):
    return gourdian.train(games=1, threads=1, start="nothing", out=tmp_path / "weights.npz").path


def hint_with(weights, **company):
    return gourdian.hint(gourdian.new(deal=0, **company), iterations=10, weights=weights)


def rewrite(path, change):
    with np.load(path) as archive:
        arrays = {name: array if name == "about" else change(array) for name, array in archive.items()}
    np.savez(path, **arrays)


@pytest.mark.parametrize("company", COMPANIES, ids=label)
def test_weights_ship_for_every_variant(company):
    assert hint_with(None, **company).notes == ()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:5000] + bytes(64) + path.read_bytes()[5064:]),
        lambda path: rewrite(path, lambda array: array[:-1]),
        lambda path: rewrite(path, lambda array: np.full_like(array, np.nan)),
    ],
    ids=["missing", "empty", "cut-short", "overwritten", "wrong-shape", "not-numbers"],
)
def test_damaged_weights_are_refused(weights, damage):
    damage(weights)
    with pytest.raises(gourdian.GourdianError, match=r"weights\.npz"):
        hint_with(weights)


@pytest.mark.parametrize("inside_archive", [False, True])
def test_pickles_are_refused_unread(weights, tmp_path, inside_archive):
    tripwire = Tripwire(tmp_path / "unpickled")
    if inside_archive:
        rewrite(weights, lambda _: np.array([tripwire], dtype=object))
    else:
        weights.write_bytes(pickle.dumps(tripwire))
    with pytest.raises(gourdian.GourdianError, match="not a weights file"):
        hint_with(weights)
    assert not tripwire.path.exists()


def test_solitaire_weights_cannot_judge_two_players(weights):
    with pytest.raises(gourdian.GourdianError, match="cannot judge"):
        hint_with(weights, players=2)
