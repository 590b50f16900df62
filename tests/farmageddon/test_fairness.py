"""An agent must not treat a rival differently for the number of its seat."""

import json
from collections import Counter

import gourdian


def test_farm_futures_is_aimed_at_every_seat(tmp_path):
    gourdian.match(["instant"] * 4, game="farmageddon", deals=8, out=tmp_path / "games")
    games = map(json.loads, (tmp_path / "games").read_text().splitlines())
    aims = Counter(move for game in games for move in game["moves"].split(", ") if move.startswith("futures"))
    assert len(aims) == 4 and max(aims.values()) < aims.total() / 2
