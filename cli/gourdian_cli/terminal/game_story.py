"""The turns of a game by number, and the moves that a correction would lose, in notation."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gourdian.session import DroppedMove, PlayedTurn
from gourdian_cli.terminal.output import wrapped_items

_SET_RIGHT = "The table was set right."


def history(turns: Iterable[PlayedTurn]) -> list[str]:
    """List the turns with the numbers that `correct` takes."""
    lines = []
    for turn in turns:
        if turn.kind == "table":
            lines.append(f"      {_SET_RIGHT}")
            continue
        who = (
            "" if len(turn.gains) == 1 else "Deal    " if turn.kind == "deal" else f"Seat {turn.player + 1}  "
        )
        texts = turn.text.split(", ") if turn.text else ["(unseen draws)"]
        texts[-1] += f" ({turn.gains[turn.player]:+})" * bool(turn.gains[turn.player])
        start = f"{turn.number:4}  {who}"
        lines += wrapped_items(texts, start, " " * len(start))
    return lines


def lost_moves(heading: str, dropped: Sequence[DroppedMove], seats: int) -> list[str]:
    """Each turn's moves, with the reason for the first of them, from which the others tend to follow."""
    lines = [heading] if dropped else []
    for (turn, player), group in groupby(dropped, key=lambda move: (move.turn, move.player)):
        moves = list(group)
        texts = [move.text or "(the table set right)" for move in moves]
        texts[0] += f" ({moves[0].reason})" * bool(moves[0].reason)
        start = f"{turn:4}  " + f"Seat {player + 1}  " * (seats > 1)
        lines += wrapped_items(texts, start, " " * len(start))
    return lines
