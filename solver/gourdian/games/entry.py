"""States from what a form has collected: a position file's keys, or a table's data."""

from collections.abc import Mapping
from dataclasses import dataclass

from gourdian.errors import PositionError, shown
from gourdian.formats.document import Section
from gourdian.games.catalogue import DEFAULT_GAME, game_of
from gourdian.model.presenter import Data
from gourdian.model.state import State
from gourdian.model.variant import Rules, Variant

_SOURCE = "This table cannot be right"
_DEEPEST_NULL = 3  # as in an entry of a list of plots


@dataclass(frozen=True)
class TableDraft:
    """A table that is being entered. It has a `state` or a `fault`, and can be drawn either way."""

    variant: Variant
    table: Data
    state: State | None = None
    fault: PositionError | None = None


def state_from_keys(keys: Mapping[str, object], rules: Rules) -> State:
    """As `loads`, with no file. A fault's `key` says which of the keys is at fault."""
    position = Section(keys, _SOURCE, PositionError)
    return State(*_game(position, rules).read_position(position, rules))


def read_draft(table: object, rules: Rules) -> TableDraft:
    """`table` is like a state's `to_dict`, perhaps without the keys that follow from the others.

    Raises a GourdianError only if it is too malformed to be drawn.
    """
    given = _without_nulls(table, _DEEPEST_NULL)
    if not isinstance(given, Mapping):
        raise PositionError(f"expected a table's keys, not {shown(table)}")
    draft = Section(given, _SOURCE, PositionError)
    game, players = _game(draft, rules), len(draft.items("hands"))
    variant = game.create(rules, players)
    variant = game.create(
        rules, players, **{key: draft.items(key) for key in variant.options if key in draft}
    )
    drawable, keys = variant.presenter.read_draft(draft)
    try:
        state = state_from_keys(keys | {"game": game.game}, rules)
    except PositionError as fault:
        fault.places = fault.places or variant.presenter.places_of(fault.key)
        return TableDraft(variant, drawable, fault=fault)
    return TableDraft(variant, state.to_dict(), state)


def _game(position: Section, rules: Rules) -> type[Variant]:
    game = game_of(position, DEFAULT_GAME)
    if not isinstance(rules, type(game.read_rules(None))):
        position.fail("game", f"the rules in use are not for {game.game}")
    return game


def _without_nulls(value: object, depth: int) -> object:
    """A key whose value is None counts as left out."""
    if depth and isinstance(value, Mapping):
        return {key: _without_nulls(item, depth - 1) for key, item in value.items() if item is not None}
    return [_without_nulls(item, depth - 1) for item in value] if depth and isinstance(value, list) else value
