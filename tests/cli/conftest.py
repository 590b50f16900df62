from pathlib import Path

import pytest
from click.testing import CliRunner

import gourdian
from gourdian_cli.main import cli
from tests.pumpkin.samples import position_text


@pytest.fixture(autouse=True)
def position_files(tmp_path, monkeypatch):
    """opening.toml, two.toml, farm.toml, ending.toml and over.toml, in the current folder."""
    ending = position_text("7 3 1A 1H 1", hand=[6, 7, 8])
    texts = {
        "opening": gourdian.new(deal=1).dumps(),
        "two": gourdian.new(players=2, deal=1).dumps(),
        "farm": gourdian.new("farmageddon", deal=1).dumps(),
        "ending": ending,
        "over": ending + 'moves = "play 8 d4"\n',
    }
    monkeypatch.chdir(tmp_path)
    for name, text in texts.items():
        Path(f"{name}.toml").write_text(text)


@pytest.fixture
def run():
    def run(line, stdin=None, status=0):
        result = CliRunner().invoke(cli, line, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
