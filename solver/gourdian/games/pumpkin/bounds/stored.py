"""The upper bounds that are already proven for a position, so that no command gives a looser one."""

import math

from gourdian.games.pumpkin.bounds.known_draws.best_games import starts_from_opening, stored_games
from gourdian.games.pumpkin.bounds.known_draws.claims import Certificate, Proof
from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.variant import StoredBounds, Variant
from gourdian_ext.core import Timeline


def stored_ceiling(variant: Variant, position: Timeline) -> tuple[float, Certificate, tuple[str, ...]]:
    """The least that is stored for every order of the cards, with its certificate and any notes."""
    ceilings, notes = [(math.inf, Certificate(Proof.COUNTING))], list[str]()
    stores = _own_store(variant, position)
    if from_opening := starts_from_opening(variant, position):
        games, notes = stored_games(variant)
        ceilings += [(game.upper, game.claim.certificate) for game in games]
        if not any(game.claim.ceiling for game in games):  # which is at least as low, and quicker to read
            stores += _own_store(variant, variant.opening())
    for store in stores:
        any_order = from_opening and store.is_for_opening
        ceilings += [
            (bound.ceiling, Certificate(Proof.COUNTS, any_order=any_order)) for bound in store.find()
        ]
        notes += store.notes
    return *min(ceilings, key=lambda pair: pair[0]), tuple(dict.fromkeys(notes))


def stored_bounds(variant: Variant, position: Timeline) -> StoredBounds:
    ceiling, _, notes = stored_ceiling(variant, position)
    expected = ceiling
    for store in _own_store(variant, position):
        expected = min([expected, *(bound.value for bound in store.find())])
        notes = tuple(dict.fromkeys([*notes, *store.notes]))
    return StoredBounds(ceiling, expected, notes)


def _own_store(variant: Variant, position: Timeline) -> list[Store]:
    """Of real-chance bounds, if the position can have any."""
    assert isinstance(variant.rules, PumpkinRules)
    return [] if variant.rules.has_gourds or position.is_over else [Store(variant, position.view(0))]
