import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads or writes the weights that the user has trained."""
    monkeypatch.setenv("GOURDIAN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
