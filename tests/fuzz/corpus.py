"""Valid inputs of each kind, for mutation to start from."""

import json
from functools import cache
from itertools import islice
from random import Random

import tomli_w

import gourdian
from gourdian.games.catalogue import DEFAULT_GAME
from gourdian.games.positions import read_record
from tests.fuzz.archives import zero_weights
from tests.fuzz.extremes import Keys, extreme_variant, random_game

_MOVES_PER_GAME = 150


@cache
def _variants() -> list[Keys]:
    gourds = {
        "cards": {"crook": {"copies": 3}, "ghost": {"copies": 3}},
        "spent_gourds": "return",
        "turn_limit": 30,
    }
    usual: list[Keys] = [{}, {"crows": "greedy,shy", "rules": gourds}, {"players": 2}, {"players": 3}]
    usual += [{"game": "farmageddon", "players": players} for players in (2, 4)]
    return usual + [extreme_variant(seed) for seed in range(6)]


@cache
def states() -> list[gourdian.State]:
    """From a game of each variant, the last state seen in each phase."""
    found: list[gourdian.State] = []
    for seed, variant in enumerate(_variants()):
        game = islice(random_game(gourdian.new(**variant), Random(seed)), _MOVES_PER_GAME)
        found += {state.phase: state.copy() for state in game}.values()
    return found


def positions() -> list[bytes]:
    return [seen.dumps().encode() for state in states() for seen in (state, state.view(state.player))]


def records() -> list[bytes]:
    whole = [state.record() for state in states() if state.phase == "play"]
    followed = [read_record(text, "record", None).seen_by(0).dumps() for text in whole]
    return [text.encode() for text in whole + followed]


def rules() -> list[bytes]:
    files = [{"game": one.get("game", DEFAULT_GAME), **one["rules"]} for one in _variants() if "rules" in one]
    return [tomli_w.dumps(keys).encode() for keys in files]


def weights() -> list[bytes]:
    """A whole archive, and the two texts in it that a checksum would otherwise shield from mutation."""
    about = {"format": 2, "game": "pumpkin", "variant": "aggressive-hungry", "seats": 1, "rules": {}}
    about |= {"rules_hash": gourdian.new()._variant.rules.hash, "started_from": "nothing"}
    about |= {"features": "pumpkin-1", "layers": [128, 32]}
    about |= {"games": 1, "seconds": 1.0, "seed": 0, "plan": {"games": 2}}
    texts = json.dumps(about).encode(), b"{'descr': '<f2', 'fortran_order': False, 'shape': (32,), }"
    return [zero_weights(*texts), b"\n".join(texts), b"\n".join(texts)]


def moves() -> list[bytes]:
    return sorted({str(move).encode() for state in states() for move in state.legal_moves()[::7]})


def agents() -> list[bytes]:
    return [
        b"simple",
        b"instant:weights=missing.npz",
        b"auto:time=0.2,threads=2,memory=16",
        b"auto:rules=default,iterations=5",
        b"ismcts:iterations=50,rollout=random",
        b"expectimax:time=1e-3,iterations=10",
    ]
