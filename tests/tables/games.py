"""Seeded random games of every kind, shared by the tests of data and drawings."""

import random
from functools import cache

import gourdian

GOURDS = {"cards": {"crook": {"copies": 2}, "ghost": {"copies": 2}}, "turn_limit": 30}
KINDS = {
    "aggressive-hungry": {},
    "greedy-shy": {"crows": "greedy,shy"},
    "gourds": {"crows": "greedy,hungry", "rules": GOURDS},
    "two-players": {"players": 2},
    "three-players": {"players": 3},
    "farm-for-two": {"game": "farmageddon", "players": 2},
    "farm-for-four": {"game": "farmageddon", "players": 4},
}


@cache
def steps(kind):
    """Each position of one game, with the move that was made from it. They are not to be changed."""
    state, rng, found = gourdian.new(**KINDS[kind]), random.Random(3), []
    while not state.is_over:
        by_verb = {}
        for move in state.legal_moves():
            by_verb.setdefault(str(move).split()[0], []).append(move)
        move = rng.choice(rng.choice(list(by_verb.values())))
        found.append((state.copy(), move))
        state.push(move)
    return found
