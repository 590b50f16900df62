"""A change that is meant only for speed must leave these alone. One that alters the search updates them."""

import json

import pytest
from click.testing import CliRunner

from gourdian.engine.speed import signature
from gourdian.games.catalogue import choose_variant
from gourdian_cli.main import cli

SIGNATURES = {"pumpkin": "16aa5286e24ad179", "farmageddon": "a6a9722a108e4ebd"}


@pytest.mark.parametrize("game", SIGNATURES)
def test_the_search_is_unchanged(game):
    printed = CliRunner().invoke(cli, f"bench --game {game} --time 0.001 --json").stdout
    assert json.loads(printed)["signature"] == SIGNATURES[game]


def test_so_is_the_search_under_farmageddons_earlier_rulings():
    assert signature(choose_variant("farmageddon", {"format": 1})) == "c7c1ff0c6011fac3"
