"""A hint in words."""

from collections.abc import Iterable

from gourdian import Hint, State, Turn, View
from gourdian.errors import counted
from gourdian.model import seen_by, sentences, variant_of
from gourdian_app.wording import gap_text, value_text
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import styled, wrapped, wrapped_items

_WORK = {
    "solver": "position",
    "expectimax": "evaluation",
    "ismcts": "iteration",
}
_ENDS_A_PLAN = ("buy", "futures", "offer")  # the turn goes on once the player has seen what comes of it
_INDENT = "   "
_LESSER_REASONS = 3  # shown for a turn that is neither the best nor asked about


def draw(position: State | View, hint: Hint) -> list[str]:
    if not hint.turns:
        return drawing.draw(position)
    lines = [*drawing.draw(seen_by(position), hint.turns[0].moves), "", *_best(position, hint)]
    if alternatives := _alternatives(hint):
        lines += ["", f"{_INDENT}Other ways to finish it:", *alternatives]
    lines += _asked(position, hint)
    for rank, turn in _not_asked(hint):
        lines += ["", f"{rank}. {gap_text(hint, turn)}: {value_text(hint, turn)}"]
        lines += wrapped(" ".join(sentences(position, turn.moves)), _INDENT)
        lines += _reasons(turn.why[:_LESSER_REASONS])
    work = f"{counted(hint.iterations, _WORK[hint.engine])}, {hint.seconds:.1f} s"
    method = "Exact, by the solver" if hint.exact else f"Estimated by {hint.engine}"
    return [*lines, "", f"{method} ({work})."]


def brief(position: State | View, hint: Hint) -> list[str]:
    """A hint without the table. The turns after the best are given only as moves."""
    lines = [*_best(position, hint), *_alternatives(hint)]
    for rank, turn in _not_asked(hint):
        lines += wrapped_items(map(str, turn.moves), f"{rank}. {gap_text(hint, turn)}: ", _INDENT)
    return [*lines, *_asked(position, hint)]


def _best(position: State | View, hint: Hint) -> list[str]:
    best, score = hint.turns[0], f"expected {variant_of(position).score_name}"
    subject = score if hint.value_kind == "score" else "chance to win"
    return _in_full(position, best, f"1. Best: {subject} {value_text(hint, best)}")


def _asked(position: State | View, hint: Hint) -> list[str]:
    lines, ranks = [], {turn.moves: rank for rank, turn in enumerate(hint.turns, start=1)}
    for turn in {turn.moves: turn for turn in hint.asked}.values():
        if (rank := ranks.get(turn.moves)) == 1:
            lines += ["", styled("Your turn is the best one.", bold=True)]
        else:
            whose = "Your turn" if rank is None else f"Your turn is number {rank}"
            lines += [
                "",
                *_in_full(position, turn, f"{whose}. {gap_text(hint, turn)}: {value_text(hint, turn)}"),
            ]
    return lines


def _not_asked(hint: Hint) -> list[tuple[int, Turn]]:
    """The turns after the best, with their ranks, but for those that are shown as the player's own."""
    return [(rank, turn) for rank, turn in enumerate(hint.turns[1:], start=2) if not _is_asked(hint, turn)]


def _is_asked(hint: Hint, turn: Turn) -> bool:
    return any(turn.moves == asked.moves for asked in hint.asked)


def _alternatives(hint: Hint) -> list[str]:
    """List each alternative from the move at which it leaves the best turn."""
    lines = []
    for turn in hint.alternatives:
        if _is_asked(hint, turn):
            continue
        pairs = zip(turn.moves, hint.turns[0].moves, strict=False)
        parting = next(index for index, (own, best) in enumerate(pairs) if own != best)
        lines += _hanging(f"{gap_text(hint, turn)}: ", f"... {drawing.moves_text(turn.moves[parting:])}")
    return lines


def _in_full(position: State | View, turn: Turn, heading: str) -> list[str]:
    is_cut_short = turn.moves[-1].to_dict()["kind"] in _ENDS_A_PLAN
    told = [*sentences(position, turn.moves), *["Then ask again."] * is_cut_short]
    steps = [line for step in told for line in wrapped(step, _INDENT)]
    return [styled(heading, bold=True), *steps, *_reasons(turn.why), *_answers(turn)]


def _answers(turn: Turn) -> list[str]:
    """How the turn goes on after each answer to its offer."""
    answers = {"accepted": turn.offer.accepted, "declined": turn.offer.declined} if turn.offer else {}
    return [
        line
        for word, answer in answers.items()
        if answer
        for line in _hanging(f"If it is {word}: ", " ".join(answer.steps))
    ]


def _reasons(why: Iterable[str]) -> list[str]:
    return [line for reason in why for line in _hanging("- ", reason)]


def _hanging(start: str, text: str) -> list[str]:
    """Later lines are indented further than the first."""
    first, *rest = wrapped(start + text, _INDENT + "  ")
    return [first[2:], *rest]
