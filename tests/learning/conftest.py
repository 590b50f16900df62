import pytest

from gourdian.training import cache, comparison
from tests.cli.conftest import position_files, run

__all__ = ["position_files", "run"]


@pytest.fixture(autouse=True)
def short_comparisons(monkeypatch):
    """The weights that tests compare are either nearly the same or far apart."""
    monkeypatch.setattr(cache, "_FEWEST_GAMES", 16)
    monkeypatch.setattr(comparison, "_FEWEST_DEALS", 8)
