"""Where games start: at the opening, or at a position that the caller gives."""

from collections.abc import Sequence

from gourdian.errors import GourdianError, PositionError
from gourdian.formats.document import Section
from gourdian.formats.files import StrPath
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variant, choose_variants, game_named
from gourdian.games.positions import load
from gourdian.model.state import State, View
from gourdian.model.variant import Variant
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline

Start = State | View | StrPath
"""A position, or the path of a position file or a record."""


def variants_and_start(
    game: str | None,
    rules: RulesSource,
    crows: str | Sequence[str] | None,
    players: int | None,
    start: Start | None,
) -> tuple[list[Variant], str | None]:
    """The variants to play, and the lines of their position file if there is a `start`. A start has its own
    number of players, so then `players` is not used."""
    if start is None:
        return choose_variants(game or DEFAULT_GAME, rules, players=players, crows=crows), None
    if crows is not None:
        raise GourdianError("a position names its own crows; leave out --crows")
    if not isinstance(start, State | View):
        start, rules = load(start, rules=rules), None
    variant, position = start._variant, start._timeline.snapshot()
    if game is not None and game_named(game).game != variant.game:
        raise GourdianError(f"the position is of {variant.game}; leave out --game")
    if position.is_over:
        raise PositionError("the game is over, so there is nothing to play from this position")
    text = variant.write_position(position)
    if rules is not None:
        variant = choose_variant(variant.game, rules, players=variant.seats, **variant.options)
    return [variant], text


def read_start(variant: Variant, text: str | None) -> State:
    """The position file `text` under the variant's rules, or with no text its opening."""
    if text is None:
        return State(variant, variant.opening())
    position = Section.parse(text, "the position to start from", PositionError)
    return State(*variant.read_position(position, variant.rules))


def dealt_start(start: State, deal: int) -> Timeline:
    """A position with unknown cards is one seat's view, so each deal gets its own determinization of it."""
    variant, timeline = start._variant, start._timeline
    if not timeline.has_unknown_cards:
        return timeline.snapshot()
    given, seats = variant.write_position(timeline), (timeline.mover, *range(variant.seats))
    viewers = (seat for seat in seats if variant.write_position(timeline.view(seat)) == given)
    return timeline.sample(next(viewers, timeline.mover), derived_seed(deal))
