"""States, views and moves: the same three classes for every game."""

from __future__ import annotations

from dataclasses import InitVar, dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from gourdian.errors import (
    GourdianError,
    IllegalMoveError,
    PositionError,
    UnknownCardsError,
    shown,
    whole_number,
)
from gourdian.formats.document import FORMAT, Section
from gourdian.model.presenter import Data, winners_of

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from numpy.random import Generator

    from gourdian.model.trails import Trail
    from gourdian.model.variant import Variant
    from gourdian_ext.core import Timeline

MAX_DEAL = 2**63 - 1
MAX_DEALS = 10_000_000  # in one run
FIRST_TRAINING_DEAL = 1_000_000_000


@dataclass(frozen=True, repr=False)
class Move:
    """One decision, or one card drawn. `str(move)` is its text, and moves with the same text are equal."""

    _text: str
    _code: int = field(compare=False)
    parts: InitVar[Callable[[int], Data]]  # no field, so that `dataclasses.asdict` of a hint suits JSON

    def __post_init__(self, parts: Callable[[int], Data]) -> None:
        vars(self)["_parts"] = parts

    def to_dict(self) -> Data:
        """Its `kind`, which is the first word of its text, and its named parts, ready for JSON."""
        parts: Callable[[int], Data] = vars(self)["_parts"]
        return parts(self._code)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"


def as_move(variant: Variant, code: int) -> Move:
    return Move(variant.move_text(code), code, variant.presenter.move)


def as_moves(variant: Variant, codes: Iterable[int]) -> list[Move]:
    return [as_move(variant, code) for code in codes]


def document(variant: Variant, timeline: Timeline, record_keys: str = "") -> str:
    """A position file, or with `record_keys` a record."""
    head = f'format = {FORMAT}\ngame = "{variant.game}"\n'
    return head + variant.write_position(timeline) + record_keys + variant.rules_tables


def moves_key(variant: Variant, moves: Iterable[tuple[Timeline, int, str]]) -> str:
    """A record's `moves`, from each move's position, code and text. A line is a turn, or a hand dealt."""
    text, mover, in_turn, ends_turn = "", None, False, cache(variant.ends_turn)
    for before, code, move in moves:
        goes_on = in_turn or (before.is_chance and before.mover == mover)
        text += (", " if goes_on else "\n") + move
        if not before.is_chance:
            in_turn = not ends_turn(code)
        elif not goes_on:  # either a hand is being dealt, or a turn opens with a draw
            in_turn = variant.phase(before) != "deal"
        mover = before.mover
    return f'moves = """{text}\n"""\n'


