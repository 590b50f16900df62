"""Rules, positions and play for the tests to use."""

import json
from itertools import combinations

import gourdian
from tests.pumpkin.oracle import CARDS, KINDS

PAIRS = list(combinations(("aggressive", "greedy", "hungry", "shy"), 2))
COMPANIES = [{"crows": pair} for pair in PAIRS] + [{"players": 2}, {"players": 3}]
REGIONS = ["adjacent", "diagonal", "surrounding", "lines", "row", "column", "group", "apart", "patch"]
MEASURES = ["plots", "numbers", "sum", "highest", "lowest", "commonest", "groups", "largest_group"]
GOURDS = {"cards": {"crook": {"copies": 3}, "ghost": {"copies": 3}}}
RETURNING_GOURDS = GOURDS | {"spent_gourds": "return"}


def label(company):
    return "-".join(company["crows"]) if "crows" in company else f"{company['players']}-players"


def deck_of(*copies):
    """Rules with so many 1s, 2s and so on, through to the gourds."""
    return {"cards": {card: {"copies": count} for card, count in zip(CARDS, copies, strict=False)}}


def random_ability(rng):
    kind = rng.choice(["count"] * 9 + ["sequence", "move", "copy"])
    face = {"ability": kind, "base": rng.randint(0, 3)}
    if kind == "move":
        return face
    face["each"] = rng.choice([-2, -1, -1, 1, 1, 1, 2, 3] + [0] * (kind != "copy"))
    face["base"] += rng.choice([3, 7, 11]) * (face["each"] < 0)
    face |= rng.choice([{}, {}, {}, {"per": rng.randint(2, 3)}, {"most": rng.randint(2, 9)}])
    if kind == "sequence":
        return face
    if kind == "count" and rng.random() < 0.12:
        return face | {"where": rng.choice(REGIONS[:3]), "which": "empty"}
    face["where"] = rng.choice(REGIONS)
    face["which"] = rng.choice([*KINDS, "any", "crow", sorted(rng.sample(range(1, 9), rng.choice([3, 6])))])
    face |= rng.choice([{}, {"include_self": True}, {"include_self": False}])
    return face | ({"measure": rng.choice(MEASURES)} if kind == "count" and rng.random() < 0.7 else {})


def random_rules(rng, gourds=False, small=False):
    if small:
        copies = [7, rng.randint(3, 4), rng.randint(3, 4), 1, rng.randint(0, 1), rng.randint(0, 1), 0, 1]
    else:
        copies = [rng.randint(8, 20), rng.randint(5, 10), rng.randint(5, 9), *rng.choices(range(1, 6), k=5)]
    rules = deck_of(*copies, *((rng.randint(1, 3), rng.randint(0, 3)) if gourds else (0, 0)))
    for face in rules["cards"].values():
        if rng.random() < 0.7:
            face |= random_ability(rng)
    for gourd in ("crook", "ghost"):
        rules["cards"][gourd]["recycles"] = rng.choice([*KINDS, [1, 2, 3], [2, 5]])
    powers = {
        "refresh": rng.choice([False, 0, 3, 8]),
        "extra_discard": rng.choice([False, 0, 1, 2]),
        "scarecrow": rng.random() < 0.8,
    }
    hungry = rng.choice(["choice", "highest"])
    rules |= {"powers": powers, "hungry_crow": hungry, "turn_limit": rng.randint(5, 40)}
    return rules | ({"spent_gourds": rng.choice(["leave", "return"])} if gourds else {})


def thrifty_move(state, rng):
    """A random move that seldom pays or gives up, so that games run long and every power is affordable."""
    moves = sorted(map(str, state.legal_moves()))
    free = [move for move in moves if move in ("no-scarecrow", "keep", "refresh")]
    return rng.choice(free if free and rng.random() < 0.6 else moves)


def position_text(rows, **keys):
    """`rows` is the patch, with / between rows. A key that is None is left out."""
    company = {"seat": 1} if "players" in keys else {"crows": ["aggressive", "hungry"]}
    scores = [20] * keys.get("players", 1)
    keys = company | {"patch": rows.replace("/", "\n"), "scores": scores, "compost": [], "discard": []} | keys
    return "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items() if value is not None)


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


def position(rows, *moves, rules=None, **keys):
    state = gourdian.loads(position_text(rows, **keys), rules=rules)
    for move in moves:
        state.push(move)
    return state


def legal(state, start=""):
    return {str(move) for move in state.legal_moves() if str(move).startswith(start)}
