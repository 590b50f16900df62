import pytest

from gourdian.matches.referee import Referee
from tests.cli.conftest import position_files, run

__all__ = ["position_files", "run"]


@pytest.fixture
def games_played(monkeypatch):
    """The fixtures that are really played in this process."""
    fixtures, play = [], Referee.__call__
    monkeypatch.setattr(
        Referee, "__call__", lambda self, fixture, stop: fixtures.append(fixture) or play(self, fixture, stop)
    )
    return fixtures
