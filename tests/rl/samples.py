"""Games that between them reach every kind of move."""

import random
from functools import cache

import gourdian
from tests.variants import VARIANTS

BY_NAME = {variant.name: variant for variant in VARIANTS}
OPTIONS = [
    *({"game": "pumpkin", "players": players} for players in (1, 2, 3)),
    *({"game": "farmageddon", "players": players} for players in (2, 3, 4)),
]


def label(options):
    return f"{options['game']}-{options['players']}"


@cache
def decisions(name, deal=0):
    """States of one game of a conformance variant in which someone has to decide, and then its end."""
    variant, rng = BY_NAME[name], random.Random(deal)
    state, states = variant.new(), []
    state.draw_from(deal)
    while not state.is_over:
        states.append(gourdian.State(state._variant, state._timeline.snapshot()))
        state.push(variant.choose(state, rng))
        state.draw_from(deal)
    return [*states, state]
