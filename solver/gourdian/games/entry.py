"""States from what a form has collected: a position file's keys, or a table's data."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from gourdian.errors import PositionError, capitalised, shown
from gourdian.formats.document import Section
from gourdian.games.catalogue import DEFAULT_GAME, game_of
from gourdian.model.presenter import Data
from gourdian.model.state import State, View
from gourdian.model.variant import Rules, Variant
from gourdian_ext.core import Timeline

_SOURCE = "This table cannot be right"
_DEEPEST_NULL = 3  # as in an entry of a list of plots
_FILE_SYNTAX = re.compile(r'[`"]|\bkeys?\b')
_FORGOTTEN = "Some of what was known of the hidden cards no longer fits, so it is forgotten."


@dataclass(frozen=True)
class TableDraft:
    """A table that is being entered. It has a `state` or a `fault`, and can be drawn either way."""

    variant: Variant
    table: Data
    state: State | None = None
    fault: PositionError | None = None
    notes: tuple[str, ...] = ()

    @property
    def problem(self) -> str | None:
        """The fault, for someone who has never seen a position file."""
        return None if self.fault is None else _in_plain_words(self.fault, self.variant)


def state_from_keys(keys: Mapping[str, object], rules: Rules) -> State:
    """As `loads`, with no file. A fault's `key` says which of the keys is at fault."""
    position = Section(keys, _SOURCE, PositionError)
    return State(*_game(position, rules).read_position(position, rules))


def state_forgetting(keys: Mapping[str, object], rules: Rules) -> tuple[State, tuple[str, ...]]:
    """As `state_from_keys`, without the entries of `memory` that do not fit, which a note reports."""
    try:
        return state_from_keys(keys, rules), ()
    except PositionError as fault:
        if fault.key[:1] != ("memory",):
            raise
    state, kept = state_from_keys({**keys, "memory": []}, rules), list[object]()
    for entry in Section(keys, _SOURCE, PositionError).items("memory"):
        with suppress(PositionError):
            state = state_from_keys({**keys, "memory": [*kept, entry]}, rules)
            kept.append(entry)
    return state, (_FORGOTTEN,)


def read_draft(table: object, rules: Rules, *, forgets: bool = False) -> TableDraft:
    """`table` is like a state's `to_dict`, perhaps without the keys that follow from the others. If it
    `forgets`, a memory that does not fit is no fault.

    Raises a GourdianError only if it is too malformed to be drawn.
    """
    draft = Section(_checked(_without_nulls(table, _DEEPEST_NULL)), _SOURCE, PositionError)
    game, players = _game(draft, rules), len(draft.items("hands"))
    variant = game.create(rules, players)
    variant = game.create(
        rules, players, **{key: draft.items(key) for key in variant.options if key in draft}
    )
    try:
        drawable, keys = variant.presenter.read_draft(draft)
    except PositionError as fault:
        fault.args = (_in_plain_words(fault, variant),)
        raise
    try:
        keys["game"] = game.game
        state, notes = state_forgetting(keys, rules) if forgets else (state_from_keys(keys, rules), ())
    except PositionError as fault:
        fault.places = fault.places or variant.presenter.places_of(fault.key)
        return TableDraft(variant, drawable, fault=fault)
    return TableDraft(variant, state.to_dict(), state, notes=notes)


def amend_draft(view: View, changes: object) -> TableDraft:
    """The view with some keys of its `to_dict` changed, and all else as it was. Another `seat` starts that
    seat's turn. Of what the viewer remembers, only the entries that no longer fit are forgotten."""
    old, variant = view.to_dict(), view._variant
    for table in variant.presenter.reconcile(old, old | dict(_checked(changes))):
        if (draft := read_draft(table, variant.rules, forgets=True)).fault is None:
            break
    return draft


def with_hidden_cards(variant: Variant, view: Timeline, whole: Timeline, viewer: int) -> Timeline | None:
    """An edited view of `whole`, with the cards that it hides where they were, if they still fit."""
    table = variant.presenter.table
    merged = _merged(table(whole.view(viewer)), table(view), table(whole))
    with suppress(PositionError):
        state = read_draft(merged, variant.rules).state
        if state is not None and not state._timeline.has_unknown_cards:
            return state._timeline
    return None


def _merged(base: object, ours: object, theirs: object) -> object:
    """A three-way merge of two edits of `base`. In a conflict, `ours` wins."""
    if base in (ours, theirs):
        return theirs if ours == base else ours
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        return {key: _merged(base.get(key), value, theirs.get(key)) for key, value in ours.items()}
    if isinstance(base, list) and isinstance(ours, list) and isinstance(theirs, list):
        return list(map(_merged, base, ours, theirs)) if len(base) == len(ours) == len(theirs) else ours
    return ours


def _in_plain_words(fault: PositionError, variant: Variant) -> str:
    if not fault.key:
        return f"{capitalised(fault.cause)}."
    cause = (
        "this is missing, or does not fit the rest of the table"
        if _FILE_SYNTAX.search(fault.cause)
        else fault.cause
    )
    return f"{variant.presenter.part_called(fault.key)}: {cause}."


def _checked(table: object) -> Mapping[str, object]:
    if not isinstance(table, Mapping):
        raise PositionError(f"expected a table's keys, not {shown(table)}")
    return table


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
