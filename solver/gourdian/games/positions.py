"""The ways to get a state: a new game, a position file or a record."""

import warnings
from collections.abc import Callable, Sequence

from gourdian.errors import GourdianWarning, PositionError, RulesError, shown
from gourdian.formats.document import Section
from gourdian.formats.files import StrPath, read_text
from gourdian.games.catalogue import (
    DEFAULT_GAME,
    RulesSource,
    choose_variant,
    game_of,
    game_of_rules,
    is_default,
    load_rules,
    rules_from,
)
from gourdian.model.record import Record
from gourdian.model.rules_files import DEFAULT, saved_if_any
from gourdian.model.state import State
from gourdian.model.variant import Rules, Variant


def new(
    game: str = DEFAULT_GAME,
    *,
    crows: str | Sequence[str] | None = None,
    players: int | None = None,
    deal: int | None = None,
    rules: RulesSource = None,
) -> State:
    """An opening. With a `deal` the hands are dealt; without, the first moves are the draws.

    Pumpkin Patch takes two `crows` for solitaire (by default Aggressive and Hungry), or `players`.
    """
    variant = choose_variant(game, rules, players=players, crows=crows)
    state = State(variant, variant.opening())
    if deal is not None:
        state.draw_from(deal)
    return state


def load(path: StrPath, *, rules: RulesSource = None) -> State:
    """Read a position file, or a record with all its moves made.

    Without `rules` the file means what it does to every command: one that names no rules has the saved ones.
    """
    return read_state(read_text(path, PositionError), str(path), rules)


def loads(text: str, *, rules: RulesSource = None) -> State:
    """As `load`, from the file's text."""
    if not isinstance(text, str):
        raise PositionError(f"expected the text of a position, not {shown(text)}; `load` reads a file")
    return read_state(text, "position", rules)


def read_state(text: str, source: str, rules: RulesSource) -> State:
    return read_record(text, source, rules).state()


def read_record(
    text: str, source: str, rules: RulesSource, usual_rules: Callable[[str], RulesSource] = saved_if_any
) -> Record:
    """A position is a record with no moves. `usual_rules` is asked, with the game's name, only if neither
    `rules` nor the file says which to use. A file with a `format` was written by a release, and it would have
    carried any rules but the shipped ones."""
    position = _parsed(text, source)
    if not position.names():
        position.fail(None, "it is empty")
    position.check_format()
    game = game_of(position, DEFAULT_GAME)
    if rules is None and "rules" not in position and "format" not in position:
        rules = usual_rules(game.game)
    try:
        return Record.read(position, *game.read_position(position, _rules_for(game, position, rules)))
    except PositionError:
        if game_of_rules(position):
            position.fail(None, "this is a rules file, not a position or a record")
        raise


def _parsed(text: str, source: str) -> Section:
    try:
        return Section.parse(text, source, PositionError)
    except PositionError as fault:
        if "=" in text:
            raise
        raise PositionError(
            f"{fault}. A position has lines like `hand = [2, 4, 5]`, and a drawing of a table is not one: "
            "run `gourdian hint` with no file and answer its questions, where a patch's rows can be pasted"
        ) from None


def _rules_for(game: type[Variant], position: Section, given: RulesSource) -> Rules:
    """A file from an earlier release keeps each of its rulings that the rules given do not state."""
    if isinstance(position.value("rules", DEFAULT), str):
        position.choice("rules", [DEFAULT], DEFAULT)
        return load_rules(game, given, position.has_earlier_rulings)
    own = rules_from(game, position.section("rules", RulesError))
    if is_default(given):
        return own
    rules = load_rules(game, given, position.has_earlier_rulings)
    if rules.hash != own.hash:
        message = f"{position.source} carries its own rules; the rules given are used instead"
        warnings.warn(message, GourdianWarning, stacklevel=5)
    return rules
