"""A damaged position is either refused, or is a game that can be played to its end."""

import random
import re

import numpy as np
import pytest

import gourdian
from tests.pumpkin.samples import COMPANIES, label, random_rules, thrifty_move

WORDS = (
    '0 1 2 3 5 7 8 19 -1 1000 1.5 true [] "?" "crook" . 1A 5G 3H 1S 2* 4X e5 d4 z26 move crow draw over deal'
)


def positions(company, rng):
    for rules in (None, random_rules(rng, gourds=True)):
        state = gourdian.new(**company, rules=rules)
        while not state.is_over:
            yield rng.choice([state, state.view(state.player)]).dumps()
            state.push(thrifty_move(state, rng))


def mutated(text, donor, rng):
    """One word changed, one line dropped, or one line taken from another position."""
    lines = text.split("\n")
    kind, row = rng.randrange(4), rng.randrange(len(lines))
    if kind == 0:
        return "\n".join(lines[:row] + lines[row + 1 :])
    if kind == 1:
        line = rng.choice(re.findall(r"^\w+ = .*", donor.partition("[rules")[0], re.MULTILINE))
        return "\n".join([line, *(old for old in lines if old.split()[:1] != line.split()[:1])])
    word = rng.choice(list(re.finditer(r"\b[a-z]?\d\w*|(?<=\")\w+|\.(?= )", text)))
    return text[: word.start()] + rng.choice(WORDS.split()) + text[word.end() :]


@pytest.mark.parametrize("company", COMPANIES, ids=label)
def test_a_mutated_position_is_refused_or_plays_out(company):
    rng, accepted, tries = random.Random(label(company)), 0, 150
    texts = list(positions(company, rng))
    for _ in range(tries):
        text = mutated(rng.choice(texts), rng.choice(texts), rng)
        try:
            state = gourdian.loads(text)
        except gourdian.GourdianError:
            continue
        accepted += 1
        assert gourdian.loads(state.dumps()).dumps() == state.dumps(), text
        world = state.view(state.player).sample(np.random.default_rng(0))
        while not world.is_over:
            world.push(rng.choice(world.legal_moves()))
        assert gourdian.loads(world.dumps()).scores == world.scores, text
    assert 0 < accepted < tries
