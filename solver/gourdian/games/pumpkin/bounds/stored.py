"""The upper bounds that are already proven for a position, so that no command gives a looser one."""

import math

from gourdian.games.pumpkin.bounds.real_chance.store import Store
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.variant import StoredBounds, Variant
from gourdian_ext.core import Timeline


def starts_from_opening(variant: Variant, position: Timeline) -> bool:
    """Whether its history goes back to the opening's table, with any hand. One that was typed in later in a
    game may be a position that no game reaches."""
    first, opening = Table.of(position.origin()), Table.of(variant.opening())
    return first.phase in (Phase.DEAL, Phase.DRAW, Phase.PLAY) and all(
        getattr(first, fact) == getattr(opening, fact)
        for fact in ("plots", "perches", "scarecrow", "scores", "compost_left")
    )


def stored_bounds(variant: Variant, position: Timeline) -> StoredBounds:
    """`position` is solitaire without gourds, with its history."""
    own = Store(variant, position.view(0))
    found, notes = own.find(), own.notes
    expected = min((bound.value for bound in found), default=math.inf)
    if not own.is_for_opening and starts_from_opening(variant, position):
        opening = Store(variant, None)
        found, notes = found + opening.find(), notes + opening.notes
    ceiling = min((bound.ceiling for bound in found), default=math.inf)
    return StoredBounds(ceiling, min(expected, ceiling), tuple(notes))
