"""A damaged position is either refused, or is a game that can be searched and played to its end."""

import random
import re

import numpy as np
import pytest

import gourdian
from tests.farmageddon.oracle import CARDS, Oracle
from tests.farmageddon.samples import NOSY, PLAYERS, oracle_move, position_of, random_rules

NUMBERS = ["0", "0", "1", "1", "2", "2", "3", "4", "7", "21", "200", "256", "-1", "1000000", "1.5", "true"]
WORDS = [
    *CARDS,
    "?",
    "",
    "nothing",
    "space-a",
    "$1023",
    "play",
    "take",
    "close",
    "draw",
    "buy",
    "deal",
    "over",
]


def positions(players, rng):
    for rules in (NOSY, random_rules(rng)):
        state, oracle = gourdian.new("farmageddon", players=players, rules=rules), Oracle(players, rules)
        while not state.is_over:
            move = oracle_move(oracle, rng)
            state.push(move)
            oracle.push(move)
            text = rng.choice([state, state.view(rng.randrange(players))]).dumps()
            # Stated deck sizes would give most changes away before the other checks saw them.
            yield re.sub(r"\w+_deck = .*\n", "", text)


def mutated(text, donor, rng):
    """One number or word changed, one line dropped, or one line taken from another position."""
    lines = text.split("\n")
    kind, row = rng.randrange(4), rng.randrange(len(text.partition("[rules")[0].split("\n")))
    if kind == 0:
        return "\n".join(lines[:row] + lines[row + 1 :])
    if kind == 1:
        line = rng.choice(re.findall(r"^[\w.]+ = .*[^[\n]$", donor.partition("[rules")[0], re.MULTILINE))
        return "\n".join([line, *(old for old in lines if old.split()[:1] != line.split()[:1])])
    pattern, choices = (r"\b\d+\b", NUMBERS) if kind == 2 else (r'(?<=")[\w$-]+', WORDS)
    word = rng.choice(list(re.finditer(pattern, text)))
    return text[: word.start()] + rng.choice(choices) + text[word.end() :]


def use(state, rng):
    assert gourdian.loads(state.dumps()).dumps() == state.dumps()
    for seat in range(len(state.scores)):
        world = state.view(seat).sample(np.random.default_rng(0))
        assert position_of(gourdian.loads(world.dumps())) == position_of(world)
    world.draw_from(1)
    assert bool(gourdian.hint(world, engine="ismcts", iterations=5, memory=1).turns) != world.is_over
    timeline = world._timeline  # making a Move of every legal offer would take most of the time
    while not timeline.is_over:
        assert timeline.push(rng.choice(timeline.legal_moves()))
    assert gourdian.loads(world.dumps()).winners == world.winners


@pytest.mark.parametrize("players", PLAYERS)
def test_a_mutated_position_is_refused_or_plays_out(players):
    rng, accepted, tries = random.Random(players), 0, 200
    texts = list(positions(players, rng))
    for _ in range(tries):
        text = mutated(rng.choice(texts), rng.choice(texts), rng)
        try:
            state = gourdian.loads(text)
        except gourdian.GourdianError:
            continue
        accepted += 1
        try:
            use(state, rng)
        except Exception as fault:
            fault.add_note(text)
            raise
    assert 0 < accepted < tries
