"""Variants whose rules sit on the limits of what a rules file may say, and random play in them."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

import gourdian
from gourdian.games.farmageddon.pieces import CROPS, FARMERS
from gourdian.games.farmageddon.rules import CROP_RANGES, MAX_DECK, RANGES
from gourdian.games.pumpkin.faces import (
    ABILITIES,
    KINDS_OF_PLOT,
    MAX_MOST,
    MAX_PER,
    MAX_SEEDS,
    MEASURES,
    REGIONS,
    REGIONS_OF_CELLS,
)
from gourdian.games.pumpkin.pieces import CARD_KEYS, SOLITAIRE_CROWS
from gourdian.games.pumpkin.rules_file import MAX_CARDS, MAX_GOURDS, MAX_SEEDLINGS, MAX_TURN_LIMIT

Keys = dict[str, Any]

_WASTEFUL = ("stop", "pass", "discard", "scarecrow")


def extreme_variant(seed: int) -> Keys:
    """Arguments that `gourdian.new` accepts. Half are solitaire, which has the most searches."""
    rng, kind = Random(seed), seed % 4  # in turn, so that even a short run meets every kind
    while True:
        if kind == 0:
            variant = {"game": "farmageddon", "players": rng.randint(2, 4), "rules": _farm_rules(rng)}
        elif kind == 1:
            variant = {"game": "pumpkin", "players": rng.randint(2, 3), "rules": _pumpkin_rules(rng)}
        else:
            crows = rng.sample(list(SOLITAIRE_CROWS), 2)
            variant = {"game": "pumpkin", "crows": crows, "rules": _pumpkin_rules(rng)}
        if _is_playable(variant):
            return variant


def random_game(state: gourdian.State, rng: Random) -> Iterator[gourdian.State]:
    """Plays `state` to its end, and yields it before each move. Rare kinds of move get their share, and
    moves that would cut the game short get less."""
    while not state.is_over:
        yield state
        by_kind = defaultdict(list)
        for move in state.legal_moves():
            by_kind[str(move).partition(" ")[0]].append(move)
        [kind] = rng.choices(list(by_kind), [0.1 if kind in _WASTEFUL else 1 for kind in by_kind])
        state.push(rng.choice(by_kind[kind]))


def _is_playable(variant: Keys) -> bool:
    try:
        gourdian.new(**variant)
    except gourdian.RulesError:
        return False
    return True


def _edge(rng: Random, low: int, high: int) -> int:
    return rng.choice([low, high, min(low + 1, high), rng.randint(low, high)])


def _shared_out(rng: Random, total: int, kinds: int) -> list[int]:
    """Often with one or two kinds taking everything."""
    favoured = rng.sample(range(kinds), rng.choice([1, 2, kinds]))
    picks = rng.choices(favoured, k=total)
    return [picks.count(kind) for kind in range(kinds)]


def _pumpkin_rules(rng: Random) -> Keys:
    seedlings = _edge(rng, 7, MAX_SEEDLINGS)
    gourds = _shared_out(rng, rng.choice([0, 0, 1, MAX_GOURDS]), 2)
    others = _shared_out(rng, _edge(rng, 3, MAX_CARDS - seedlings - sum(gourds) - 4), 7)
    copies = [seedlings, others[0] + 2, others[1] + 2, *others[2:], *gourds]
    one_ability = _ability(rng) if rng.random() < 0.3 else None
    cards = {
        key: {"copies": count} | (one_ability or rng.choice([{}, _ability(rng)]))
        for key, count in zip(CARD_KEYS.values(), copies, strict=True)
    }
    for gourd in ("crook", "ghost"):
        cards[gourd]["recycles"] = rng.choice([*KINDS_OF_PLOT, [8]])
    prices = {power: rng.choice([False, 0, 0, 1, MAX_SEEDS]) for power in ("refresh", "extra_discard")}
    return {
        "cards": cards,
        "powers": prices | {"scarecrow": rng.random() < 0.8},
        "hungry_crow": rng.choice(["choice", "highest"]),
        "spent_gourds": rng.choice(["leave", "return"]),
        "turn_limit": _edge(rng, 1, MAX_TURN_LIMIT),
    }


def _ability(rng: Random) -> Keys:
    kind = rng.choice(ABILITIES)
    ability: Keys = {"ability": kind, "base": _edge(rng, 0, MAX_SEEDS)}
    if kind != "move":
        ability["each"] = rng.choice([1, 1, -1]) * _edge(rng, 0, MAX_SEEDS)
        ability |= rng.choice([{}, {}, {"per": _edge(rng, 1, MAX_PER)}, {"most": _edge(rng, 0, MAX_MOST)}])
    if kind == "count" and rng.random() < 0.1:
        return ability | {"where": rng.choice(REGIONS_OF_CELLS), "which": "empty"}
    if kind in ("count", "copy"):
        which = rng.choice([*KINDS_OF_PLOT, "crow"])
        ability |= {"where": rng.choice(REGIONS), "which": which, "include_self": rng.random() < 0.5}
    return ability | ({"measure": rng.choice(MEASURES)} if kind == "count" else {})


def _farm_rules(rng: Random) -> Keys:
    crops = _shared_out(rng, _edge(rng, 2, MAX_DECK), len(CROPS))
    farmers = _shared_out(rng, _edge(rng, 0, MAX_DECK), len(FARMERS))
    return {
        **{key: _edge(rng, *limits) for key, limits in RANGES.items()},
        "crops": {
            crop.key: {key: _edge(rng, *limits) for key, limits in CROP_RANGES.items()} | {"copies": count}
            for crop, count in zip(CROPS, crops, strict=True)
        },
        "farmers": {card.key: count for card, count in zip(FARMERS, farmers, strict=True)},
    }
