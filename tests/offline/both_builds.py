"""Work whose results must not depend on the build. The test runs this same file natively and in Pyodide."""

import json
import random

import gourdian

COMPANIES = [
    {"game": "pumpkin", "crows": "aggressive,hungry"},
    {"game": "pumpkin", "crows": "greedy,shy"},
    {"game": "pumpkin", "players": 3},
    {"game": "farmageddon", "players": 4},
]
# Hands as large as the rules allow give the longest turns, and the most moves to choose among.
LARGEST_HANDS = {
    "starting_money": 999,
    "starting_crops": 10,
    "starting_farmers": 5,
    "crops_drawn": 5,
    "hand_limit": 20,
}


def random_game(state, seed):
    """Every position of it. Python's `random()` is the one draw that is the same in every version."""
    rng = random.Random(seed)
    while not state.is_over:
        yield state.copy()
        moves = state.legal_moves()
        state.push(moves[int(rng.random() * len(moves))])
    yield state


def records():
    games = [gourdian.new(**company, deal=deal) for company in COMPANIES for deal in (1, 2**62 + 1)]
    return [[*random_game(game, seed)][-1].record() for seed, game in enumerate(games)]


def exact_values(endgame):
    state = gourdian.loads(endgame)
    solutions = [gourdian.solve(state, nodes=10**7, memory=16, deal=deal) for deal in (None, 1, 2)]
    hint = gourdian.hint(state, iterations=10**6, memory=16)
    return [(one.exact, one.lower, one.upper) for one in solutions] + [(hint.exact, hint.value)]


def deepest_searches(midgame):
    """None of them ends with an exact value, so this tells only whether each result makes sense."""
    opening = gourdian.new(deal=3)
    whole_game = gourdian.solve(opening, deal=3, nodes=200_000, memory=16)
    far_off = gourdian.solve(gourdian.loads(midgame), nodes=200_000, memory=16)
    farm = gourdian.new("farmageddon", rules=LARGEST_HANDS, deal=1)
    longest = max(len(turn.moves) for turn in gourdian.hint(farm, iterations=100, memory=16).turns)
    for game in ("pumpkin", "farmageddon"):
        positions = [
            one for one in random_game(gourdian.new(game, players=2, deal=4), 4) if not one.is_chance
        ]
        for near_the_end in positions[-30:-1:7]:
            gourdian.hint(near_the_end, iterations=1000, memory=16, explain=False)
    return [0 < one.lower <= one.upper for one in (whole_game, far_off)] + [longest > 5]


def results(endgame, midgame):
    return json.dumps([records(), exact_values(endgame), deepest_searches(midgame)])
