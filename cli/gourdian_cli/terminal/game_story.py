"""The turns of a game in words: the latest moves, the history, and what a revision did."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gourdian.errors import counted
from gourdian.model import sentences
from gourdian.session import DroppedMove, PlayedMove, PlayedTurn, Revision, Session, Waiting
from gourdian_cli.terminal.output import wrapped_items

_SET_RIGHT = "The table was set right."


def news(session: Session, since: int) -> list[str]:
    """A paragraph for each run of one player's moves, from move `since` on."""
    told = []
    for sets_table, turns in groupby(session.history(since=since), key=lambda turn: turn.kind == "table"):
        moves = [move for turn in turns for move in turn.moves]
        runs = [list(run) for _, run in groupby(moves, key=lambda move: move.player)]
        told += [_SET_RIGHT] if sets_table else [_run_of_moves(session, run) for run in runs]
    return told


def _run_of_moves(session: Session, moves: Sequence[PlayedMove]) -> str:
    before, after = session.view_at(moves[0].index), session.view_at(moves[-1].index + 1)
    if len(before.scores) == 1:
        return " ".join(sentences(before, [move.text for move in moves]))
    player = moves[0].player
    gain = after.scores[player] - before.scores[player]
    return f"Seat {player + 1}: {', '.join(move.text for move in moves)}" + f" ({gain:+})" * bool(gain)


def history(turns: Iterable[PlayedTurn]) -> list[str]:
    """Each turn after its number, which is what `correct` takes."""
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


def undone(revision: Revision) -> str:
    if revision.added or not revision.removed:
        return "Taken back: the correction."
    first, *later = revision.removed
    if first.kind == "table":
        return "Taken back: setting the table right."
    followed = sum(bool(turn.text) for turn in later)
    return (
        f"Taken back: {first.text}" + f", and {counted(followed, 'turn')} after that" * bool(followed) + "."
    )


def revised(session: Session, revision: Revision) -> list[str]:
    """The turns that a correction or a redo has made, and the moves that it could not keep."""
    lines = history(revision.added)
    if not revision.dropped:
        return lines
    lines += ["Not kept:", *_not_kept(revision.dropped, names_seats=session.record.variant.seats > 1)]
    if revision.dropped[-1].reason is None and session.waiting is not Waiting.ENGINE:
        lines.append(f"Finish turn {session.turn_number}, and redo tries the later turns again.")
    return [*lines, "undo puts everything back as it was."]


def _not_kept(dropped: Sequence[DroppedMove], names_seats: bool) -> list[str]:
    """Each turn's lost moves, with the reason for the first of them, from which the others tend to follow."""
    lines = []
    for (turn, player), group in groupby(dropped, key=lambda move: (move.turn, move.player)):
        moves = list(group)
        texts = [move.text for move in moves]
        texts[0] += f" ({moves[0].reason})" * bool(moves[0].reason)
        start = f"{turn:4}  " + f"Seat {player + 1}  " * names_seats
        lines += wrapped_items(texts, start, " " * len(start))
    return lines
