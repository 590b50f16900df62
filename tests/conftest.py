import gc
import os
from itertools import count

import pytest

# Hundreds of child processes are started. None should compile again all that it imports, or have NumPy start
# a thread for every core.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Files are shared out among the cores in order, and a slow one at the end would leave the others idle.
SLOWEST_FIRST = ("offline", "app", "cluster", "analysis", "cli", "farmageddon", "pumpkin", "table", "search")
QUICKEST_LAST = ("session", "tables")


def pytest_collection_modifyitems(items):
    def rank(item):
        folder = item.path.parent.name
        if folder in SLOWEST_FIRST:
            return SLOWEST_FIRST.index(folder)
        return len(SLOWEST_FIRST) + (folder in QUICKEST_LAST)

    items.sort(key=rank)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the libraries that the tests import


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Paths that no test has used. Making a `tmp_path` for every test would take seconds in all."""
    parent = tmp_path_factory.mktemp("homes")
    return (parent / str(number) for number in count())


@pytest.fixture(autouse=True)
def cache_folder(homes, monkeypatch):
    """No test reads or writes the weights that the user has trained."""
    monkeypatch.setenv("GOURDIAN_CACHE", str(folder := next(homes)))
    return folder


@pytest.fixture(autouse=True)
def config_folder(homes, monkeypatch):
    """No test reads or writes the rules that the user has saved."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder := next(homes)))
    return folder / "gourdian"