class _Position:
    """What a state and a view have in common."""

    __slots__ = ("_timeline", "_variant")

    def __init__(self, variant: Variant, timeline: Timeline) -> None:
        self._variant, self._timeline = variant, timeline

    @property
    def game(self) -> str:
        return self._variant.game

    @property
    def player(self) -> int:
        """Whose turn it is, from 0: during a draw, who draws; once the game is over, who moved last."""
        return self._timeline.mover

    @property
    def phase(self) -> str:
        return self._variant.phase(self._timeline)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._timeline.scores())

    @property
    def is_chance(self) -> bool:
        return self._timeline.is_chance

    @property
    def is_over(self) -> bool:
        return self._timeline.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who share the win; none in solitaire, or before the end."""
        return winners_of(self._timeline)

    def legal_moves(self) -> list[Move]:
        """At a draw these are the cards that can come; once the game is over there are none."""
        now = self._snapshot()
        now._require_known_cards()
        return as_moves(self._variant, now._timeline.legal_moves())

    def parse_move(self, text: str) -> Move:
        """Raises InvalidMoveError for a text that is no move, and IllegalMoveError with the reason."""
        code, now = self._variant.read_move(str(text)), self._snapshot()
        if not now._timeline.is_legal(code):
            raise now._refusal(code)
        return as_move(self._variant, code)

    def dumps(self) -> str:
        """The position file."""
        return document(self._variant, self._timeline.snapshot())

    def to_dict(self) -> Data:
        """The whole table, ready for JSON. Seats count from 1, and an unseen card is None."""
        return self._variant.presenter.table(self._timeline.snapshot())

    def effects(self, moves: Iterable[Move | str]) -> list[Data]:
        """What these moves would cause, in order and ready for JSON. They are not made."""
        return self._variant.presenter.effects(*self._line(moves))

    def to_svg(self, moves: Iterable[Move | str] = ()) -> str:
        """A picture of the table, with what these moves would cause drawn on it."""
        now = self._snapshot()
        return self._variant.presenter.svg(now.to_dict(), [now.effects(moves)])

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self.dumps()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}, {self._variant.label}, phase {self.phase}>"

    def _snapshot(self) -> _Position:
        """A frozen copy, for work during which another thread might make a move."""
        return _Position(self._variant, self._timeline.snapshot())

    def _line(self, moves: Iterable[Move | str]) -> tuple[Timeline, list[int]]:
        """The position as it is now, and the codes of moves that are legal from it, one after another."""
        if isinstance(moves, Move | str):
            moves = [moves]
        trial = State(self._variant, self._timeline.snapshot())
        for move in moves:
            trial.push(move)
        return trial._timeline.origin(), trial._timeline.history()

    def _require_known_cards(self) -> None:
        if not self._timeline.can_step:
            raise UnknownCardsError(
                f"what seat {self.player + 1} can do next depends on cards that this position leaves "
                "unknown; give them, or sample a whole state from a view"
            )

    def _refusal(self, code: int) -> IllegalMoveError:
        now = self._snapshot()
        now._require_known_cards()
        if now._timeline.is_legal(code):
            reason = "another thread moved first"
        else:
            reason = "the game is over" if now.is_over else self._variant.why_illegal(now._timeline, code)
        return IllegalMoveError(f"{shown(self._variant.move_text(code))} is not legal: {reason}")


class State(_Position):
    """A game in progress, with the moves that led to it. Get one from `new`, `load` or `loads`.

    Cards that its position file left unknown stay unknown; `view(player).sample(rng)` fills them in.
    """

    __slots__ = ()

    def push(self, move: Move | str) -> None:
        """Make exactly one move, forced or not."""
        code = self._variant.read_move(str(move))
        if not self._timeline.push(code):
            raise self._refusal(code)

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        code = self._timeline.pop()
        if code is None:
            raise GourdianError("there is no move to take back")
        return as_move(self._variant, code)

    def copy(self) -> State:
        return State(self._variant, self._timeline.copy())

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """Each card that can be drawn, with its probability; empty unless a draw is due."""
        self._require_known_cards()
        return [(as_move(self._variant, code), odds) for code, odds in self._timeline.outcomes()]

    def draw_from(self, deal: int) -> None:
        """Make every draw that is due, as the numbered deal has them."""
        deal = whole_number("deal", deal, 0, MAX_DEAL)
        while (code := self._timeline.dealt_move(deal)) is not None:
            if not self._timeline.push(code):
                raise self._refusal(code)

    def view(self, player: int) -> View:
        """Only what that player has seen."""
        player = whole_number("player", player, 0, self._variant.seats - 1)
        return View(self._variant, self._timeline.view(player), player)

    def record(self) -> str:
        """The record file: the position that this state started from, and every move since."""
        timeline = self._timeline.copy()
        replay, moves = timeline.origin(), []
        for code in timeline.history():
            moves.append((replay.snapshot(), code, self._variant.move_text(code)))
            replay.push(code)
        return document(self._variant, timeline.origin(), moves_key(self._variant, moves))

    def __copy__(self) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., State], tuple[object, ...]]:
        timeline = self._timeline.copy()
        moves = [self._variant.move_text(code) for code in timeline.history()]
        return _unpickled, (type(self._variant), document(self._variant, timeline.origin()), moves)


def _unpickled(game: type[Variant], start: str, moves: list[str]) -> State:
    position = Section.parse(start, "a pickled state", PositionError)
    rules = game.read_rules(position.section("rules") if "rules" in position else None)
    state = State(*game.read_position(position, rules))
    for move in moves:
        state.push(move)
    return state


class View(_Position):
    """What one player has seen and remembers. It holds no hidden card, so nothing can leak from it."""

    __slots__ = ("_trail", "_viewer")

    def __init__(self, variant: Variant, timeline: Timeline, viewer: int, trail: Trail = ()) -> None:
        super().__init__(variant, timeline)
        self._viewer, self._trail = viewer, trail

    @property
    def viewer(self) -> int:
        return self._viewer

    def sample(self, rng: Generator) -> State:
        """A state with every card known, which looks to the viewer just as this view does."""
        return State(self._variant, self._timeline.sample(self._viewer, seed_from(rng)))

    def __reduce__(self) -> tuple[Callable[[State, int], View], tuple[State, int]]:
        return State.view, (State(self._variant, self._timeline), self._viewer)


def seed_from(rng: Generator) -> int:
    if not hasattr(rng, "integers"):
        raise GourdianError(f"rng must be like numpy.random.default_rng(), not {shown(rng)}")
    return int(rng.integers(2**63))


def checked_position(position: object) -> State | View:
    """An argument that must be a state or a view, as it is now: later moves on it do not reach the result."""
    if not isinstance(position, State | View):
        raise GourdianError(f"expected a state or a view, not {shown(position)}; `load` reads a file")
    return position.copy() if isinstance(position, State) else position
