"""A change that is meant only for speed must leave these alone. One that alters the search updates them."""

import json

import pytest
from click.testing import CliRunner

from gourdian_cli.main import cli

SIGNATURES = {"pumpkin": "9802f3c217e9451b", "farmageddon": "9a8be8ad6ed190c4"}


@pytest.mark.parametrize("game", SIGNATURES)
def test_the_search_is_unchanged(game):
    printed = CliRunner().invoke(cli, f"bench --game {game} --time 0.001 --json").stdout
    assert json.loads(printed)["signature"] == SIGNATURES[game]
