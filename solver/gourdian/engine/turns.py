"""Where a turn ends, and reading the turns that a caller asks about."""

from collections.abc import Iterable, Sequence

from gourdian.errors import GourdianError, IllegalMoveError, InvalidMoveError, shown
from gourdian.model.record import split_moves
from gourdian.model.state import Move, State
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

MAX_ASKED = 32
MAX_ASKED_MOVES = 200  # in one turn

AskedTurn = str | Move | Sequence[str | Move]


def first_turn(variant: Variant, codes: Sequence[int]) -> list[int]:
    """Searches plan as far as the next draw. In solitaire that can be several turns, of which this is one."""
    end = next((index for index, code in enumerate(codes) if variant.ends_turn(code)), len(codes))
    return list(codes[: end + 1])


def after(position: Timeline, codes: Iterable[int]) -> Timeline:
    """With the moves made, and only those in its history."""
    end = position.snapshot()
    for code in codes:
        end.push(code)
    return end


def is_forced(variant: Variant, view: Timeline) -> bool:
    """Whether there is just one way to make the turn."""
    position = view.snapshot()
    while len(legal := position.legal_moves()) == 1:
        position.push(legal[0])
        if position.ends_plan(view.mover) or variant.ends_turn(legal[0]):
            return True
    return False


def read_asked(variant: Variant, view: Timeline, turns: Iterable[AskedTurn]) -> list[list[int]]:
    """Each is a turn or the start of one: a text with commas between its moves, or a list of moves."""
    if isinstance(turns, str | bytes) or not isinstance(turns, Iterable):
        raise GourdianError(f'moves must be a list of turns, like ["a move, the next"], not {shown(turns)}')
    turns = list(turns)
    if len(turns) > MAX_ASKED:
        raise GourdianError(f"at most {MAX_ASKED} turns can be asked about at once, not {len(turns):,}")
    return [_read_turn(variant, view, turn) for turn in turns]


def _read_turn(variant: Variant, view: Timeline, turn: AskedTurn) -> list[int]:
    parts = turn if isinstance(turn, list | tuple) else [turn]
    if not all(isinstance(part, str | Move) for part in parts):
        raise InvalidMoveError(f"a turn must be a text or a list of moves, not {shown(turn)}")
    texts = [text for part in parts for text in split_moves(str(part))]
    if not 0 < len(texts) <= MAX_ASKED_MOVES:
        raise InvalidMoveError(
            f"a turn to ask about has from 1 to {MAX_ASKED_MOVES} moves, not {len(texts):,}"
        )
    position, codes = view.snapshot(), list[int]()
    for text in texts:
        if (
            codes
            and not position.is_over
            and (position.ends_plan(view.mover) or variant.ends_turn(codes[-1]))
        ):
            raise IllegalMoveError(
                f"{shown(text.strip())} cannot be asked about yet: "
                f"a turn can be planned only as far as {shown(variant.move_text(codes[-1]))}"
            )
        State(variant, position).push(text)
        codes = position.history()
    return codes
